"""Finishes letters that were set aside, beside the polling and never in its way."""

import asyncio
import logging

from rollkeeper.odds.reckoning import reckon
from rollkeeper.replies import Letter
from rollkeeper.worker.answering import post_letter
from rollkeeper.worker.seat import Seat

log = logging.getLogger(__name__)

_MOMENT_SECONDS = 2


class Finisher:
    def __init__(self, seat: Seat) -> None:
        self._seat = seat
        self._task: asyncio.Task[None] | None = None

    @property
    def is_busy(self) -> bool:
        return self._task is not None and not self._task.done()

    def start(self) -> bool:
        """Returns whether there was new work."""
        if self.is_busy or not self._seat.store.outbox.unfinished(self._seat.id):
            return False
        self._task = asyncio.ensure_future(self._finish_all())
        return True

    async def wait(self) -> None:
        self.start()
        if self._task:
            await self._task

    async def keep_order(self) -> None:
        """Give a moment to an answer that has results as well as odds, since later ones follow from those."""
        first = self._seat.store.outbox.unfinished(self._seat.id)
        if self._task and first and any(Letter.loads(first.letter).blocks):
            await asyncio.wait([self._task], timeout=_MOMENT_SECONDS)

    def stop(self) -> None:
        """What is unfinished stays stored."""
        if self._task:
            self._task.cancel()

    async def _finish_all(self) -> None:
        seat, after = self._seat, 0
        while waiting := seat.store.outbox.unfinished(seat.id, after):
            after, game = waiting.id, seat.settings.games.get(waiting.game)
            try:
                letter = Letter.loads(waiting.letter)
                if letter.blanks:
                    letter = seat.scribe(game).completed(letter, await asyncio.to_thread(reckon, letter.questions))
                with seat.store.transaction():
                    if post_letter(seat, game, waiting.destination, letter, waiting.turn):
                        seat.store.outbox.finish(waiting)
            except Exception:
                log.exception("%s: could not finish an answer. I will try again.", seat.name)
