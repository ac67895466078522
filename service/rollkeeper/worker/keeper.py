"""Keeps one board: takes its turns, and stops without cutting off a reply."""

import asyncio
import logging
import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import suppress

from rollkeeper.errors import BadInput, RollkeeperError
from rollkeeper.forums.errors import LoginRefused
from rollkeeper.worker.alerting import raise_alerts
from rollkeeper.worker.delivering import Courier
from rollkeeper.worker.doubts import settle_doubts
from rollkeeper.worker.finishing import Finisher
from rollkeeper.worker.pacing import Pacer
from rollkeeper.worker.polling import Poller
from rollkeeper.worker.seat import Seat, explained
from rollkeeper.worker.watching import end_stale_watches

log = logging.getLogger(__name__)

_ACTIVE_SECONDS = 3600
_IDLE_FACTOR = 4
_ODDS_SECONDS = 0.2
# More than the longest wait for a turn to make a request.
_STUCK_SECONDS = 90


class Keeper:
    """`troubles` are the service's own, by key. It may change them at any time."""

    def __init__(self, seat: Seat, once: bool = False, troubles: dict[str, str] | None = None) -> None:
        self.seat = seat
        self.poller = Poller(seat, reread_all=once)
        self.courier = Courier(seat)
        self.finisher = Finisher(seat)
        self._pacer = Pacer(seat, self.poller)
        self._troubles = {} if troubles is None else troubles
        self._turn_lock = asyncio.Lock()
        self._task: asyncio.Task[object] | None = None
        self._closed = False
        self._failures = 0
        self._problem: str | None = None
        self._retry_at = 0.0
        self._turned_at = seat.clock.steady()
        self._idle_turns = -1  # so that the first turn polls
        end_stale_watches(seat)
        with seat.store.transaction():
            seat.store.boards.end_back_offs(seat.id)

    @property
    def is_turning(self) -> bool:
        """A turn that only backs off counts, and so does each request of a long one."""
        seat = self.seat
        still = seat.clock.steady() - max(self._turned_at, seat.driver.asked_at)
        return still < seat.board.poll_seconds + seat.board.timeout_seconds + _STUCK_SECONDS

    async def turn(self) -> float | None:
        """Poll and deliver. Returns the seconds after which more could be delivered."""
        if not self._turn_lock.locked():
            self._turned_at = self.seat.clock.steady()
        return await self._guarded(self._turn) if self.seat.is_due(self._retry_at) else None

    async def deliver(self) -> float | None:
        return await self._guarded(self._deliver)

    async def run_once(self) -> None:
        """Read to the end and deliver all that can go, waiting out flood control."""
        wait = await self._guarded(lambda: self._poll_and_deliver(to_the_end=True))
        while wait is not None:
            await self.seat.clock.sleep(wait)
            wait = await self.deliver()

    async def close(self) -> None:
        self._closed = True
        async with self.courier.in_flight:
            if self._task:
                self._task.cancel()
        async with self._turn_lock:
            self.finisher.stop()
            await self.seat.driver.close()

    async def _turn(self) -> float | None:
        self._idle_turns = (self._idle_turns + 1) % _IDLE_FACTOR if self._is_idle() else 0
        return await (self._deliver() if self._idle_turns else self._poll_and_deliver())

    async def _poll_and_deliver(self, to_the_end: bool = False) -> float | None:
        seat = self.seat
        await self.poller.poll()
        if to_the_end:
            await self.poller.catch_up()
        await settle_doubts(seat)
        await self._pacer.pace()
        if not to_the_end:  # new answers do not wait for the search for edits
            await self._finish_and_deliver(to_the_end)
        await self.poller.look_back()
        if self._problem:
            log.info("%s: working again", seat.name)
        self._failures, self._problem = 0, None
        seat.store.boards.update(seat.id, polled_at=seat.clock.now(), error=None)
        raise_alerts(seat, self._troubles)
        wait = await self._finish_and_deliver(to_the_end)
        if to_the_end and wait is None:  # there is no next poll at which to start the players' time
            await self._pacer.pace()
            return await self._deliver()
        return wait

    async def _finish_and_deliver(self, to_the_end: bool) -> float | None:
        if to_the_end:
            await self.finisher.wait()
        elif self.finisher.start():
            await self.finisher.keep_order()
        return await self._deliver()

    async def _deliver(self) -> float | None:
        """While odds are being worked out it asks to be called again soon."""
        busy = self.finisher.is_busy
        wait = await self.courier.deliver()
        return _ODDS_SECONDS if wait is None and busy else wait

    def _is_idle(self) -> bool:
        seat = self.seat
        recent = seat.clock.now() - _ACTIVE_SECONDS
        lively = any(
            not each.watched or each.moved or each.restored or each.active_at > recent for each in self.poller.in_play()
        )
        return not lively and not any(queue.uncertain for queue in seat.store.outbox.queues(seat.id))

    async def _guarded(self, work: Callable[[], Awaitable[float | None]]) -> float | None:
        """No failure ends the service, or touches another board."""
        async with self._turn_lock:
            if self._closed:
                return None
            self._task = task = asyncio.ensure_future(work())
            try:
                return await task
            except asyncio.CancelledError:
                if not self._closed:
                    raise
            except Exception as error:
                self._failed(error)
            finally:
                self._task = None
        return None

    def _failed(self, error: Exception) -> None:
        seat = self.seat
        # A refused or absent password costs the board no request, so it is checked again at every turn.
        if not isinstance(error, LoginRefused | BadInput):
            self._failures += 1
            self._retry_at = seat.retry_at(self._failures)
        if (problem := explained(error)) != self._problem:
            expected = isinstance(error, RollkeeperError | sqlite3.OperationalError | OSError)
            log.warning("%s: %s", seat.name, problem, exc_info=None if expected else error)
        self._problem = problem
        with suppress(sqlite3.OperationalError):  # the database may be what failed
            seat.store.boards.update(seat.id, error=problem)
