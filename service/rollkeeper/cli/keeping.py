"""`backup`, `restore` and `export`."""

import time
from pathlib import Path

import click

from rollkeeper.cli import options
from rollkeeper.cli.output import say, say_json
from rollkeeper.errors import BadInput
from rollkeeper.exports import tables
from rollkeeper.settings.loading import load_settings
from rollkeeper.settings.place import settings_path
from rollkeeper.store import Store, backups
from rollkeeper.worker.instance import AlreadyRunning, sole_instance


@click.command()
@click.argument("file", type=options.PATH, required=False)
@options.config
@options.as_json
def backup(file: Path | None, config: Path | None, as_json: bool) -> None:
    """Copy the database, even while the bot runs. Keep the copy private: it can foretell the dice."""
    database = load_settings(settings_path(config), pause_broken=True).database
    if not database.exists():
        raise BadInput(f"There is no database at {database} yet.")
    usual = backups.named(database, "manual", time.time())
    target = usual if file is None else file / usual.name if file.is_dir() else file
    if target.resolve() == database.resolve() or (target.exists() and not Store.is_ours(target)):
        raise BadInput(f"{target} is in use for something else. Choose another name.")
    backups.back_up(database, target)
    say_json({"backup": str(target)}) if as_json else say(f"Wrote {target}.")


@click.command()
@click.argument("file", type=options.PATH)
@options.config
@options.as_json
def restore(file: Path, config: Path | None, as_json: bool) -> None:
    """Put a backup in the database's place. Stop the bot first."""
    database = load_settings(settings_path(config), pause_broken=True).database
    try:
        with sole_instance(database):
            kept = Store.restore(file, database, time.time())
    except AlreadyRunning:
        raise AlreadyRunning("The bot is running. Stop it first, as with `systemctl stop rollkeeper`.") from None
    if as_json:
        say_json({"restored": str(file), "replaced": kept and str(kept)})
        return
    say(f"Restored {file}." + (f" The database that it replaced is now {kept}." if kept else ""))
    say("Start the bot. It will skip the posts that it has answered since, and send the GMs those results.")


@click.command()
@click.argument("named_game", metavar="[GAME]", required=False)
@click.argument("folder", type=options.PATH, required=False)
@options.game
@click.option(
    "--to", type=options.PATH, metavar="FOLDER", help="Where to write. Default: a folder named after the game."
)
@click.option("--html", is_flag=True, help="Write a site for the players instead, with no secret in it.")
@options.config
@options.as_json
def export(
    named_game: str | None,
    folder: Path | None,
    game: str | None,
    to: Path | None,
    html: bool,
    config: Path | None,
    as_json: bool,
) -> None:
    """Write a game's sheets and ledger as JSON and CSV, secrets included."""
    settings = load_settings(settings_path(config), pause_broken=True)
    chosen = settings.game_named(named_game or game)
    folder = to or folder or Path(f"{chosen.name}-{'site' if html else 'export'}")
    with Store.open(settings.database) as store, store.snapshot():
        if html:
            from rollkeeper.web.site import write_site

            if any(folder.glob("ledger.*")):
                raise BadInput(f"{folder} holds an export with secrets in it. Choose another folder for the site.")
            if (folder / "index.html").exists() and not (folder / "console.css").exists():
                raise BadInput(f"{folder} holds another site, which this would overwrite. Choose another folder.")
            written = write_site(settings, store, chosen, folder, time.time())
        elif (folder / "index.html").exists():
            raise BadInput(f"{folder} holds a web site, and this export has secrets in it. Choose another folder.")
        else:
            written = tables.write_tables(store, chosen, folder)
    say_json({"files": list(map(str, written))}) if as_json else say(
        f"Wrote {len(written)} files in {folder.absolute()}."
    )
