"""The fight in progress: who is in it, what each has done this round, and what each has queued."""

import json
from collections.abc import Sequence
from itertools import permutations
from typing import Any, NamedTuple

from rollkeeper.dice.text import listed
from rollkeeper.errors import Refusal
from rollkeeper.game.scene import Scene
from rollkeeper.game.state import FIGHT, FORBIDDEN
from rollkeeper.rules.health import hindrance, is_down
from rollkeeper.rules.sheet import Sheet

MAX_QUEUED = 10
MAX_DEEDS = 100

_PASSED = "passed"
_ABSENT = "absent"


class TooEarly(Exception):
    """The action must wait for its turn, or for this `round`."""

    def __init__(self, round: int = 0) -> None:
        self.round = round


class Deed(NamedTuple):
    type: str
    name: str


class Queued(NamedTuple):
    """`number` is that of the result that queued it, and one that was `backstage` is not to be quoted."""

    number: int
    text: str
    backstage: bool
    round: int


class Fight:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._rules = scene.ruleset.rules.fight

    @property
    def round(self) -> int:
        """0 when there is no fight."""
        return int(self._scene.state.get(FIGHT, "round") or 0)

    def set_round(self, number: int) -> None:
        self._scene.state.set(FIGHT, "round", number)

    def members(self) -> list[Sheet]:
        """By initiative, and then as they joined."""
        held = self._scene.state.entity(FIGHT)
        places = {key[3:]: json.loads(str(each)) for key, each in held.items() if key.startswith("in:")}
        return [
            self._scene.cast.get(each) for each in sorted(places, key=lambda each: (-places[each][0], places[each][1]))
        ]

    def join(self, sheet: Sheet, initiative: int, misses_round: bool = False) -> None:
        self._set("in", sheet, [initiative, len(self._scene.state.entity(FIGHT))])
        character = sheet.character
        character.fighting, character.accepted, character.as_posted = True, True, ""
        character.unseen = character.lurking
        sheet.changed()
        if misses_round:
            self.note(sheet, [_ABSENT], "")

    def leave(self, sheet: Sheet) -> None:
        for key in ("in", "did", "queue"):
            self._set(key, sheet, None)
        sheet.character.fighting = False
        sheet.changed()

    def deeds(self, sheet: Sheet) -> list[Deed]:
        """They are stamped with their round and never cleared, so a new round stands in the way of no undo."""
        stamp, *deeds = self._get("did", sheet) or [0]
        return [Deed(*each) for each in deeds] if stamp == self.round else []

    def note(self, sheet: Sheet, types: Sequence[str], name: str) -> None:
        self._set("did", sheet, [self.round, *self.deeds(sheet), *(Deed(each, name) for each in types)])

    def has_acted(self, sheet: Sheet) -> bool:
        types = {each.type for each in self.deeds(sheet)}
        if hindrance(sheet) or types & {_PASSED, _ABSENT, *self._rules.main}:
            return True
        if (queue := self.queue(sheet)) and (queue[0].round > self.round or types - {self._rules.reaction}):
            return True  # what it does next did not fit in this round
        own = {each for turn in self._turns(sheet) for slot in turn for each in slot.split("/")} - {
            self._rules.reaction
        }
        return not any(self.has_room(sheet, [each]) for each in own)

    def is_turn(self, sheet: Sheet) -> bool:
        """One that the players have not met holds up only the end of the round: its place would give it away."""
        members = self.members() if self._scene.strict else [sheet]
        return all(each.character.unseen or self.has_acted(each) for each in members[: members.index(sheet)])

    def has_room(self, sheet: Sheet, types: Sequence[str]) -> bool:
        return self._fit(
            sheet, [*(each.type for each in self.deeds(sheet) if each.type not in (_PASSED, _ABSENT)), *types]
        )

    def spend(self, sheet: Sheet, types: Sequence[str], name: str) -> None:
        """Take the time for an action, or raise TooEarly. Outside a fight there is always time."""
        scene, fighting = self._scene, sheet.character.fighting
        timed = any(each not in self._rules.free for each in types)
        if (why := hindrance(sheet)) and (timed or fighting or is_down(sheet)):
            sheet.forbid(f"{sheet.name} is {why}, and cannot act.")
        scene.took_time = timed
        if not fighting:
            return
        if not self._fit(sheet, types):
            sheet.forbid(f"{sheet.name} has no time in one round for {listed(types)} actions together.")
        self._wait_for_turn(sheet, timed)
        if not (sheet.allowed or self.has_room(sheet, types)):
            raise TooEarly(self.round + 1)
        self.note(sheet, types, name)

    def end_turn(self, sheet: Sheet) -> None:
        self._scene.took_time = True
        if sheet.character.fighting:
            self._wait_for_turn(sheet, timed=False)
            self.close_turn(sheet)

    def close_turn(self, sheet: Sheet) -> None:
        self.note(sheet, [_PASSED], "pass")

    def queue(self, sheet: Sheet) -> list[Queued]:
        return [Queued(*each) for each in self._get("queue", sheet) or []]

    def waiting(self) -> list[str]:
        """The ids of those with a queue, by initiative."""
        queued = {key[6:] for key in self._scene.state.entity(FIGHT) if key.startswith("queue:")}
        return [each for each in map(self._scene.cast.id_of, self.members() if queued else []) if each in queued]

    def set_queue(self, sheet: Sheet, queue: list[Queued]) -> None:
        for gone in set(self.queue(sheet)) - set(queue):
            self._scene.state.set(FORBIDDEN, str(gone.number), None)
        self._set("queue", sheet, [*queue] or None)

    def enqueue(self, sheet: Sheet, text: str, round: int) -> None:
        scene = self._scene
        if len(queue := self.queue(sheet)) >= MAX_QUEUED:
            raise Refusal(f"The limit is {MAX_QUEUED} queued actions. “cancel” clears them.")
        self.set_queue(sheet, [*queue, Queued(scene.number, text, not scene.poster.is_heard, round)])
        scene.state.set(FORBIDDEN, str(scene.number), json.dumps([scene.cast.id_of(sheet), text]))
        when = f"in round {round}" if round else "after what is already queued" if queue else "in turn"
        scene.confirm(f"{sheet.name} will do this {when}.")

    def _wait_for_turn(self, sheet: Sheet, timed: bool) -> None:
        if sheet.allowed:
            return
        if len(deeds := self.deeds(sheet)) >= MAX_DEEDS:
            raise Refusal(f"The limit is {MAX_DEEDS} actions of one character in a round, free ones included.")
        types = {each.type for each in deeds}
        if self.queue(sheet) and not self._scene.from_queue:
            raise TooEarly
        if _ABSENT in types or (timed and _PASSED in types):
            raise TooEarly(self.round + 1)
        if not self.is_turn(sheet):
            raise TooEarly

    def _turns(self, sheet: Sheet) -> list[list[str]]:
        return next((effect.turns for _, effect in sheet.has.effects if effect.turns), self._rules.turns)

    def _fit(self, sheet: Sheet, types: Sequence[str]) -> bool:
        if len(types) > 1 and set(types) & set(self._rules.alone):
            return False
        timed = [each for each in types if each not in self._rules.free]
        orders = (
            order for turn in self._turns(sheet) for order in ([turn] if self._rules.in_order else permutations(turn))
        )
        return any(_in_order(timed, order) for order in orders)

    def _get(self, key: str, sheet: Sheet) -> list[Any] | None:
        stored = self._scene.state.get(FIGHT, f"{key}:{self._scene.cast.id_of(sheet)}")
        return json.loads(str(stored)) if stored else None

    def _set(self, key: str, sheet: Sheet, value: list[Any] | None) -> None:
        self._scene.state.set(FIGHT, f"{key}:{self._scene.cast.id_of(sheet)}", json.dumps(value) if value else None)


def _in_order(types: Sequence[str], slots: Sequence[str]) -> bool:
    left = iter(slots)
    return all(any(each in slot.split("/") for slot in left) for each in types)
