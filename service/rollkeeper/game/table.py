"""The one entry point: the thread, the CLI and rehearsals all come here."""

import re
from dataclasses import dataclass, replace

from rollkeeper.dice import Budget, DiceError, DiceSource, parse, roll
from rollkeeper.dice.limits import MAX_ROLLS
from rollkeeper.dice.text import plain
from rollkeeper.game import help
from rollkeeper.game.commands import Command
from rollkeeper.game.edits import Difference, PostHistory, Standing, compare
from rollkeeper.game.reports import Deleted, Edited, Refused, Report, Result, Rolled
from rollkeeper.rules import Ruleset

MAX_COMMANDS = MAX_ROLLS

_EXAMPLE = Command("roll", "Attack", "1d20+5")
_DICE = re.compile(r"(?<![^\W\d])d[0-9%f(@]", re.I)
_SHOWN_IN_NOTICE = 10


@dataclass
class Table:
    """A game in play. `last_number` is that of its latest result."""

    ruleset: Ruleset
    last_number: int = 0

    def read(
        self, reading: list[Command], history: PostHistory | None, dice: DiceSource
    ) -> tuple[list[Report], PostHistory]:
        """Answer one reading of a post. `history` is None the first time, and is never changed."""
        before = history or PostHistory()
        difference = compare(before, reading)
        spent = [reading[index] for index in difference.spent]
        after = replace(before, reading=reading[: MAX_COMMANDS + 1], spent=spent, noticed=[*before.noticed])
        reports = _notice(difference, reading, after)
        if len(reading) > MAX_COMMANDS:
            if len(before.reading) <= MAX_COMMANDS:
                problem = f"The limit is {MAX_COMMANDS} commands in one post, so I resolved none of the new ones."
                reports.append(Refused(None, problem, Command("roll", None, "6#4d6kh3")))
            return reports, after
        budget = Budget(rolls=MAX_ROLLS - sum(len(each.numbers) for each in before.standing))
        placed = dict(difference.kept)
        for index in difference.to_resolve:
            report = self._resolve(reading[index], dice, budget, added_later=history is not None)
            reports.append(report)
            if isinstance(report, Rolled):
                placed[index] = Standing(reading[index], [result.number for result in report.results])
            else:
                after.spent.append(reading[index])
        after.standing = [placed[index] for index in sorted(placed)]
        for lost in difference.lost:
            after.standing.insert(before.standing.index(lost), lost)
        return reports, after

    def deleted(self, history: PostHistory) -> list[Report]:
        return [Deleted(history.standing)] if history.standing else []

    def _resolve(self, command: Command, dice: DiceSource, budget: Budget, added_later: bool) -> Report:
        if command.tag == "help":
            return help.answer(command, self.ruleset)
        if not command.closed:
            return Refused(command, "A roll needs an opening and a closing tag, and a label needs “=”.", _EXAMPLE)
        if command.label and _has_dice(command.label) and not _has_dice(command.text):
            return Refused(command, "The dice go between the tags, and the label after “=”.", _EXAMPLE)
        try:
            expression = parse(command.text, style=self.ruleset.style)
            rolls = roll(expression, dice, budget)
        except DiceError as error:
            return Refused(command, error.explanation, Command("roll", None, error.example))
        results = [Result(number, each) for number, each in enumerate(rolls, self.last_number + 1)]
        self.last_number += len(results)
        return Rolled(command, results, expression.notes, added_later)


def _has_dice(text: str) -> bool:
    return _DICE.search(plain(text)) is not None


def _notice(difference: Difference, reading: list[Command], history: PostHistory) -> list[Report]:
    """One notice for each distinct change, however often the post goes back and forth."""
    if not difference.lost:
        return []
    new = [reading[index] for index in difference.not_rolled[:_SHOWN_IN_NOTICE]]
    change = repr(([each.numbers[0] for each in difference.lost], [each.key for each in new]))
    if change in history.noticed:
        return []
    history.noticed.append(change)
    reordered = any(each.command.key == command.key for each in difference.lost for command in new)
    return [Edited(difference.lost, new, reordered)]
