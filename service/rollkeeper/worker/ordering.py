"""A GM's orders from the shell."""

from rollkeeper.errors import BadInput
from rollkeeper.game import Command
from rollkeeper.game.records import ledger_lines
from rollkeeper.game.reports import Refused
from rollkeeper.replies import Addressee, Letter
from rollkeeper.settings.loading import Game
from rollkeeper.worker.answering import Answering, open_thread
from rollkeeper.worker.seat import Seat


def give_orders(seat: Seat, game: Game, text: str, backstage: bool) -> Letter:
    """All of them hold or none. Returns the whole answer, hidden numbers too; its letters wait in the outbox."""
    with seat.store.transaction():
        thread = game.backstage if backstage else open_thread(seat, game)
        if thread is None:
            raise BadInput(f"{game.name} has no {'backstage' if backstage else 'open'} thread.")
        if not (stored := seat.store.threads.get(seat.id, thread)).watched or stored.restored:
            raise BadInput(f"The bot has yet to read {game.name}'s thread. Start it with `rollkeeper run`.")
        answering, to = Answering(seat, thread, "GM", None, None), Addressee("GM", 0, origin="the shell")
        reading = seat.tags.find(text) or [Command("gm", None, text)]
        if any(each.tag != "gm" for each in reading):
            raise BadInput("Give only orders, with no other tags.")
        reports, _ = answering.table.read(reading, None, answering.dice, answering.poster, answering.secret_dice)
        for report in reports:
            if isinstance(report, Refused):
                raise BadInput(f"{report.explanation} Example: {report.example.text}")
        if any(line.number for report in reports for line in ledger_lines(report)):
            answering.send(reports, to)
            seat.store.waits.note_a_person(game.name)
        return seat.scribe(game).answer(to, reports, None, "none")
