PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint package bench faults

demo: .venv/ready
	$(BIN)/rollkeeper demo $(ARGS)

test: .venv/ready-dev
	$(BIN)/pytest -q -n auto $(ARGS)

lint: .venv/ready-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

package: .venv/ready-dev
	bash .ci/package

bench: .venv/ready-dev
	for script in benchmarks/[a-z]*.py; do $(BIN)/python $$script $(ARGS) || exit 1; done

faults: .venv/ready-dev
	$(BIN)/python benchmarks/faults.py $(ARGS)

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/ready: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/ready-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@ .venv/ready
