"""The parts of a reply that `verify` reads: throws, proofs and chain announcements.

Each stands between ‹ and ›, which neither templates nor players' text can put in a reply.
Replies stay on forums for ever, so every form written here must stay readable.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

OPEN, CLOSE = "‹", "›"
TOO_LONG = "too long to show"

_SEALED = re.compile(f"{OPEN}([^{OPEN}{CLOSE}]*){CLOSE}")
_ANNOUNCEMENT = re.compile(r"new chain ([0-9a-f]{32})")
_PROOF = re.compile(
    r"proof: ([a-z]+ \w+)(?:, throws? ([0-9]{1,4})(?:-([0-9]{1,4}))?(?: of ([0-9]{1,4}))?)?"
    r", chain ([0-9a-f]{6}), link ([0-9]{1,5}) ([0-9a-f]{32})"
)


@dataclass(frozen=True)
class Announcement:
    tip: bytes

    def __str__(self) -> str:
        return f"new chain {self.tip.hex()}"


@dataclass(frozen=True)
class Proof:
    """`shown` numbers the throws above this proof, out of the `throws` in the whole answer."""

    subject: str
    chain: str
    index: int
    link: bytes
    shown: range = range(0)
    throws: int = 0

    def __str__(self) -> str:
        shown = ""
        if self.shown:
            first, last = self.shown[0], self.shown[-1]
            shown = f", throw {first}" if first == last else f", throws {first}-{last}"
            shown += f" of {self.throws}" if len(self.shown) < self.throws else ""
        return f"proof: {self.subject}{shown}, chain {self.chain}, link {self.index} {self.link.hex()}"


def sealed(text: object) -> str:
    return f"{OPEN}{text}{CLOSE}"


def unsealed(text: str) -> str:
    return text.replace(OPEN, "<").replace(CLOSE, ">")


def read_seals(text: str) -> Iterator[Announcement | Proof | str]:
    """Everything sealed in a post, in order. A string is a throw."""
    for found in _SEALED.finditer(text):
        inside = " ".join(found[1].split())
        if announcement := _ANNOUNCEMENT.fullmatch(inside):
            yield Announcement(bytes.fromhex(announcement[1]))
        elif proof := _PROOF.fullmatch(inside):
            subject, first, last, throws, chain, index, link = proof.groups()
            shown = range(int(first), int(last or first) + 1) if first else range(0)
            yield Proof(subject, chain, int(index), bytes.fromhex(link), shown, int(throws or len(shown)))
        else:
            yield inside


def is_from_a_keeper(text: str) -> bool:
    return OPEN in text and any(not isinstance(seal, str) for seal in read_seals(text))
