"""Carrying, wearing and holding items."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from rollkeeper.dice.names import Index, only
from rollkeeper.dice.numbers import Number, written
from rollkeeper.dice.text import listed
from rollkeeper.errors import Refusal
from rollkeeper.rules.character import add_to
from rollkeeper.rules.features import numbers_of
from rollkeeper.rules.sheet import Sheet

if TYPE_CHECKING:
    from rollkeeper.rules.schema import Item

MAX_KINDS = 200
MAX_COUNT = 1_000_000
MAX_ITEM_NAME = 200

_ARTICLE = re.compile(r"(?:an?|the|my|his|her|their|some)\s+", re.I)
_BEFORE = re.compile(r"([0-9]{1,9})(?: ?(?:x\b|\*) ?| ?(?=[^\W\d]))(?!d[0-9])", re.I)
_AFTER = re.compile(r"\s*(?:[x*:=] ?|\( ?x?|\s)\s*([0-9]{1,9}) ?([^\W\d]*)\s*\)?\s*$", re.I)
_COUNTS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_IN_WORDS = re.compile(rf"({'|'.join(_COUNTS)}) ", re.I)
_UNIT = re.compile(r"([^\W\d]+)\.? (?:of )?", re.I)


def counted(name: str, count: int) -> str:
    return name if count == 1 else f"{name} ×{count}"


def count_before(text: str, at: int, index: Index, units: Index) -> tuple[int | None, int]:
    """The count that stands before an item's name, if one does; and where the name starts."""
    if index.match(text, at):
        return None, at
    if (word := _IN_WORDS.match(text, at)) and not re.match("hand", text[word.end() :], re.I):
        return _COUNTS.index(word[1].lower()) + 1, word.end()
    if article := _ARTICLE.match(text, at):
        return None, article.end()
    if not (found := _BEFORE.match(text, at)):
        return None, at
    unit = _UNIT.match(text, found.end())
    return int(found[1]), unit.end() if unit and units.get(unit[1]) else found.end()


def count_after(text: str, units: Index) -> tuple[int | None, str]:
    """The count that ends the text, if one does; and the text before it."""
    found = _AFTER.search(text)
    if found and (not found[2] or found[2].lower() == "x" or units.get(found[2])):
        return int(found[1]), text[: found.start()]
    return None, text


def read_count(text: str, index: Index, units: Index) -> tuple[int | None, str]:
    """“2 cups”, “cup x2” and “a cup”, as a count and a name."""
    text = text.strip()
    if index.get(text):
        return None, text
    count, at = count_before(text, 0, Index(), units)
    return count_after(text[at:], units) if count is None else (count, text[at:])


def carried(sheet: Sheet, typed: str) -> str:
    """The name of an item that it has. One word of the name is enough, if no other has it."""
    index = sheet.has.carried
    matches = index.meant(typed) or [name for name in index.aliases if Index(name.split(), plurals=True).get(typed)]
    if not matches and (known := sheet.ruleset.items.index.get(typed)):
        raise Refusal(f"{sheet.name} has no {known}.")
    return only(typed, matches, f"item of {sheet.name}'s", index.aliases)


def price(sheet: Sheet, name: str, count: int) -> Number | None:
    item = sheet.has.item(name)
    return None if item.price is None else sheet.worked(item.price) * count


def gain(sheet: Sheet, name: str, count: int) -> None:
    items = sheet.character.items
    if not 0 < count <= MAX_COUNT - items.get(name, 0):
        raise Refusal(f"A character can have from 1 to {MAX_COUNT:,} of an item.")
    if name not in items and len(items) >= MAX_KINDS:
        raise Refusal(f"The limit is {MAX_KINDS} different items for one character.")
    add_to(items, name, count)
    sheet.changed()


def lose(sheet: Sheet, name: str, count: int) -> None:
    character = sheet.character
    has = character.items.get(name, 0)
    if not 0 < count <= has:
        raise Refusal(f"{sheet.name} has {has} of {name}, not {count}.")
    add_to(character.items, name, -count)
    if character.equipped.get(name, 0) > has - count:
        stow(sheet, name, keep=has - count)
    if count == has:
        character.described.pop(name, None)
    sheet.changed()


def hand_over(giver: Sheet, taker: Sheet, name: str, count: int) -> str:
    """Returns the item's name for the taker, who may have a different one by the same name."""
    text, theirs = giver.character.described.get(name), name
    if name in taker.character.items and taker.character.described.get(name) != text:
        theirs, text = f"{giver.name}'s {name}", text or ""
        if len(theirs) > MAX_ITEM_NAME:
            raise Refusal(f"The limit is {MAX_ITEM_NAME} characters in an item's name, with those of its past owners.")
    lose(giver, name, count)
    gain(taker, theirs, count)
    if text is not None:
        taker.character.described[theirs] = text
    return theirs


def stow(sheet: Sheet, name: str, keep: int = 0) -> None:
    character = sheet.character
    add_to(character.equipped, name, keep - character.equipped.get(name, 0))
    if not keep:
        character.drawn.pop(name, None)
    sheet.changed()


def equip(sheet: Sheet, names: Sequence[str]) -> list[str]:
    """Weapons replace those in hand, and anything else makes room for itself. Returns what was put away."""
    character, items = sheet.character, [sheet.has.item(name) for name in names]
    for name, count in Counter(names).items():
        if count > character.items.get(name, 0):
            raise Refusal(f"{sheet.name} has {character.items.get(name, 0)} of {name}, not {count}.")
    for slot in _overfilled(sheet, items):
        sheet.forbid(
            f"{listed(names)} would take more than {sheet.name}'s {written(sheet.ruleset.slots[slot])} {slot}."
        )
    before = list(character.equipped)
    for item in sheet.has.equipped:
        if item.name in names or (item.held and any(each.held for each in items)):
            stow(sheet, item.name)
    for item in sheet.has.equipped:
        if item.takes.keys() & _overfilled(sheet, [*sheet.has.equipped, *items]):
            stow(sheet, item.name)
    for name in names:
        _put_on(sheet, name)
    return [name for name in before if name not in character.equipped]


def dress(sheet: Sheet, name: str) -> bool:
    """Equip a new item if it is of any use so, and nothing has to make way for it."""
    item = sheet.has.item(name)
    useful = not sheet.has.held if item.held else bool(item.takes or item.modifiers or item.scores)
    if not useful or name in sheet.character.equipped or _overfilled(sheet, [*sheet.has.equipped, item]):
        return False
    _put_on(sheet, name)
    return True


def _put_on(sheet: Sheet, name: str) -> None:
    character = sheet.character
    add_to(character.equipped, name, 1)
    character.drawn.setdefault(name, max(character.drawn.values(), default=0) + 1)
    sheet.changed()


def _overfilled(sheet: Sheet, items: Sequence[Item]) -> list[str]:
    return [
        slot
        for slot, size in sheet.ruleset.slots.items()
        if sum(sheet.worked(item.takes[slot], numbers_of(item)) for item in items if slot in item.takes) > size
    ]
