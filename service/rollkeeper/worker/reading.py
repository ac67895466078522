"""Fetches a stretch of a thread, and finds out which known posts have left it."""

from contextlib import aclosing
from dataclasses import dataclass, field
from functools import cached_property

from rollkeeper.forums.errors import BoardError, Forbidden, Missing
from rollkeeper.forums.threads import Post, ThreadPage
from rollkeeper.store.threads import Thread
from rollkeeper.worker.retyping import digest, is_damaged, with_source
from rollkeeper.worker.seat import Seat

# Catching up goes this far at a time, so that memory stays flat and replies start to flow.
MAX_PAGES = 20

# Reading starts this many posts before the cursor, which finds most edits at no extra cost.
# A re-read starts twice as far back.
LOOK_BACK = 4
_NO_END = 2**62


@dataclass
class Stretch:
    """Consecutive pages. `complete` means that they reach the thread's end, and `thread` is as it was before.

    `departed` maps a known post that is no longer here to the thread that now holds it, or None.
    """

    thread: Thread
    pages: list[ThreadPage]
    complete: bool = False
    departed: dict[int, int | None] = field(default_factory=dict)

    @cached_property
    def posts(self) -> dict[int, tuple[int, Post]]:
        """Each post with its offset, by id. Ask only once all pages are in."""
        return {post.id: (at, post) for page in self.pages for at, post in enumerate(page.posts, page.offset)}


async def read_new(seat: Seat, thread: Thread, last_post: int | None) -> Stretch:
    stretch = Stretch(thread, [], complete=True)
    offset = max(0, thread.position - LOOK_BACK * (1 if thread.moved else 2))
    async with aclosing(seat.driver.pages.walk(thread.id, offset, thread.cursor, last_post)) as pages:
        async for page in pages:
            stretch.pages.append(page)
            if len(stretch.pages) == MAX_PAGES and page.has_next:
                stretch.complete = False
                break
    await _find_departed(seat, stretch, last_post)
    await _fetch_sources(seat, stretch)
    return stretch


async def read_old(seat: Seat, thread: Thread) -> Stretch:
    """The next page of a sweep, which works back from the thread's end."""
    offset = max(0, thread.position - 3 * LOOK_BACK) if thread.sweep_offset is None else thread.sweep_offset
    stretch = Stretch(thread, [page := await seat.driver.pages.page(thread.id, offset)])
    if page.has_next and not seat.driver.pages.overlaps:
        # Such pages do not overlap, so only two together show a post deleted from between them.
        stretch.pages.append(await seat.driver.pages.after(page))
    await _find_departed(seat, stretch, None)
    await _fetch_sources(seat, stretch)
    return stretch


async def _fetch_sources(seat: Seat, stretch: Stretch) -> None:
    """Only for a new or changed post in which the board destroyed part of a command."""
    for at, post in list(stretch.posts.values()):
        if is_damaged(post, seat.tags) and not seat.driver.is_own(post):
            known = seat.store.posts.get(seat.id, post.id)
            if known.digest != digest(post) if known else post.id > stretch.thread.since:
                stretch.posts[post.id] = at, await with_source(seat, post, stretch.thread.id)


async def _find_departed(seat: Seat, stretch: Stretch, last_post: int | None) -> None:
    pages = stretch.pages
    at_end = any(not page.has_next or page.last == last_post for page in pages)
    span = pages[0].first if pages[0].offset else 0, _NO_END if at_end else max(page.last for page in pages)
    for post in sorted(set(seat.store.posts.between(seat.id, stretch.thread.id, *span)) - stretch.posts.keys()):
        known = seat.store.posts.get(seat.id, post)
        if known and known.history.standing:
            await _confirm(seat, stretch, post)
        else:
            stretch.departed[post] = None


async def _confirm(seat: Seat, stretch: Stretch, post: int) -> None:
    """A deletion is announced, so the board must say so itself. Any other failure proves nothing."""
    try:
        page = await seat.driver.pages.holding(post, stretch.thread.id)
    except (Missing, Forbidden):
        stretch.departed[post] = None
    except BoardError:
        return
    else:
        if all(each.id != post or each.deleted for each in page.posts):
            # Held posts upset the board's paging, so absence from such a page means little.
            if not any(each.held for each in page.posts):
                stretch.departed[post] = None
        elif page.thread != stretch.thread.id:
            stretch.departed[post] = page.thread
