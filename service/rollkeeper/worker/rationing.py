"""Each member's allowance of commands, so that a flood fills neither the thread nor the disk."""

from typing import Literal

from rollkeeper.store.members import Allowance
from rollkeeper.store.threads import Thread
from rollkeeper.worker.seat import Seat

_HOUR = 3600


def admit(seat: Seat, thread: Thread, member: str, commands: int) -> Literal["yes", "warn", "no"]:
    """Pages do not tell when a post was made, so a backlog is taken to be spread over the time that it covers."""
    now, before = seat.clock.now(), seat.store.members.allowance(seat.id, member)
    since = min(thread.caught_up_at, now)
    if before.whole_at <= since or before.whole_at > now + _HOUR:  # the second if the clock was set back
        before = Allowance(since)
    whole_at = before.whole_at + commands * _HOUR / seat.board.commands_per_hour
    admitted = whole_at <= now + _HOUR
    seat.store.members.save(
        seat.id, member, before._replace(whole_at=whole_at) if admitted else before._replace(warned=True)
    )
    return "yes" if admitted else "no" if before.warned else "warn"
