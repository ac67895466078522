"""`roll`. It imports nothing of the network or the store."""

import click

from rollkeeper.cli import options
from rollkeeper.cli.output import say, say_json
from rollkeeper.errors import BadInput
from rollkeeper.game import Command, Table, Tags
from rollkeeper.game.records import result_record
from rollkeeper.game.reports import Refused, Result, Rolled


@click.command(context_settings={"ignore_unknown_options": True})  # so that -1d6 is dice
@click.argument("expression", nargs=-1, required=True)
@options.ruleset
@options.dice
@options.as_json
def roll(expression: tuple[str, ...], ruleset: str | None, dice: str | None, as_json: bool) -> None:
    """Roll dice, such as 1d20+5, as the roll tag does."""
    if unknown := next((word for word in expression if word.startswith("--") and word[2:4].isalpha()), None):
        raise BadInput(f"No such option: {unknown}. See --help.")
    text = " ".join(expression)
    commands = [each for each in Tags().find(text) if each.tag == "roll"] or [Command("roll", None, text)]
    reports, _ = Table(options.chosen_ruleset(ruleset)).read(commands, None, options.dice_source(dice))
    for report in reports:
        if isinstance(report, Refused):
            raise BadInput(f"{report.explanation} Example: {report.example.text}")
    rolled = [report for report in reports if isinstance(report, Rolled)]
    results = [result for report in rolled for result in report.results]
    notes = [note for report in rolled for note in report.notes]
    if as_json:
        say_json({"rolls": list(map(result_record, results)), "notes": notes})
    else:
        say("\n".join([*map(_line, results), *notes]))


def _line(result: Result) -> str:
    record = result_record(result)
    parts = ", ".join(f"{part['name']} {part['value']}" for part in record["parts"])
    pieces = [record["label"] and f"{record['label']}:", record["text"], *record["marks"], parts and f"({parts})"]
    return " ".join(filter(None, pieces))
