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
    settings: Settings, name: str, clock: Clock, password: Callable[[], str] | None = None, keep_cookies: bool = True
) -> Driver:
    board, folder = settings.boards[name], settings.database.parent
    file = folder / "sessions" / f"{board_identity(board.url).replace('/', '_').replace(':', '_')}.json"
    account = Account(board.username, password or (lambda: settings.password(name)), file, keep_cookies)
    per_minute = board.requests_per_minute or board.profile.limits.requests_per_minute
    return Driver(board.profile, _web(board.url, folder, per_minute, clock), account, clock)


def connect_as_visitor(
    profile: Profile, root: str, folder: Path, clock: Clock, account: Account | None = None
) -> Driver:
    return Driver(profile, _web(root, folder, profile.limits.requests_per_minute, clock), account, clock)


def _web(root: str, folder: Path, per_minute: float, clock: Clock) -> Web:
    return Web(root, Pace(folder / "requests", root, per_minute, clock), clock)
