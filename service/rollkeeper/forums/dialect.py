"""How a board spells its BBCode, how text is made inert there, and how it counts length."""

import re

from rollkeeper.tomlfile import Table

# Line breaks, control characters, and the marks that reverse the text after them.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


class Dialect(Table):
    bold: str
    italic: str
    small: str
    colour: str
    link: str
    escapes: dict[str, str]
    counted_as: dict[str, int]
    counts_bytes: bool = False

    def inert(self, text: str) -> str:
        """One line that shows as it is: no tag, and no mention."""
        return _UNPRINTABLE.sub(" ", text).translate(str.maketrans(self.escapes))

    def length(self, text: str) -> int:
        plain = len(text.encode(errors="replace")) if self.counts_bytes else len(text)
        return plain + sum(text.count(character) * (size - 1) for character, size in self.counted_as.items())
