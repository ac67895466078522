"""Takes single values out of a page."""

import re

from bs4 import Tag

from rollkeeper.forums.profile import Pick


def pick(within: Tag, picks: list[Pick]) -> str | None:
    for each in picks:
        element = within.select_one(each.select) if each.select else within
        if element is None:
            continue
        value = str(element.get(each.attribute, "")) if each.attribute else words(element)
        if each.pattern:
            found = each.pattern.search(value)
            value = found[1] if found else ""
        if value:
            return value
    return None


def pick_number(within: Tag, picks: list[Pick]) -> int | None:
    """Whatever separates its thousands."""
    digits = re.sub("[^0-9]", "", pick(within, picks) or "")
    return int(digits) if 0 < len(digits) < 16 else None


def words(element: Tag) -> str:
    return " ".join(element.get_text(" ").split())


def matches(element: Tag, selector: str | None) -> bool:
    return selector is not None and element.css.match(selector)
