"""Gets a post's questions answered, all within one time limit."""

import json
import logging
import subprocess
import sys
import time
from collections.abc import Sequence

from rollkeeper.dice.questions import Answer, Question
from rollkeeper.odds.cost import CHEAP, SECONDS, work

log = logging.getLogger(__name__)

_PATIENCE_SECONDS = 10


def is_cheap(questions: Sequence[Question]) -> bool:
    costs = list(map(work, questions))
    return None not in costs and sum(filter(None, costs)) <= CHEAP


def reckon(questions: Sequence[Question]) -> list[Answer | None]:
    """It blocks for up to about `SECONDS`. None is for a child that failed."""
    if is_cheap(questions):
        from rollkeeper.dice.exact import exactly

        return list(map(exactly, questions))
    job = json.dumps({"questions": questions, "until": time.time() + SECONDS})
    try:
        command = [sys.executable, "-P", "-m", "rollkeeper.odds.timed"]
        done = subprocess.run(command, input=job, capture_output=True, text=True, timeout=_PATIENCE_SECONDS, check=True)
    except (OSError, subprocess.SubprocessError) as error:
        log.error("Could not work out odds: %s %s", error, getattr(error, "stderr", ""))
        return [None] * len(questions)
    return [Answer(*each) for each in json.loads(done.stdout)]
