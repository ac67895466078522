"""`doctor`."""

import asyncio
from dataclasses import asdict
from pathlib import Path

import click

from rollkeeper.cli import options
from rollkeeper.cli.output import say, say_json
from rollkeeper.settings.loading import load_settings
from rollkeeper.settings.place import settings_path
from rollkeeper.worker.examining import Finding, examine


@click.command()
@options.config
@options.as_json
def doctor(config: Path | None, as_json: bool) -> int:
    """Try the set-up on each board, and say how to cure what is wrong. It posts nothing."""
    settings = load_settings(settings_path(config), pause_broken=True)
    findings: list[Finding] = []

    def report(finding: Finding) -> None:
        findings.append(finding)
        if not as_json:
            say(f"{finding.state:8}{', '.join(filter(None, [finding.board, finding.check]))}: {finding.detail}")

    async def examine_all() -> None:
        for name in settings.boards:
            async for finding in examine(settings, name):
                report(finding)

    for problem in settings.problems:
        report(Finding("", "ruleset", "problem", problem))
    if not settings.games:
        report(Finding("", "games", "problem", "No game is set up. Run `rollkeeper init`."))
    asyncio.run(examine_all())
    healthy = all(each.state != "problem" for each in findings)
    if as_json:
        say_json({"ok": healthy, "checks": list(map(asdict, findings))})
    return 0 if healthy else 1
