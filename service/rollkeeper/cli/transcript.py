"""A transcript: posts, each under a line `== author`."""

import re
from dataclasses import dataclass

from rollkeeper.dice.text import plain
from rollkeeper.errors import BadInput

_HEADER = re.compile(r"\s*={2,}\s*([^=\s].*)")
_WAIT = re.compile(r"\+\s*[0-9]+(?:\.[0-9]+)?\s*(?:[mhdw]|(?:min|minute|hour|day|week)s?)", re.I)


@dataclass
class Turn:
    author: str
    lines: list[str]


def read_transcript(text: str) -> tuple[str, list[Turn]]:
    """Whatever stands before the first post, such as a title; and the posts."""
    title: list[str] = []
    turns: list[Turn] = []
    lines: list[str] | None = title
    for number, line in enumerate(text.splitlines(), 1):
        header = _HEADER.fullmatch(plain(line))
        if header is None:
            if lines is not None:
                lines.append(line)
            elif line.strip():
                raise BadInput(
                    f"Line {number} follows a wait, but has no author. Put a line such as “== alice” above it."
                )
        elif (author := header[1].rstrip("=: \t")).startswith("+"):
            if not _WAIT.fullmatch(author):
                raise BadInput(f"Line {number}: write a wait like “== +48h” or “== +2 days”.")
            lines = None
        else:
            lines = []
            turns.append(Turn("gm" if author.casefold() in ("gm", "backstage") else author, lines))
    if not turns:
        raise BadInput("The transcript has no posts. Start each with a line such as “== alice”.")
    return "\n".join(title), turns
