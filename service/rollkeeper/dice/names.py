"""How an expression finds a character's values."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple, Protocol

from rollkeeper.dice.numbers import Number
from rollkeeper.dice.text import folded

_NEXT_WORD = re.compile(r"[ \t_'.()-]*[^\W_](?:[^\W_]|[\u0300-\u036f])*")
_CLOSING = re.compile(r"\s*\)")


class Found(NamedTuple):
    name: str
    value: Number
    end: int


class Names(Protocol):
    def match(self, text: str, start: int) -> Found | None:
        """The longest known name that begins at `start`."""

    def nearest(self, word: str) -> list[str]:
        """Names that `word` may be a slip for."""


class Values:
    """Names from a table, matched without regard to case, accents or punctuation, and never by prefix."""

    def __init__(self, values: Mapping[str, Number], aliases: Mapping[str, str] | None = None) -> None:
        self._values = values
        self._names = {folded(alias): name for alias, name in (aliases or {}).items()}
        self._names |= {folded(name): name for name in values}
        self._longest = max(map(len, self._names), default=0)

    def match(self, text: str, start: int) -> Found | None:
        found, key, end, unclosed = None, "", start, 0
        while len(key) < self._longest and (word := _NEXT_WORD.match(text, end)):
            unclosed += word[0].count("(") - word[0].count(")")
            if unclosed < 0:
                break
            key, end = key + folded(word[0]), word.end()
            name = self._names.get(key)
            if name is not None and (stop := _past_brackets(text, end, unclosed)):
                found = Found(name, self._values[name], stop)
        return found

    def nearest(self, word: str) -> list[str]:
        return nearest_names(word, self._values)


def _past_brackets(text: str, end: int, unclosed: int) -> int | None:
    """A name such as Lore (Arcane) owns the brackets that it opened."""
    for _ in range(unclosed):
        closing = _CLOSING.match(text, end)
        if closing is None:
            return None
        end = closing.end()
    return end


def nearest_names(word: str, names: Iterable[str]) -> list[str]:
    from rapidfuzz import fuzz, process  # only a mistake pays for this import

    hits = process.extract(word, list(names), scorer=fuzz.WRatio, processor=folded, limit=3, score_cutoff=65)
    return [name for name, _, _ in hits]


def did_you_mean(word: str, names: Iterable[str]) -> str:
    """A sentence to append to a complaint, or nothing."""
    near = nearest_names(word, names)
    return f" Did you mean {' or '.join(near)}?" if near else ""
