"""Results as plain data: the form that the ledger stores and --json prints."""

from dataclasses import asdict
from typing import Any

from rollkeeper.dice.numbers import written
from rollkeeper.game.reports import Deleted, Edited, Refused, Report, Result, Rolled


def result_record(result: Result) -> dict[str, Any]:
    roll = result.roll
    return {
        "label": roll.label,
        "total": roll.total,
        "dice": [die for throw in roll.throws for die in throw.dice],
        "outcome": roll.outcome,
        "marks": roll.marks,
        "parts": [{"name": name, "value": written(value)} for name, value in roll.parts],
        "text": result_text(result),
    }


def result_text(result: Result) -> str:
    roll = result.roll
    text = roll.throw.text
    if roll.test:
        text += f" {roll.test} {roll.opposing.text if roll.opposing else written(roll.target or 0)}"
    verdict = roll.spoiled or roll.outcome
    return f"{text}: {verdict}" if verdict else text


def ledger_lines(report: Report) -> list[tuple[str, Result | None, dict[str, Any]]]:
    """A report's lines in the ledger: each one's kind, its result if it has one, and its detail."""
    match report:
        case Rolled():
            later = {"added_later": report.added_later}
            return [("roll", result, result_record(result) | later) for result in report.results]
        case Refused():
            return [("refusal", None, {"text": report.explanation})]
        case Edited():
            now = "; ".join(": ".join(filter(None, [each.label, each.text])) for each in report.new) or "removed"
            detail = asdict(report) | {"text": f"{_numbers(report)} edited to: {now}"}
            return [("edit", None, detail)]
        case Deleted():
            return [("deletion", None, asdict(report) | {"text": f"the post of {_numbers(report)} is gone"})]
    return [("help", None, {"text": "help given"})]


def _numbers(report: Edited | Deleted) -> str:
    return ", ".join(f"#{number}" for standing in report.old for number in standing.numbers)
