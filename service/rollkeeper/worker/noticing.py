"""Learns from a board's index which threads moved."""

from rollkeeper.forums.pages import Listed
from rollkeeper.store.threads import Thread
from rollkeeper.worker.seat import Seat

MAX_INDEX_PAGES = 10


async def notice(seat: Seat, section: int, threads: list[Thread]) -> dict[int, int]:
    """Flag the section's threads that moved. Returns the last post of each thread that the index showed."""
    store = seat.store
    newest = store.boards.newest_post(seat.id, section)
    rows, caught_up = await _recent_rows(seat, section, newest, {thread.id for thread in threads})
    changed = {}
    for thread in threads:
        # The count of replies is what shows a deletion, or a post approved late.
        stamp = f"{row.last_post}/{row.replies}" if (row := rows.get(thread.id)) else None
        if stamp != thread.stamp if stamp else not caught_up:
            changed[thread.id] = stamp
    latest = max(row.last_post for row in rows.values())
    if changed or latest != newest:
        with store.transaction():
            for thread_id, stamp in changed.items():
                store.threads.update(seat.id, thread_id, moved=True, stamp=stamp)
            store.boards.set_newest_post(seat.id, section, latest)
    return {row.thread: row.last_post for row in rows.values()}


async def _recent_rows(
    seat: Seat, section: int, newest: int | None, wanted: set[int]
) -> tuple[dict[int, Listed], bool]:
    """Page through the list as far as its first old entry. False if that was never reached."""
    rows: dict[int, Listed] = {}
    offset = 0
    for _ in range(MAX_INDEX_PAGES):
        listing = await seat.driver.listing(section, offset)
        # A thread bumped in mid-walk jumps to the first page, and is met there at the next poll.
        rows = {row.thread: row for row in listing.rows} | rows
        oldest = listing.rows[-1]
        reached_old = newest is None or (oldest.last_post <= newest and not oldest.pinned)
        if reached_old or listing.next_offset is None or wanted <= rows.keys():
            return rows, newest is not None
        offset = listing.next_offset
    return rows, False
