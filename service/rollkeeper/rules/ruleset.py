"""A ruleset as the game uses it."""

from dataclasses import dataclass, field
from pathlib import Path

from rollkeeper.dice import Style

DEFAULT_RULESET = "freeform"


@dataclass(frozen=True)
class Ruleset:
    name: str = DEFAULT_RULESET
    style: Style = field(default_factory=Style)
    folder: Path | None = None

    @property
    def template_folders(self) -> list[Path]:
        return [self.folder / "templates"] if self.folder else []
