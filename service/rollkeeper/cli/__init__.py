"""The `rollkeeper` command. Only the module of the command that was asked for is imported."""

import importlib
import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from rollkeeper import __version__
from rollkeeper.cli.output import printable
from rollkeeper.errors import BadInput, RollkeeperError

COMMANDS = {
    "demo": "demo",
    "init": "setup",
    "login": "setup",
    "watch": "watching",
    "unwatch": "watching",
    "run": "running",
    "status": "records",
    "log": "records",
    "read": "reading",
    "verify": "verifying",
    "roll": "rolling",
    "play": "rehearsing",
}


def _show_version(asked: bool) -> None:
    if asked:
        print(f"rollkeeper {__version__}")
        raise typer.Exit


def _rollkeeper(
    config: Annotated[Path | None, typer.Option(help="The configuration file.")] = None,
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """The dice and rules bot for play-by-post games on forums."""
    if config:
        os.environ["ROLLKEEPER_CONFIG"] = str(config)


def build(names: list[str]) -> typer.Typer:
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, callback=_rollkeeper)
    for name in names:
        command = getattr(importlib.import_module(f"rollkeeper.cli.{COMMANDS[name]}"), name)
        # So that `roll -1d6` is dice, not an option.
        app.command(name, context_settings={"ignore_unknown_options": name == "roll"})(command)
    return app


def run(arguments: list[str]) -> int:
    asked = arguments[:1] if arguments and arguments[0] in COMMANDS else list(COMMANDS)
    try:
        return int(build(asked)(arguments or ["--help"], prog_name="rollkeeper", standalone_mode=False) or 0)
    except typer.Abort:
        return _complain("Stopped before every question was answered. Each one has a flag: see --help.", 2)
    except typer.TyperException as error:
        return _complain(f"{error.format_message()} See --help.", 2)
    except RollkeeperError as error:
        return _complain(str(error), 2 if isinstance(error, BadInput) else 1)
    except OSError as error:
        return _complain(f"{error.filename}: {error.strerror}." if error.filename else str(error), 1)


def _complain(message: str, code: int) -> int:
    print(printable(" ".join(message.splitlines())), file=sys.stderr)
    return code


def main() -> None:
    sys.exit(run(sys.argv[1:]))
