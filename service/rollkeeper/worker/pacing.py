"""Runs each game's deadline, once the bot knows all that has been posted."""

import logging
import sqlite3

from rollkeeper.game.absence import deadline
from rollkeeper.game.pacing import Wait, keep_pace
from rollkeeper.game.state import State
from rollkeeper.replies import Addressee
from rollkeeper.settings.loading import Game
from rollkeeper.worker.answering import Answering, open_thread, tell_gms
from rollkeeper.worker.seat import Seat
from rollkeeper.worker.timing import TookTooLong, time_limit

log = logging.getLogger(__name__)


def pace_games(seat: Seat, polled_from: float) -> None:
    """Call it straight after a poll that began at `polled_from`."""
    for name in seat.store.ledger.games_with_a_deadline(game.name for game in seat.settings.games_on(seat.name)):
        game = seat.settings.games[name]
        try:
            with seat.store.transaction(), time_limit():
                _pace(seat, game, polled_from)
        except sqlite3.OperationalError:
            raise
        except (Exception, TookTooLong):
            log.exception("%s: could not keep the deadline", name)


def _pace(seat: Seat, game: Game, polled_from: float) -> None:
    store, stage = seat.store, open_thread(seat, game)
    threads = [store.threads.get(seat.id, each) for each in game.threads]
    if stage is None or game.paused or any(not each.watched or each.moved or each.restored for each in threads):
        return
    wait, seconds = Wait(**store.waits.get(game.name)), deadline(State(store.ledger.records(game.name)))
    # A list can be stale, and shows no edit, so a turn is played only on the strength of the threads themselves.
    overdue = any(since + seconds <= seat.clock.now() for since in wait.since.values()) and wait.alone_in in (
        None,
        wait.round,
    )
    if overdue and any((each.read_at or 0) < polled_from for each in threads):
        for thread in threads:
            store.threads.update(seat.id, thread.id, moved=True)
        return
    undelivered = any(
        queue.destination.thread in game.threads and (queue.waiting or queue.uncertain)
        for queue in store.outbox.queues(seat.id)
    )
    answering = Answering(seat, stage, "Rollkeeper", None, None)
    with answering.table.scene(
        answering.poster._replace(is_gm=False, from_shell=False), answering.dice, answering.secret_dice
    ) as scene:
        paced = keep_pace(scene, wait, not undelivered)
    if paced.reports:
        answering.send(paced.reports, Addressee("Rollkeeper", 0, origin="the deadline"))
    if paced.for_gms:
        tell_gms(seat, game, game.name, paced.for_gms)
    if vars(wait) != store.waits.get(game.name):
        store.waits.save(game.name, vars(wait))
