"""Runs each game's deadline, once the bot knows all that has been posted."""

import logging
import sqlite3

from rollkeeper.game.absence import deadline
from rollkeeper.game.pacing import Wait, keep_pace
from rollkeeper.replies import Addressee
from rollkeeper.settings.loading import Game
from rollkeeper.store.outbox import Queue
from rollkeeper.worker.answering import Answering, open_thread, tell_gms
from rollkeeper.worker.polling import Poller
from rollkeeper.worker.seat import Seat
from rollkeeper.worker.timing import TookTooLong, time_limit

log = logging.getLogger(__name__)


class Pacer:
    def __init__(self, seat: Seat, poller: Poller) -> None:
        self._seat = seat
        self._poller = poller
        self._offset = seat.clock.offset()

    async def pace(self) -> None:
        """Call it straight after a poll."""
        seat, clock = self._seat, self._seat.clock
        names = seat.store.ledger.games_with_a_deadline(game.name for game in seat.settings.games_on(seat.name))
        if clock.was_set(self._offset):
            self._shift(names, clock.offset() - self._offset)
        self._offset = clock.offset()
        for game in (seat.settings.games[each] for each in names):
            # A list can be stale, and shows no edit, so a turn is played only on the strength of the round's pages.
            if not self._step(game, reread=False):
                await self._poller.catch_up(game)
                if not clock.was_set(self._offset):
                    self._step(game, reread=True)

    def _step(self, game: Game, reread: bool) -> bool:
        try:
            with self._seat.store.transaction(), time_limit():
                return _pace(self._seat, game, reread)
        except sqlite3.OperationalError:
            raise
        except (Exception, TookTooLong):
            log.exception("%s: could not keep the deadline", game.name)
        return True

    def _shift(self, games: list[str], seconds: float) -> None:
        """Setting the clock neither gives time nor takes it."""
        waits = self._seat.store.waits
        with self._seat.store.transaction():
            for name in games:
                wait = Wait(**waits.get(name))
                waits.save(name, vars(wait) | {"since": {each: at + seconds for each, at in wait.since.items()}})


def _pace(seat: Seat, game: Game, reread: bool) -> bool:
    """False if someone's time is up, and the round must first be read again."""
    store, stage, now = seat.store, open_thread(seat, game), seat.clock.now()
    threads = [store.threads.get(seat.id, each) for each in game.threads]
    if stage is None or game.paused or any(not each.watched or each.moved or each.restored for each in threads):
        return True
    wait, seconds = Wait(**store.waits.get(game.name)), deadline(store.ledger.state(game.name))
    undelivered = _undelivered(seat, game)
    if any(each.error or each.held for each in undelivered):
        wait.leave_time(wait.since, now, seconds)
    overdue = any(each in wait.told and since + seconds <= now for each, since in wait.since.items())
    if overdue and not reread and not undelivered and wait.alone_in in (None, wait.round):
        for thread in threads:
            position = min(thread.position, wait.places.get(str(thread.id), thread.position))
            store.threads.update(seat.id, thread.id, moved=True, position=position)
        return False
    answering, before = Answering(seat, stage, "Rollkeeper", None, None), wait.round
    poster = answering.poster._replace(is_gm=False, from_shell=False)
    with answering.table.scene(poster, answering.dice, answering.secret_dice) as scene:
        paced = keep_pace(scene, wait, not undelivered)
    if wait.round != before:
        wait.places = {str(each.id): each.position for each in threads}
    if paced.reports:
        answering.send(paced.reports, Addressee("Rollkeeper", 0, origin="the deadline"))
    if paced.for_gms:
        tell_gms(seat, game, game.name, paced.for_gms)
    if vars(wait) != store.waits.get(game.name):
        store.waits.save(game.name, vars(wait))
    return True


def _undelivered(seat: Seat, game: Game) -> list[Queue]:
    """A held reply counts until a later one is seen, since the moderator may have turned it down."""
    outbox = seat.store.outbox
    return [
        queue
        for queue in outbox.queues(seat.id)
        if (thread := queue.destination.thread) in game.threads
        and (queue.waiting or queue.uncertain or not outbox.has_sent_since_held(seat.id, thread))
    ]
