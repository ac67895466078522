"""Reaching a board from a pasted link."""

import re
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import click
import platformdirs

from rollkeeper.clock import Clock
from rollkeeper.dice.text import folded
from rollkeeper.errors import BadInput
from rollkeeper.forums.account import Account
from rollkeeper.forums.driver import Driver
from rollkeeper.forums.errors import Missing
from rollkeeper.forums.links import Link, exposes_password, number
from rollkeeper.forums.pages import ThreadPage
from rollkeeper.game import Tags
from rollkeeper.settings.loading import APP, load_settings, settings_path
from rollkeeper.worker.connecting import connect, connect_as_visitor


@asynccontextmanager
async def visit(link: Link, config: Path | None, username: str | None = None) -> AsyncIterator[tuple[Driver, Tags]]:
    """As `username`; else as the bot, if the board is configured; else as a guest."""
    path = settings_path(config)
    settings = load_settings(path) if path.exists() or config else None
    folder = settings.database.parent if settings else platformdirs.user_cache_path(APP)
    name = settings.board_at(link.root) if settings else None
    with tempfile.TemporaryDirectory() as scratch:
        if username:
            if exposes_password(link.root):
                raise BadInput("Plain http would send your password unencrypted. Use the board's https address.")
            password = click.prompt(f"Password of {username}", hide_input=True, err=True)
            account = Account(username, lambda: password, Path(scratch, "login"))
            driver = connect_as_visitor(link.profile, link.root, folder, Clock(), account)
        elif settings and name:
            driver = connect(settings, name, Clock())
        else:
            driver = connect_as_visitor(link.profile, link.root, folder, Clock())
        async with driver:
            yield driver, settings.boards[name].known_tags if settings and name else Tags()


async def linked_page(driver: Driver, link: Link) -> ThreadPage:
    """The page that the link shows."""
    if link.post:
        try:
            return await driver.page_with(link.post)
        except Missing:
            if link.thread is None:
                raise
    assert link.thread
    return await driver.page_at(link.thread, number(link.profile.links.offset, link.url) or 0)


async def thread_starter(driver: Driver, page: ThreadPage) -> str:
    return (page if page.offset == 0 else await driver.thread_page(page.thread, 0)).posts[0].author


def short_name(words: str, taken: list[str], otherwise: str) -> str:
    """A name for the configuration, such as the-sunken-vault."""
    stem = "-".join(filter(None, map(folded, re.split(r"[\s.:/-]+", words))))[:40].strip("-") or otherwise
    return next(name for name in [stem, *(f"{stem}-{n}" for n in range(2, len(taken) + 3))] if name not in taken)
