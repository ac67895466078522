"""A GM's orders from the shell or the console."""

from typing import NamedTuple

from rollkeeper.dice import DiceSource, RandomDice
from rollkeeper.errors import BadInput
from rollkeeper.game import Command, Poster, Table, secrecy
from rollkeeper.game.commands import one_by_one
from rollkeeper.game.records import ledger_lines
from rollkeeper.game.reports import Refused, Report
from rollkeeper.replies import Addressee, Letter
from rollkeeper.settings.loading import Game
from rollkeeper.worker.answering import Answering, open_thread, table_of
from rollkeeper.worker.seat import Seat
from rollkeeper.worker.systemd import start_command


class Preview(NamedTuple):
    """What the players would read, and the whole answer where that says more. Both are BBCode."""

    public: str | None
    whole: str | None


def give_orders(seat: Seat, game: Game, text: str, backstage: bool, origin: str) -> tuple[Letter, bool]:
    """All of them hold or none. Returns the whole answer, hidden numbers too, and whether letters now wait."""
    with seat.store.transaction():
        answering, to = (
            Answering(seat, _thread_for(seat, game, backstage), "GM", None, None),
            Addressee("GM", 0, origin=origin),
        )
        reports = _read(seat, text, answering.table, answering.poster, answering.dice, answering.secret_dice)
        if posted := _changes_anything(reports):
            answering.send(reports, to)
            seat.store.waits.note_a_person(game.name)
        return seat.scribe(game).answer(to, reports, None, "none"), posted


def preview_orders(seat: Seat, game: Game, text: str, backstage: bool, origin: str) -> Preview:
    """It takes no link of a chain, so its dice foretell nothing."""
    with seat.store.snapshot():
        _thread_for(seat, game, backstage)
        poster, table = (
            Poster(None, "GM", 0, True, backstage, from_shell=True),
            table_of(seat.store, game, seat.clock.now()),
        )
        reports = _read(seat, text, table, poster, RandomDice(), RandomDice())
    players = secrecy.sort(reports, poster, game.backstage is not None).players if _changes_anything(reports) else []
    scribe, to = seat.scribe(game), Addressee("GM", 0, origin=origin)
    public, whole = (
        scribe.answer(to, each, None, "none").text(scribe.dialect) if each else None for each in (players, reports)
    )
    return Preview(public, whole if whole != public else None)


def _thread_for(seat: Seat, game: Game, backstage: bool) -> int:
    thread = game.backstage if backstage else open_thread(seat, game)
    if thread is None:
        raise BadInput(f"{game.name} has no {'backstage' if backstage else 'open'} thread.")
    if not (stored := seat.store.threads.get(seat.id, thread)).watched or stored.restored:
        raise BadInput(f"The bot has yet to read {game.name}'s thread. Start it with `{start_command()}`.")
    return thread


def _read(
    seat: Seat, text: str, table: Table, poster: Poster, dice: DiceSource, secret_dice: DiceSource
) -> list[Report]:
    reading = seat.tags.find(text) or [Command("gm", None, text)]
    if any(each.tag != "gm" for each in reading):
        raise BadInput("Give only orders, with no other tags.")
    reports, _ = table.read(reading, None, dice, poster, secret_dice)
    for report in reports:
        if isinstance(report, Refused):
            rest = " None of the orders took effect." * (len(one_by_one(reading)) > 1)
            raise BadInput(f"{report.explanation}{rest} Example: {report.example.text}")
    return reports


def _changes_anything(reports: list[Report]) -> bool:
    return any(line.number for report in reports for line in ledger_lines(report))
