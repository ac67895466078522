"""Printing, for people and for programs."""

import json
import re
import sys

from rollkeeper.errors import Mistakes

# Forum text must not drive the terminal. The zero-width space is how replies break their tags.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u2060\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    return _CONTROL.sub("", text)


def say(text: str = "") -> None:
    print(printable(text), flush=True)


def say_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def failed(mistakes: Mistakes, as_json: bool) -> int:
    """For a command that checks a file. Returns its exit code."""
    if as_json:
        say_json({"problems": mistakes.problems})
    for problem in mistakes.problems:
        print(printable(f"{mistakes.file}: {problem}"), file=sys.stderr)
    return 1
