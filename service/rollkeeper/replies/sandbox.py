"""Runs reply templates so that players' text stays text and seals stay as they are."""

import logging
import re
import secrets
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from jinja2 import FileSystemLoader, StrictUndefined, TemplateSyntaxError, Undefined
from jinja2.sandbox import ImmutableSandboxedEnvironment

from rollkeeper import PACKAGE
from rollkeeper.dice.seals import sealed, unsealed
from rollkeeper.forums.dialect import Dialect
from rollkeeper.replies.letters import GREY

BUNDLED = PACKAGE / "templates"

log = logging.getLogger(__name__)

# Stands in for a seal while a template runs. Nobody can type it, because nobody can guess it.
_TOKEN = f"\ue000x{secrets.token_hex(8)}X"
_TOKENS = re.compile(f"{_TOKEN}([0-9]+)\ue001")


class BBCode(str):
    """Markup of ours, which a template prints as it is."""


def placeholder(index: int) -> str:
    """What a template prints where the seal with this index belongs."""
    return f"{_TOKEN}{index}\ue001"


class Sandbox:
    """`overrides` are folders searched, in order, before the bundled templates."""

    def __init__(self, dialect: Dialect, overrides: Sequence[Path]) -> None:
        self._dialect = dialect
        self._environments = [self._environment([*overrides, BUNDLED]), self._environment([BUNDLED])]
        self.complaints: dict[str, str] = {}

    def render(self, name: str, seals: Sequence[str] = (), /, **context: Any) -> str:
        """A broken override must not cost a reply, so the bundled template stands in for it."""
        overridden, bundled = self._environments
        try:
            text = _render(overridden, name, seals, context)
        except Exception as error:
            line = f", line {error.lineno}" if isinstance(error, TemplateSyntaxError) else ""
            complaint = f"Template replies/{name}.j2{line}: {error}. Using the bundled one instead."
            if complaint != self.complaints.get(name):
                self.complaints[name] = complaint
                log.warning(complaint)
            return _render(bundled, name, seals, context)
        self.complaints.pop(name, None)
        return text

    def _environment(self, folders: list[Path]) -> ImmutableSandboxedEnvironment:
        dialect = self._dialect
        environment = ImmutableSandboxedEnvironment(
            loader=FileSystemLoader(folders, encoding="utf-8-sig"),
            undefined=StrictUndefined,
            finalize=self._inert,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        environment.filters |= {
            "bold": self._styled(dialect.bold),
            "italic": self._styled(dialect.italic),
            "small": self._styled(dialect.small),
            "colour": lambda text, colour=GREY: self._styled(dialect.colour, colour=colour)(text),
            "link": lambda text, url: self._styled(dialect.link, url=url)(text) if url else text,
        }
        return environment

    def _styled(self, form: str, **options: str) -> Callable[[object], BBCode]:
        return lambda text: BBCode(form.format(text=self._inert(text), **options))

    def _inert(self, value: object) -> str:
        if isinstance(value, BBCode):
            return value
        if isinstance(value, Undefined):
            value._fail_with_undefined_error()
        return self._dialect.inert("" if value is None else str(value))


def _render(
    environment: ImmutableSandboxedEnvironment, name: str, seals: Sequence[str], context: dict[str, Any]
) -> str:
    text = unsealed(environment.get_template(f"replies/{name}.j2").render(context)).strip()
    if _TOKENS.findall(text) != [str(index) for index in range(len(seals))]:
        raise ValueError("it must print each throw or chain once, unchanged and in order")
    return _TOKENS.sub(lambda token: sealed(seals[int(token[1])]), text)
