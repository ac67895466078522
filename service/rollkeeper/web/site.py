"""A static site for the players. It is made only from what the thread has shown them."""

from itertools import islice
from pathlib import Path
from typing import Any

from rollkeeper.exports.tables import cast_of
from rollkeeper.files import read_text, write_text
from rollkeeper.forums.links import board_identity
from rollkeeper.game.sheets import view_of
from rollkeeper.replies import Letter
from rollkeeper.settings.loading import Game, Settings
from rollkeeper.store import Store
from rollkeeper.web.pages import FOLDER, render
from rollkeeper.web.plots import fairness
from rollkeeper.web.rules import manual

_LOG_PAGE = 200
_PUBLIC = 0o644


def write_site(settings: Settings, store: Store, game: Game, folder: Path, now: float) -> list[Path]:
    written = []

    def write(name: str, template: str, **context: Any) -> None:
        written.append(folder / name)
        shared = {"game": game, "here": template, "static": True, "now": now, "note": None}
        write_text(written[-1], render(template, **shared, **context), _PUBLIC)

    folder.mkdir(parents=True, exist_ok=True)
    sheets = [each for each in cast_of(store, game).players() if not (each.character.hidden or each.character.unseen)]
    write("index.html", "party", sheets=list(map(view_of, sheets)))
    write("dice.html", "dice", players=fairness(store, game.name, secrets=False))
    write("rules.html", "rules", **manual(settings, game))
    configured = settings.boards[game.board]
    board = store.boards.find(board_identity(configured.url), game.board, game.threads)
    private = {each.id for each in store.threads.of(board.id).values() if each.ever_backstage} if board else set()
    threads = [each for each in game.threads if each != game.backstage and each not in private]
    letters = store.outbox.sent_to(board.id, threads) if board else iter(())
    page, entries = 1, list(islice(letters, _LOG_PAGE))
    while entries or page == 1:
        older = list(islice(letters, _LOG_PAGE))
        replies = [(at, Letter.loads(letter).text(configured.profile.dialect)) for at, letter in entries]
        write("log.html" if page == 1 else f"log-{page}.html", "log", replies=replies, page=page, has_older=bool(older))
        page, entries = page + 1, older
    write_text(folder / "console.css", read_text(FOLDER / "console.css"), _PUBLIC)
    return [*written, folder / "console.css"]
