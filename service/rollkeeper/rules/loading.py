"""Finds a ruleset by name or folder, and loads its files."""

import traceback
from collections.abc import Callable, Mapping
from pathlib import Path
from types import ModuleType
from typing import Any

from rollkeeper import PACKAGE
from rollkeeper.errors import BadInput, Mistakes
from rollkeeper.files import read_text
from rollkeeper.rules.linking import link
from rollkeeper.rules.ruleset import Ruleset

BUNDLED = PACKAGE / "config" / "rulesets"
FILE_NAME = "ruleset.toml"
CODE_NAME = "rules.py"


def bundled_names() -> list[str]:
    return sorted(file.parent.name for file in BUNDLED.glob(f"*/{FILE_NAME}"))


def ruleset_folder(name_or_folder: str, beside: Path) -> Path:
    """A bundled name wins; write ./name for a folder that shares one."""
    if name_or_folder.lower() in bundled_names():
        return BUNDLED / name_or_folder.lower()
    folder = (beside / Path(name_or_folder).expanduser()).absolute()
    return folder.parent if folder.name == FILE_NAME else folder


def load_ruleset(name_or_folder: str, beside: Path) -> Ruleset:
    folder = ruleset_folder(name_or_folder, beside)
    if not (folder / FILE_NAME).is_file():
        raise BadInput(
            f"There is no ruleset “{name_or_folder}”. Use {', '.join(bundled_names())}, or a folder with a {FILE_NAME}."
        )
    return from_source(
        folder, {name: read_text(folder / name) for name in (FILE_NAME, CODE_NAME) if (folder / name).exists()}
    )


def from_source(folder: Path, source: Mapping[str, str]) -> Ruleset:
    return link(folder / FILE_NAME, source, _procedures(folder / CODE_NAME, source.get(CODE_NAME, "")))


def _procedures(path: Path, code: str) -> dict[str, Callable[..., Any]]:
    module = ModuleType("rules")
    try:
        exec(compile(code, path, "exec", dont_inherit=True), vars(module))
    except Exception as error:
        raise Mistakes(path, [failure_in(error)]) from None
    return {name: each for name, each in vars(module).items() if getattr(each, "__module__", None) == module.__name__}


def failure_in(error: Exception) -> str:
    """One line on what went wrong in a ruleset's code."""
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename.endswith(CODE_NAME)]
    where = f"line {lines[-1]}: " if lines else ""
    return f"{where}{type(error).__name__}: {error}."
