"""An answer as the outbox keeps it, and how it is fitted to a board's length limit."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from rollkeeper.dice.questions import Question
from rollkeeper.dice.results import barest, shortened
from rollkeeper.dice.seals import CLOSE, OPEN, SEALED, TOO_LONG, Proof, marked, proofs_in, sealed, unmarked
from rollkeeper.forums.bbcode import without_markup
from rollkeeper.forums.dialect import Dialect

GREY = "#808080"
BETWEEN_LETTERS = "\n\n"
SHORTEST_LIMIT = 500

_REPEAT = "(Repeat: I could not find this answer on the board. These are the same dice.)"
_ANY_MARKER = "0" * 10
_WORD = re.compile(rf"\s*(?:{OPEN}[^{CLOSE}]{{0,60}}{CLOSE}|\S{{1,20}})")


class Blank(NamedTuple):
    """The block `at` this place waits for odds. `context` is for its template, and `rows` are a table's."""

    at: int
    question: Question
    context: dict[str, Any]
    rows: Sequence[Sequence[Any]]


@dataclass(frozen=True)
class Letter:
    """Each block is balanced BBCode, so a letter can be cut between any two. One with `blanks` cannot be sent yet."""

    heading: str
    blocks: list[str]
    proof: Proof | None = None
    blanks: list[Blank] = field(default_factory=list)

    def dumps(self) -> str:
        proof = sealed(self.proof) if self.proof else None
        stored = {"heading": self.heading, "blocks": self.blocks, "proof": proof}
        return json.dumps(stored | ({"blanks": self.blanks} if self.blanks else {}), ensure_ascii=False)

    @classmethod
    def loads(cls, stored: str) -> "Letter":
        saved = json.loads(stored)
        proof = next(iter(proofs_in(saved["proof"] or "")), None)
        blanks = [Blank(at, Question.from_json(asked), *rest) for at, asked, *rest in saved.get("blanks", [])]
        return cls(saved["heading"], saved["blocks"], proof, blanks)

    @property
    def questions(self) -> list[Question]:
        return [each.question for each in self.blanks]

    def text(self, dialect: Dialect, marker: str | None = None, repeat: bool = False) -> str:
        def aside(words: str) -> str:
            return dialect.small.format(text=dialect.colour.format(colour=GREY, text=words))

        first = [aside(marked(marker)) if marker else "", unmarked(self.heading), _REPEAT if repeat else ""]
        proof = aside(sealed(self.proof)) if self.proof else ""
        lines = [" ".join(filter(None, first)), *map(unmarked, self.blocks), proof]
        return "\n".join(filter(None, lines))

    def bare(self) -> "Letter":
        """With no links or other markup, for a board that objects to them."""
        return replace(self, heading=without_markup(self.heading), blocks=list(map(without_markup, self.blocks)))

    def fitted(self, dialect: Dialect, limit: int) -> list["Letter"]:
        """Shorten the detail, then split between rolls. No total is lost, and each part can be verified."""

        def fits(letter: Letter) -> bool:
            return dialect.length(letter.text(dialect, _ANY_MARKER, repeat=True)) <= limit

        if fits(self):
            return [self]
        brief = replace(self, blocks=[_reseal(block, shortened) for block in self.blocks])
        if fits(brief):
            return [brief]
        if dialect.length(self.heading) > limit // 5:
            brief = replace(brief, heading=without_markup(self.heading)[: limit // 25])
        widest = replace(self.proof, shown=range(998, 1000), throws=999) if self.proof else None
        frame = replace(brief, blocks=[], proof=widest).text(dialect, _ANY_MARKER, repeat=True)
        room = limit - dialect.length(frame) - 1
        pieces = [piece for block in brief.blocks for piece in _pieces(block, dialect, room)]
        return list(brief._parts(_packed(pieces, lambda piece: dialect.length(piece) + 1, room + 1)))

    def _parts(self, groups: list[list[str]]) -> Iterator["Letter"]:
        first = self.proof.shown.start if self.proof else 0
        for blocks in groups:
            shown = range(first, first + sum(block.count(OPEN) for block in blocks))
            first = shown.stop
            yield Letter(self.heading, blocks, replace(self.proof, shown=shown) if self.proof else None)


def _reseal(block: str, change: Callable[[str], str]) -> str:
    return SEALED.sub(lambda seal: sealed(change(seal[1])), block)


def _total_only(throw: str) -> str:
    _, equals, total = throw.rpartition(" = ")
    return f"{TOO_LONG} = {total}" if equals else throw


def _pieces(block: str, dialect: Dialect, room: int) -> list[str]:
    """A block too long for a post of its own loses its markup, and is cut between lines or words."""
    if dialect.length(block) <= room:
        return [block]
    pieces = []
    for line in without_markup(block).split("\n"):
        words = []
        for at, stretch in enumerate(SEALED.split(line)):
            if at % 2 == 0:
                words += _WORD.findall(stretch)
            elif forms := [each for each in map(sealed, (stretch, barest(stretch))) if dialect.length(each) < room]:
                words.append(f" {forms[0]}")
            else:
                words += _WORD.findall(f" {sealed(_total_only(stretch))}")
        pieces += ["".join(group).strip() for group in _packed(words, dialect.length, room)]
    return pieces


def _packed(items: list[str], length: Callable[[str], int], room: int) -> list[list[str]]:
    groups: list[list[str]] = []
    left = 0
    for item in items:
        if not groups or length(item) > left:
            groups.append([])
            left = room
        groups[-1].append(item)
        left -= length(item)
    return groups
