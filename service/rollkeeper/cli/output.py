"""Printing, for people and for programs."""

import json
import re

# Forum text must not drive the terminal. The zero-width space is how replies break their tags.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    return _CONTROL.sub("", text)


def say(text: str = "") -> None:
    print(printable(text), flush=True)


def say_json(value: object) -> None:
    print(json.dumps(value, indent=2))
