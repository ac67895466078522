"""Finds out what became of replies that may or may not have been posted."""

import logging

from rollkeeper.dice.seals import markers_in
from rollkeeper.forums.errors import BoardError
from rollkeeper.store.outbox import Entry
from rollkeeper.worker.delivering import back_off
from rollkeeper.worker.resolving import note_own_post
from rollkeeper.worker.seat import Seat

log = logging.getLogger(__name__)


async def settle_doubts(seat: Seat) -> None:
    """An answer is sent again only if a whole search, begun after the grace period, did not find it."""
    outbox = seat.store.outbox
    for queue in outbox.queues(seat.id):
        if queue.doubted_at is None or not seat.is_due(queue.retry_at):
            continue
        outbox.doubt_all_sending(seat.id)
        doubted = outbox.entries(seat.id, queue.destination, "uncertain")
        grace_over = abs(seat.clock.now() - queue.doubted_at) >= seat.board.grace_seconds
        try:
            await (_look_in_sent(seat, doubted) if queue.destination.member else _look_in_thread(seat, doubted[0]))
        except BoardError as error:
            if missing := outbox.entries(seat.id, queue.destination, "uncertain"):
                back_off(seat, missing[0], str(error))
            continue
        with seat.store.transaction():
            if grace_over and (missing := outbox.entries(seat.id, queue.destination, "uncertain")):
                log.warning("%s: a reply never showed up, so it goes out again as a repeat", seat.name)
                outbox.update(missing, state="waiting", repeat=True, error=None)


async def _look_in_thread(seat: Seat, entry: Entry) -> None:
    """From where the thread stood at the time, wherever its cursor has gone since."""
    thread = seat.store.threads.get(seat.id, entry.thread or 0)
    async for page in seat.driver.pages.walk(thread.id, thread.position, entry.sent_after or 0):
        with seat.store.transaction():
            for post in page.posts:
                note_own_post(seat, post)


async def _look_in_sent(seat: Seat, doubted: list[Entry]) -> None:
    """A subject holds the first marker only, and all that is in doubt went in that one message."""
    if doubted[0].marker in markers_in(" ".join(await seat.driver.sent_subjects())):
        with seat.store.transaction():
            seat.store.outbox.found(seat.id, [entry.marker for entry in doubted], None)
