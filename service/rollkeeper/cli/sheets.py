"""`sheet`."""

from pathlib import Path

import click

from rollkeeper.cli import options
from rollkeeper.cli.output import failed, say, say_json
from rollkeeper.cli.rolling import PLAYER, seat
from rollkeeper.errors import Mistakes
from rollkeeper.game import Table
from rollkeeper.game.cast import Cast
from rollkeeper.game.reports import Done, Said, Showing
from rollkeeper.rules import DEFAULT_RULESET
from rollkeeper.rules.display import values_of


@click.command()
@click.argument("file", type=options.PATH)
@options.ruleset
@options.as_json
def sheet(file: Path, ruleset: str | None, as_json: bool) -> int:
    """Check a character's sheet against the rules, and show it."""
    table = Table(options.chosen_ruleset(ruleset or DEFAULT_RULESET))
    try:
        reports = seat(table, file, PLAYER)
    except Mistakes as mistakes:
        return failed(mistakes, as_json)
    steps = [step for report in reports if isinstance(report, Done) for step in report.steps]
    view = next(step.sheet for step in steps if isinstance(step, Showing))
    remarks = [step.text for step in steps[1:] if isinstance(step, Said)]
    if as_json:
        values = values_of(Cast(table.ruleset, table.state).playing(PLAYER.member))
        sections = dict(view.sections)
        say_json({"name": view.name, "values": values, "sections": sections, "notes": view.notes, "remarks": remarks})
    else:
        lines = [f"{heading}: {', '.join(entries)}" for heading, entries in view.sections]
        say("\n".join([view.name, *lines, *[f"Notes: {' | '.join(view.notes)}"] * bool(view.notes), *remarks]))
    return 0
