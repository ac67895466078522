"""Printing, for people and for programs."""

import json
import sys

from rollkeeper.dice.text import printable
from rollkeeper.errors import Mistakes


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
