"""Builds a driver, as the bot or as a visitor."""

from collections.abc import Callable
from pathlib import Path

from rollkeeper.clock import Clock
from rollkeeper.forums.account import Account
from rollkeeper.forums.driver import Driver
from rollkeeper.forums.links import board_identity
from rollkeeper.forums.pace import Pace
from rollkeeper.forums.profile import Profile
from rollkeeper.forums.web import Web
from rollkeeper.settings.loading import Settings


def connect(
    settings: Settings,
    name: str,
    clock: Clock,
    password: Callable[[], str] | None = None,
    keep_cookies: bool = True,
    profile: Profile | None = None,
) -> Driver:
    board, folder = settings.boards[name], settings.database.parent
    file = folder / "sessions" / f"{board_identity(board.url).replace('/', '_').replace(':', '_')}.json"
    account = Account(board.username, password or (lambda: settings.password(name)), file, keep_cookies)
    return connect_as_visitor(profile or board.profile, board.url, folder, clock, account, board.requests_per_minute)


def connect_as_visitor(
    profile: Profile, root: str, folder: Path, clock: Clock, account: Account | None = None, rate: float | None = None
) -> Driver:
    pace = Pace(folder / "requests", root, rate or profile.limits.requests_per_minute, profile.limits.burst, clock)
    return Driver(profile, Web(root, pace, clock), account, clock)
