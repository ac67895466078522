"""Takes threads into the configuration and out of it, for the CLI and the console."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from rollkeeper.clock import Clock
from rollkeeper.dice.text import folded
from rollkeeper.errors import BadInput
from rollkeeper.forums.driver import Driver
from rollkeeper.forums.errors import Missing
from rollkeeper.forums.links import Link, number, read_link
from rollkeeper.forums.threads import ThreadPage
from rollkeeper.rules import DEFAULT_RULESET
from rollkeeper.rules.loading import bundled_names
from rollkeeper.settings.editing import Editor
from rollkeeper.settings.loading import Settings
from rollkeeper.settings.model import thread_id
from rollkeeper.store import Store
from rollkeeper.worker.connecting import connect
from rollkeeper.worker.instance import AlreadyRunning, sole_instance
from rollkeeper.worker.seat import Seat
from rollkeeper.worker.watching import begin_watch, end_stale_watches


async def watch_threads(
    editor: Editor,
    urls: list[str],
    game: str | None,
    ruleset: str | None,
    gms: list[str],
    backstage: bool,
    start: str | None,
) -> list[dict[str, Any]]:
    """With `backstage`, the last is the GM-only thread. `start` is for the first."""
    links = list(map(editor.settings.read_link, urls))
    name = _board_of(editor.settings, links[0])
    if _board_of(editor.settings, links[-1]) != name:
        raise BadInput("A game's threads must be on one board.")
    async with connect(editor.settings, name, Clock()) as driver:
        pages = [await linked_page(driver, link) for link in links]
        chosen = game or _usual_game(editor.settings, name, pages[0], bool(ruleset or gms))
        if not gms and chosen not in editor.settings.games:
            gms = [await thread_starter(driver, pages[0])]
        for page in pages:
            url = driver.thread_link(page.thread)
            place_thread(editor, name, chosen, url, ruleset, gms, backstage and page is pages[-1])
        return [
            await start_watching(editor, name, driver, page.thread, start if page is pages[0] else None)
            for page in pages
        ]


async def unwatch_thread(editor: Editor, url: str) -> tuple[int, str]:
    """Returns the thread, and the game that it was in."""
    link = editor.settings.read_link(url)
    name = _board_of(editor.settings, link)
    async with connect(editor.settings, name, Clock()) as driver:
        thread = link.thread or (await linked_page(driver, link)).thread
        game = editor.settings.games_by_thread(name).get(thread)
        if game is None:
            raise BadInput(f"Thread {thread} is not watched.")
        editor.remove_thread(game.name, thread)
        settings = editor.save()
        # A running service does this itself, once it has seen the new configuration.
        with (
            suppress(AlreadyRunning),
            sole_instance(settings.database, patience=0),
            Store.open(settings.database) as store,
        ):
            end_stale_watches(Seat(settings, name, store, driver, Clock()))
        return thread, game.name


async def linked_page(driver: Driver, link: Link) -> ThreadPage:
    """The page that the link shows."""
    if link.post:
        try:
            return await driver.pages.holding(link.post, link.thread)
        except Missing:
            if link.thread is None:
                raise
    assert link.thread
    return await driver.pages.at(link.thread, number(link.profile.links.page, link.url) or 0)


async def thread_starter(driver: Driver, page: ThreadPage) -> str:
    return (page if page.offset == 0 else await driver.pages.page(page.thread, 0)).posts[0].author


def short_name(words: str, taken: list[str], otherwise: str) -> str:
    """A name for the configuration, such as the-sunken-vault."""
    stem = "-".join(filter(None, map(folded, re.split(r"[\s.:/-]+", words))))[:40].strip("-") or otherwise
    return next(name for name in [stem, *(f"{stem}-{n}" for n in range(2, len(taken) + 3))] if name not in taken)


def place_thread(
    editor: Editor, board: str, game: str, url: str, ruleset: str | None, gms: list[str], backstage: bool
) -> None:
    """Put a thread in a game, which is made if need be. GMs are added to those that it has."""
    settings = editor.settings
    thread = thread_id(url, settings.boards[board])
    existing, owner = settings.games.get(game), settings.games_by_thread(board).get(thread)
    if existing and existing.board != board:
        raise BadInput(f"The game {game} is on another board. Choose a different --game.")
    if owner and owner is not existing:
        raise BadInput(f"Thread {thread} is already in the game {owner.name}. Unwatch it first.")
    values: dict[str, Any] = {} if existing else {"board": board, "ruleset": DEFAULT_RULESET}
    if ruleset:
        bundled = ruleset.lower() in bundled_names()
        values["ruleset"] = (
            ruleset.lower() if bundled else str(Path(ruleset).absolute()) if Path(ruleset).exists() else ruleset
        )
    if gms:
        values["gms"] = list(dict.fromkeys([*(existing.gms if existing else []), *gms]))
    editor.set_game(game, values)
    if backstage:
        editor.remove_thread(game, thread)
        editor.set_game(game, {"backstage": url})
    elif not owner:
        editor.add_thread(game, url)


async def start_watching(editor: Editor, board: str, driver: Driver, thread: int, start: str | None) -> dict[str, Any]:
    """Save the configuration, and mark where answers begin."""
    page, from_post = await _starting_page(driver, thread, start)
    settings = editor.save()
    with Store.open(settings.database) as store:
        seat = Seat(settings, board, store, driver, Clock())
        new = begin_watch(seat, page, from_post)
    game = seat.games[thread]
    return {
        "board": board,
        "game": game.name,
        "gms": game.gms,
        "thread": str(thread),
        "title": page.title,
        "from": from_post,
        "new": new,
    }


async def _starting_page(driver: Driver, thread: int, start: str | None) -> tuple[ThreadPage, int | None]:
    if start is None:
        return await driver.pages.page(thread), None
    start = start.strip().lower().removeprefix("#").removeprefix("p")
    if start in ("start", "beginning", "first", "0"):
        post = None
    elif start.isdecimal():
        post = int(start)
    elif "/" not in start or (post := read_link(start, [driver.profile]).post) is None:
        raise BadInput("--from takes a post's link or number, or “start”.")
    page = await (driver.pages.holding(post, thread) if post else driver.pages.page(thread, 0))
    if page.thread != thread:
        raise BadInput(f"Post {post} is not in thread {thread}.")
    return page, post or page.first


def _board_of(settings: Settings, link: Link) -> str:
    name = settings.board_at(link.root)
    if name is None:
        raise BadInput(f"The bot has no login on {link.root}. Give it one with `rollkeeper init`.")
    return name


def _usual_game(settings: Settings, board: str, page: ThreadPage, changes_game: bool) -> str:
    """The thread's own game, or the board's only one, which --ruleset and --gm must not change unasked."""
    games = [game.name for game in settings.games_on(board)]
    if owner := settings.games_by_thread(board).get(page.thread):
        return owner.name
    if changes_game or not games:
        return short_name(page.title, list(settings.games), "game")
    if len(games) > 1:
        raise BadInput(f"Say which game this is with --game: {', '.join(games)}, or a new name.")
    return games[0]
