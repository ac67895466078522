"""What a new reading of a post means. The first reading of a command is final."""

from collections import Counter
from dataclasses import dataclass, field

from rollkeeper.game.commands import Command


@dataclass(frozen=True)
class Standing:
    """A command that was rolled, with the numbers of its results."""

    command: Command
    numbers: list[int]


@dataclass
class PostHistory:
    """All that a post ever held. `spent` commands were answered without dice, so they may change freely."""

    reading: list[Command] = field(default_factory=list)
    standing: list[Standing] = field(default_factory=list)
    spent: list[Command] = field(default_factory=list)
    noticed: list[str] = field(default_factory=list)


@dataclass
class Difference:
    """Commands are given by their position in the new reading.

    `kept` maps a position to the earlier roll that it is, and `lost` are the rolls changed, moved or removed.
    """

    kept: dict[int, Standing]
    lost: list[Standing]
    to_resolve: list[int]
    not_rolled: list[int]


def compare(history: PostHistory, reading: list[Command]) -> Difference:
    keys = [command.key for command in reading]
    kept, lost, position = {}, [], 0
    for standing in history.standing:
        try:
            position = keys.index(standing.command.key, position) + 1
        except ValueError:
            lost.append(standing)
        else:
            kept[position - 1] = standing
    spent = Counter(command.key for command in history.spent)
    fresh = []
    for index, key in enumerate(keys):
        if index in kept:
            continue
        if spent[key] > 0:
            spent[key] -= 1
        else:
            fresh.append(index)
    if not lost:
        return Difference(kept, [], fresh, [])
    harmless = {index for index in fresh if reading[index].tag == "help" or _mends(history, reading, index)}
    return Difference(kept, lost, sorted(harmless), [index for index in fresh if index not in harmless])


def _mends(history: PostHistory, reading: list[Command], index: int) -> bool:
    """Whether this command took the place of a refused one, rather than of a roll."""
    if len(history.reading) != len(reading):
        return False
    replaced, key = history.reading[index], reading[index].key
    return (
        replaced.tag == reading[index].tag
        and replaced.key in {command.key for command in history.spent} - {command.key for command in reading}
        and all(key != standing.command.key for standing in history.standing)
    )
