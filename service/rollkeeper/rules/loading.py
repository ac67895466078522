"""Finds a ruleset by name or folder, and checks its ruleset.toml."""

from pathlib import Path
from typing import Annotated, Literal

from rollkeeper import PACKAGE, tomlfile
from rollkeeper.dice import Style
from rollkeeper.dice.numbers import Rounding
from rollkeeper.errors import BadInput
from rollkeeper.rules.ruleset import Ruleset

BUNDLED = PACKAGE / "config" / "rulesets"
FILE_NAME = "ruleset.toml"


class _Dice(tomlfile.Table):
    rounding: Annotated[Rounding, tomlfile.ANY_CASE] = "down"
    ties: Annotated[Literal["succeed", "fail"], tomlfile.ANY_CASE] = "succeed"
    comparisons: Annotated[Literal["count", "total"], tomlfile.ANY_CASE] = "count"


class _RulesetFile(tomlfile.Table):
    name: str
    dice: _Dice = _Dice()


def bundled_names() -> list[str]:
    return sorted(file.parent.name for file in BUNDLED.glob(f"*/{FILE_NAME}"))


def load_ruleset(name_or_folder: str, beside: Path) -> Ruleset:
    """A bundled name wins; write ./name for a folder that shares one."""
    names = bundled_names()
    if name_or_folder.lower() in names:
        folder = BUNDLED / name_or_folder.lower()
    else:
        folder = (beside / Path(name_or_folder).expanduser()).absolute()
        folder = folder.parent if folder.name == FILE_NAME else folder
    if not (folder / FILE_NAME).is_file():
        raise BadInput(
            f"There is no ruleset “{name_or_folder}”. Use {', '.join(names)}, or a folder with a {FILE_NAME}."
        )
    file = tomlfile.load(folder / FILE_NAME, _RulesetFile)
    return Ruleset(file.name, Style(**file.dice.model_dump()), folder)
