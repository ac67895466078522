"""Options that several commands share."""

import re
from pathlib import Path
from typing import Annotated

import typer

from rollkeeper.dice import DiceSource, ForcedDice, RandomDice
from rollkeeper.dice.text import plain
from rollkeeper.errors import BadInput
from rollkeeper.rules import Ruleset

Config = Annotated[Path | None, typer.Option("--config", help="The configuration file.", show_default=False)]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
RulesetName = Annotated[str | None, typer.Option("--ruleset", help="A ruleset's name or folder. Default: freeform.")]
Faces = Annotated[str | None, typer.Option("--dice", help="Force the faces in draw order, such as 6,3,2.")]
Gms = Annotated[list[str] | None, typer.Option("--gm", help="A GM's name on the board. May be repeated.")]
GameName = Annotated[str | None, typer.Option("--game", help="The game's name in the configuration.")]


def dice_source(faces: str | None) -> DiceSource:
    if faces is None:
        return RandomDice()
    try:
        return ForcedDice([int(face) for face in re.split(r"[\s,;]+", plain(faces)) if face])
    except ValueError:
        raise BadInput("--dice takes whole numbers, such as --dice 6,3,2") from None


def chosen_ruleset(name: str | None) -> Ruleset:
    if name is None:
        return Ruleset()
    from rollkeeper.rules.loading import load_ruleset  # pydantic would double the time of a plain roll

    return load_ruleset(name, Path.cwd())
