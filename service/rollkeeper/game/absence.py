"""What the GM and the players arrange for when someone is not there: `deadline`, `when absent` and `away`."""

import json

from rollkeeper.errors import Refusal
from rollkeeper.game.durations import seconds_in, spoken
from rollkeeper.game.scene import Scene
from rollkeeper.game.state import DEADLINE, GAME, State
from rollkeeper.rules.sheet import Sheet

_ABSENT = "absent"
_THEN = ", then "
_OFF = ("off", "none", "no", "never", "clear", "cancel", "nothing", "0")


def deadline(state: State) -> int:
    """0 when pacing is off."""
    return int(state.get(GAME, DEADLINE) or 0)


def set_deadline(scene: Scene, text: str) -> None:
    seconds = None if is_off(text) else seconds_in(text)
    scene.state.set(GAME, DEADLINE, seconds)
    if seconds is None:
        scene.say("There is no deadline now. Each round waits for everyone.")
        return
    scene.say(
        f"In a fight, each of you now has {spoken(seconds)} to act, with a reminder halfway. "
        "After that I play your “when absent” order, or else you pass."
    )


def set_order(scene: Scene, sheet: Sheet, steps: list[str]) -> None:
    _check_is_a_players(sheet)
    if steps:
        sheet.character.orders[_ABSENT] = _THEN.join(steps)
    else:
        sheet.character.orders.pop(_ABSENT, None)
    scene.confirm(f"When absent, {sheet.name} will: {order_in_words(sheet)}.{_if_off(scene)}")


def order_in_words(sheet: Sheet) -> str:
    return sheet.character.orders.get(_ABSENT, "pass")


def order_in_steps(sheet: Sheet) -> list[str]:
    return list(filter(None, sheet.character.orders.get(_ABSENT, "").split(_THEN)))


def is_off(text: str) -> bool:
    return text.lower() in _OFF


def go_away(scene: Scene, sheet: Sheet, text: str) -> None:
    _check_is_a_players(sheet)
    if is_off(text):
        scene.state.set(GAME, _key(scene, sheet), None)
        scene.say(f"{sheet.name} is back.")
        return
    seconds = seconds_in(text)
    scene.state.set(GAME, _key(scene, sheet), json.dumps([int(scene.now) + seconds, scene.poster.post]))
    scene.say(
        f"{sheet.name} is away for {spoken(seconds)}, and in each round will: {order_in_words(sheet)}.{_if_off(scene)}"
    )


def come_back(scene: Scene, sheet: Sheet, text: str) -> None:
    if text:
        raise Refusal("“back” stands alone, and ends “away”.")
    go_away(scene, sheet, "off")


def is_away(scene: Scene, sheet: Sheet) -> bool:
    stored = scene.state.get(GAME, _key(scene, sheet))
    return stored is not None and scene.now < json.loads(str(stored))[0]


def note_presence(scene: Scene, sheet: Sheet) -> None:
    """A player who acts in a later post has come back."""
    stored = scene.state.get(GAME, _key(scene, sheet))
    if stored and scene.poster.member == sheet.character.owner and json.loads(str(stored))[1] != scene.poster.post:
        if is_away(scene, sheet):
            scene.say(f"{sheet.name} is back.")
        scene.state.set(GAME, _key(scene, sheet), None)


def is_the_gms(sheet: Sheet) -> bool:
    return bool(sheet.character.kind) or sheet.character.hidden


def _check_is_a_players(sheet: Sheet) -> None:
    if is_the_gms(sheet):
        raise Refusal("That is for players' characters. The bot never plays the GM's.")


def _key(scene: Scene, sheet: Sheet) -> str:
    return f"away:{scene.cast.id_of(sheet)}"


def _if_off(scene: Scene) -> str:
    return "" if deadline(scene.state) else " This counts only once a GM sets a deadline."
