"""What the game has to say, before any template sees it."""

from dataclasses import dataclass, field
from typing import Literal

from rollkeeper.dice import Roll
from rollkeeper.game.commands import Command
from rollkeeper.game.edits import Standing

Audience = Literal["thread", "gms"]
Value = int | str | None


@dataclass(frozen=True)
class Change:
    """One value of one entity. None is "not set"."""

    entity: str
    key: str
    old: Value
    new: Value


@dataclass(frozen=True)
class Result:
    number: int
    roll: Roll
    changes: list[Change] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Report:
    audience: Audience = "thread"


@dataclass(frozen=True)
class Rolled(Report):
    command: Command
    results: list[Result]
    notes: list[str]
    added_later: bool


@dataclass(frozen=True)
class Refused(Report):
    """`command` is None when a whole post is refused."""

    command: Command | None
    explanation: str
    example: Command


@dataclass(frozen=True)
class Helped(Report):
    command: Command
    title: str
    examples: list[tuple[Command, str]]
    remarks: list[str]


@dataclass(frozen=True)
class Edited(Report):
    old: list[Standing]
    new: list[Command]
    reordered: bool


@dataclass(frozen=True)
class Deleted(Report):
    old: list[Standing]


def for_audience(reports: list[Report], audience: Audience) -> list[Report]:
    return [report for report in reports if report.audience == audience]
