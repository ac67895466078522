"""What every benchmark shares: --quick, best-of timing, and a closing table that sets the exit code."""

import argparse
import platform
import sys
import time
from collections.abc import Callable

Row = tuple[str, str, float, float | None]


def is_quick(description: str | None) -> bool:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--quick", action="store_true", help="finish in about a minute")
    return bool(parser.parse_args().quick)


def best_seconds(rounds: int, *jobs: Callable[[], object]) -> list[float]:
    """Each job's best time. They take turns, so that a busy machine slows all alike."""
    best = [float("inf")] * len(jobs)
    for _ in range(rounds):
        for index, job in enumerate(jobs):
            start = time.perf_counter()
            job()
            best[index] = min(best[index], time.perf_counter() - start)
    return best


def finish(rows: list[Row]) -> None:
    """Rows are (case, figures, ratio, least ratio wanted)."""
    print(f"Python {platform.python_version()}, {platform.machine()}")
    missed = False
    for case, figures, ratio, target in rows:
        verdict = "" if target is None else f"target {target}x: {'met' if ratio >= target else 'MISSED'}"
        missed |= target is not None and ratio < target
        print(f"{case:<38} {figures:<46} {ratio:5.2f}x  {verdict}")
    sys.exit(1 if missed else 0)
