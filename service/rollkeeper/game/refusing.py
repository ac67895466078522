"""Turns a refusal into its report, with a working example from the game's own ruleset."""

import json

from rollkeeper.dice import DiceError
from rollkeeper.errors import Forbidden, Refusal
from rollkeeper.game import examples
from rollkeeper.game.cast import UnknownCharacter
from rollkeeper.game.commands import Command
from rollkeeper.game.reports import Refused
from rollkeeper.game.scene import Scene
from rollkeeper.game.state import FORBIDDEN

_VEILED = "The reason could give away a hidden number, so it has gone to the GM alone."


def refused(scene: Scene, command: Command, error: DiceError | Refusal, action: str | None = None) -> Refused:
    """`action` is the text that a GM could allow, if a rule forbids it."""
    actor = scene.actor
    entity = scene.cast.id_of(actor) if actor and action and isinstance(error, Forbidden) else None
    scene.roll_back()
    explanation = error.explanation if isinstance(error, DiceError) else str(error)
    example = examples.like(command, scene.ruleset, error.example if isinstance(error, DiceError) else None)
    hidden = actor and actor.character.hidden and not isinstance(error, UnknownCharacter)
    veiled = _VEILED if hidden and not scene.poster.backstage else None
    if entity is None:
        return Refused(command, explanation, example, veiled=veiled, audience="gms" if veiled else "thread")
    number, scene.number = scene.number, scene.number + 1
    scene.state.set(FORBIDDEN, str(number), json.dumps([entity, action]))
    changes = scene.state.commit(number)
    return Refused(
        command, explanation, example, number, changes, veiled=veiled, audience="gms" if veiled else "thread"
    )
