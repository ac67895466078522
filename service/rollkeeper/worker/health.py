"""How each board and thread is faring, from the database alone."""

from dataclasses import dataclass, field

from rollkeeper.forums.links import board_identity
from rollkeeper.settings.loading import Settings
from rollkeeper.store import Store
from rollkeeper.store.outbox import Destination


@dataclass
class ThreadHealth:
    """`behind` means that it has posts yet to be read; the counts are of answers."""

    board: str
    game: str | None
    thread: int
    url: str
    title: str = ""
    last_poll: float | None = None
    behind: bool = True
    waiting: int = 0
    held: int = 0
    uncertain: int = 0
    error: str | None = None


@dataclass
class Health:
    threads: list[ThreadHealth] = field(default_factory=list)
    gms: dict[str, dict[str, str | None]] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)


def health(settings: Settings, store: Store) -> Health:
    found = Health(problems=list(settings.problems))
    for name in settings.boards:
        _add_board(found, settings, store, name)
    return found


def _add_board(found: Health, settings: Settings, store: Store, name: str) -> None:
    configured, games = settings.boards[name], settings.games_by_thread(name)
    board = store.boards.find(board_identity(configured.url), name, games)
    threads = store.threads.of(board.id) if board else {}
    queues = {queue.destination: queue for queue in store.outbox.queues(board.id)} if board else {}
    if board and board.error:
        found.problems.append(f"{name}: {board.error}")
    for game in settings.games_on(name):
        pinned = store.boards.gms(board.id, game.name) if board else {}
        found.gms[game.name] = {gm: pinned.get(gm.casefold()) for gm in game.gms}
        reachable = game.backstage or (configured.profile.forms.message and any(found.gms[game.name].values()))
        if board and not reachable and (secrets := store.outbox.awaiting_a_gm(board.id, game.name)):
            until = "a GM has posted in its thread" if configured.profile.forms.message else "it has a backstage thread"
            found.problems.append(f"{game.name}: {secrets} secret result(s) wait until {until}.")
    for destination, messages in queues.items():
        if destination.member and messages.error:
            found.problems.append(f"{name}, messages to member {destination.member}: {messages.error}")
    # An unwatched thread is listed for as long as answers wait for it.
    for thread_id in dict.fromkeys([*games, *(each.thread for each in queues if each.thread)]):
        url = configured.url + configured.profile.addresses.thread_link.format(thread=thread_id)
        row = ThreadHealth(name, games[thread_id].name if thread_id in games else None, thread_id, url)
        if board and (thread := threads.get(thread_id)):
            row.title, row.behind, row.error = thread.title, bool(thread.moved), thread.error
            row.last_poll = thread.read_at if thread.error else max(board.polled_at or 0, thread.read_at or 0) or None
        if queue := queues.get(Destination(thread_id)):
            row.waiting, row.held, row.uncertain = queue.waiting, queue.held, queue.uncertain
            row.error = row.error or queue.error
        if row.error:
            found.problems.append(f"{name}, thread {thread_id}: {row.error}")
        row.error = row.error or (board.error if board else None)
        found.threads.append(row)
