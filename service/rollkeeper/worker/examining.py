"""Tries all that the bot will need of a board, and posts nothing."""

from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Literal

from rollkeeper.clock import Clock
from rollkeeper.dice.text import listed
from rollkeeper.forums import errors
from rollkeeper.forums.driver import Driver
from rollkeeper.game import Tags
from rollkeeper.settings.loading import Game, Settings
from rollkeeper.worker.connecting import connect, connect_as_visitor
from rollkeeper.worker.polling import BOARD_WIDE

State = Literal["ok", "problem", "unknown"]
Outcome = tuple[State, str]

_CURES: dict[type[errors.BoardError], str] = {
    errors.Captcha: "Ask the board's admin to exempt the bot's account from it.",
    errors.Blocked: "Ask the board's admin to let this machine's address through.",
    errors.LoginRefused: "Check the name and password in a browser.",
    errors.Locked: "Ask a moderator to unlock it.",
    errors.Missing: "Check the link, and ask the board's admin to let the bot's account see it.",
    errors.Forbidden: "Ask the board's admin to give the bot's account this right.",
    errors.UnknownPage: "Choose the board's default style for the bot's account, or write a profile.",
    errors.Elsewhere: "If you trust that address, put it in the board's url.",
}


@dataclass(frozen=True)
class Finding:
    board: str
    check: str
    state: State
    detail: str


async def examine(settings: Settings, name: str) -> AsyncIterator[Finding]:
    """It stops at trouble that every later check would meet too."""
    async with connect(settings, name, Clock()) as driver:
        examiner = _Examiner(settings, name, driver)
        for check, attempt in examiner.checks():
            try:
                yield Finding(name, check, *await attempt())
            except errors.BoardError as error:
                cure = next((cure for kind, cure in _CURES.items() if isinstance(error, kind)), "")
                yield Finding(name, check, "problem", f"{error} {cure}".strip())
                if check == "login" or (isinstance(error, BOARD_WIDE) and not isinstance(error, errors.Captcha)):
                    return


class _Examiner:
    def __init__(self, settings: Settings, name: str, driver: Driver) -> None:
        self._settings = settings
        self._name = name
        self._board = settings.boards[name]
        self._games = settings.games_by_thread(name)
        self._driver = driver
        self._members: dict[str, str] = {}
        self._open_thread: int | None = None

    def checks(self) -> list[tuple[str, Callable[[], Awaitable[Outcome]]]]:
        checks: list[tuple[str, Callable[[], Awaitable[Outcome]]]] = [("login", self._login)]
        for thread, game in self._games.items():
            checks.append((f"thread {thread}", partial(self._thread, thread)))
            if thread == game.backstage:
                checks.append((f"backstage of {game.name}", partial(self._backstage, thread)))
        for game in self._settings.games_on(self._name):
            if game.backstage is None:
                checks.append((f"messages for {game.name}", partial(self._messages, game)))
        return [*checks, ("tags", self._tags)]

    async def _login(self) -> Outcome:
        await self._driver.stay_logged_in()
        return "ok", f"Logged in as {self._board.username}."

    async def _thread(self, thread: int) -> Outcome:
        last = await self._driver.pages.page(thread)
        first = await self._driver.pages.page(thread, 0)
        posts = first.posts + last.posts
        second = await self._driver.pages.after(first) if first.has_next else first
        is_long = first.first != last.first
        if last.has_next or (
            is_long and not (first.offset < second.offset <= last.offset and second.last > first.last)
        ):
            return (
                "problem",
                "Its pages do not follow one another. Check the profile's paging, page_links and page_number.",
            )
        if any(self._driver.has_own_name(each) and each.author_id and not self._driver.is_own(each) for each in posts):
            return "problem", "The bot does not know its own posts. Check the profile's author_id and own_id."
        self._members |= {each.author.casefold(): each.author_id for each in posts if each.author_id}
        draft = await self._driver.draft_reply(thread)
        if "{text}" not in map(draft.form.fields.get, draft.inputs):
            return "problem", "The reply form has no box by the name that the profile's forms.reply.fields gives."
        self._open_thread = thread
        if draft.is_held or any(each.held and self._driver.is_own(each) for each in last.posts):
            return "problem", "The bot's posts wait for a moderator. Ask the board's admin to let them through."
        return "ok", f"The bot can read “{last.title}” and reply."

    async def _backstage(self, thread: int) -> Outcome:
        board, folder = self._board, self._settings.database.parent
        async with connect_as_visitor(board.profile, board.url, folder, Clock()) as guest:
            try:
                await guest.pages.page(thread)
            except (errors.LoggedOut, errors.Forbidden, errors.Missing):
                return "ok", "Guests cannot read it. I cannot tell which members can."
        return (
            "problem",
            "Guests can read its secrets. Ask the board's admin for a section that only the GMs and the bot see.",
        )

    async def _messages(self, game: Game) -> Outcome:
        if self._board.profile.forms.message is None:
            return "problem", "This forum has no private messages, so secret results need a backstage thread."
        gms = {name: member for name in game.gms if (member := self._members.get(name.casefold()))}
        if not gms:
            return "unknown", "I found no post by a GM on a thread's first or last page, so I do not know whom to try."
        for member in gms.values():
            await self._driver.draft_message(member)
        return "ok", f"The board gives the bot a form to write to {listed(gms)}."

    async def _tags(self) -> Outcome:
        if self._open_thread is None:
            return "unknown", "I need a thread that takes replies to try them in."
        tags: Tags = self._board.known_tags
        typed = {name: (f"[{name}]1d6[/{name}]", f"[{name}=a]1d6[/{name}]") for name in tags.names}
        shown = await self._driver.preview(self._open_thread, "\n".join(map(" ".join, typed.values())))
        if shown is None:
            return "unknown", "The board showed no preview to try them in."
        if taken := [f"[{name}]" for name, forms in typed.items() if not all(each in shown for each in forms)]:
            return "problem", f"The board has its own {listed(taken)}. Give the bot other names in the board's `tags`."
        return "ok", "The board leaves the bot's tags as they are typed."
