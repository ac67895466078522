"""One request budget per host, in a file that the service and the CLI share."""

import re
from pathlib import Path
from urllib.parse import urlsplit

from filelock import FileLock

from rollkeeper.clock import Clock
from rollkeeper.forums.errors import Busy

LONGEST_PAUSE = 3600

_LONGEST_WAIT = 65


class Pace:
    """Lets through `burst` requests at once, then `per_minute`.

    The file holds two times: when it was written, and when the budget will be whole again.
    """

    def __init__(self, folder: Path, url: str, per_minute: float, burst: int, clock: Clock) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._file = folder / re.sub(r"[^\w.-]", "_", (urlsplit(url).hostname or "").removeprefix("www."))
        self._lock = FileLock(f"{self._file}.lock")
        self._interval = 60 / per_minute
        self._slack = (burst - 1) * self._interval
        self._clock = clock

    async def take_turn(self) -> None:
        with self._lock:
            whole_at = self._whole_at()
            wait = whole_at - self._slack - self._clock.now()
            if wait > _LONGEST_WAIT:
                self._store(whole_at)
                raise Busy(f"no more for {wait:.0f} seconds")
            self._store(whole_at + self._interval)
        await self._clock.sleep(wait)

    def pause(self, seconds: float) -> None:
        with self._lock:
            self._store(max(self._whole_at(), self._clock.now() + min(seconds, LONGEST_PAUSE) + self._slack))

    def _whole_at(self) -> float:
        now = self._clock.now()
        try:
            written_at, whole_at = map(float, self._file.read_text().split())
        except (FileNotFoundError, ValueError):
            return now
        return max(now, whole_at - max(written_at - now, 0))  # the clock may have been set back

    def _store(self, whole_at: float) -> None:
        self._file.write_text(f"{self._clock.now()} {whole_at}")
