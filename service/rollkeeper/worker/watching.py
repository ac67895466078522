"""Where a thread's watch begins and ends."""

from rollkeeper.forums.threads import ThreadPage
from rollkeeper.store.outbox import Destination
from rollkeeper.worker.resolving import pass_over, pin_gms
from rollkeeper.worker.seat import Seat


def begin_watch(seat: Seat, page: ThreadPage, from_post: int | None = None) -> bool:
    """Answer what follows this page, or else all from `from_post` on. Returns whether a greeting is due."""
    store, game = seat.store, seat.games[page.thread]
    with store.transaction():
        thread = store.threads.get(seat.id, page.thread)
        if thread.watched and from_post is None:
            return False
        if from_post is None:
            cursor = max(post.id for post in page.posts)
            position, size = page.offset + len(page.posts) - 1, page.offset + len(page.posts)
        else:
            cursor, position, size = from_post - 1, page.offset, None
        now = seat.clock.now()
        store.threads.update(
            seat.id,
            thread.id,
            watched=True,
            title=page.title,
            section=page.section,
            since=min(cursor, thread.since) if thread.watched else cursor,
            cursor=cursor,
            position=position,
            size=size,
            moved=True,
            active_at=now,
            swept_at=now,
            caught_up_at=now if from_post is None else 0,
            failures=0,
            retry_at=0,
            error=None,
        )
        pin_gms(seat, game, page.posts)
        if from_post is None and seat.board.profile.limits.merge_seconds:
            pass_over(seat, thread, page.posts[-1])
        if not thread.watched:
            tip = store.chains.start(seat.id, thread.id)
            greeting = seat.scribe(game).greeting(game.name, game.ruleset.name, game.gms, tip)
            store.outbox.add(seat.id, Destination(thread.id), greeting.dumps())
        return not thread.watched


def end_stale_watches(seat: Seat) -> None:
    """A thread that left the configuration starts from that day if it ever comes back."""
    with seat.store.transaction():
        if not seat.settings.is_current:
            return  # `watch` may have added a thread since; the reload that follows comes here again
        for thread in seat.store.threads.of(seat.id).values():
            if thread.watched and thread.id not in seat.games:
                seat.store.threads.update(seat.id, thread.id, watched=False)
