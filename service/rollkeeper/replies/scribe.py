"""Turns reports into letters. What it hands each template is documented in docs/templates.md."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from rollkeeper.dice.numbers import written
from rollkeeper.dice.seals import OPEN, Announcement, Proof
from rollkeeper.forums.dialect import Dialect
from rollkeeper.game import Command, Tags
from rollkeeper.game.edits import Standing
from rollkeeper.game.reports import Audience, Deleted, Edited, Helped, Refused, Report, Rolled, for_audience
from rollkeeper.replies.letters import Letter
from rollkeeper.replies.sandbox import Sandbox, placeholder

_NAME_LENGTH = 100
_COMMAND_LENGTH = 300
_LINE_BREAKS = re.compile(r"\s*\n\s*")


@dataclass(frozen=True)
class Addressee:
    """Whose post is answered. A `late` post was found among ones already read."""

    author: str
    post: int
    url: str | None = None
    late: bool = False


class Scribe:
    def __init__(self, dialect: Dialect, tags: Tags, overrides: Sequence[Path] = ()) -> None:
        self.dialect = dialect
        self._tags = tags
        self._render = Sandbox(dialect, overrides).render

    def answer(
        self, to: Addressee, reports: list[Report], proof: Proof | None, audience: Audience = "thread"
    ) -> Letter:
        heading = self._render("heading", author=_clipped(to.author), post=to.post, url=to.url, late=to.late)
        blocks = [block for report in for_audience(reports, audience) for block in self._blocks(report) if block]
        throws = sum(block.count(OPEN) for block in blocks)
        return Letter(heading, blocks, proof and replace(proof, shown=range(1, throws + 1), throws=throws))

    def greeting(self, game: str, ruleset: str, gms: Sequence[str], tip: bytes) -> Letter:
        examples = {
            "roll_example": self._spelt(Command("roll", None, "1d6+1d3")),
            "help_example": self._spelt(Command("help", None, "")),
        }
        return self._announce("greeting", tip, game=game, ruleset=ruleset, gms=gms, **examples)

    def new_chain(self, tip: bytes) -> Letter:
        return self._announce("new_chain", tip)

    def _announce(self, template: str, tip: bytes, **context: Any) -> Letter:
        return Letter("", [self._render(template, [str(Announcement(tip))], chain=placeholder(0), **context)])

    def _blocks(self, report: Report) -> Iterator[str]:
        match report:
            case Rolled():
                yield from self._rolls(report)
            case Refused():
                command = self._spelt(report.command) if report.command else None
                example = self._spelt(report.example)
                yield self._render("refusal", command=command, explanation=report.explanation, example=example)
            case Helped():
                examples = [{"command": self._spelt(each), "meaning": meaning} for each, meaning in report.examples]
                yield self._render("help", title=report.title, examples=examples, remarks=report.remarks)
            case Edited():
                new = list(map(self._spelt, report.new))
                yield self._render("edited", old=self._standing(report.old), new=new, reordered=report.reordered)
            case Deleted():
                yield self._render("deleted", old=self._standing(report.old))

    def _rolls(self, report: Rolled) -> Iterator[str]:
        command = self._spelt(report.command)
        for result in report.results:
            roll = result.roll
            label = ": ".join(filter(None, [report.command.label, roll.label]))
            yield self._render(
                "roll",
                [throw.shown(self._bold) for throw in roll.throws],
                command=command,
                first=result is report.results[0],
                added_later=report.added_later,
                number=result.number,
                label=_clipped(label) or None,
                throw=placeholder(0),
                total=roll.total,
                test=roll.test,
                target=placeholder(1) if roll.opposing else written(roll.target or 0) if roll.test else None,
                outcome=roll.outcome,
                marks=roll.marks,
                parts=[{"name": _clipped(name), "value": written(value)} for name, value in roll.parts],
                spoiled=roll.spoiled,
                notes=report.notes if result is report.results[-1] else [],
            )

    def _bold(self, text: object) -> str:
        return self.dialect.bold.format(text=text)

    def _standing(self, rolls: list[Standing]) -> list[dict[str, str]]:
        return [{"command": self._spelt(each.command), "numbers": _numbers(each.numbers)} for each in rolls]

    def _spelt(self, command: Command) -> str:
        text = _clipped(_LINE_BREAKS.sub("; ", command.text[: 4 * _COMMAND_LENGTH]), _COMMAND_LENGTH)
        return self._tags.spell(replace(command, label=_clipped(command.label or ""), text=text))


def _numbers(numbers: list[int]) -> str:
    return f"#{numbers[0]}" if len(numbers) == 1 else f"#{numbers[0]} to #{numbers[-1]}"


def _clipped(text: str, length: int = _NAME_LENGTH) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"
