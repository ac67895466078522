"""Each released format: a database in mid-game, with its thread and its ledger. These files are never regenerated."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from rollkeeper.practice.forum import Message


@pytest.mark.parametrize("dump", sorted(Path(__file__).with_name("formats").glob("*.sql")), ids=lambda dump: dump.stem)
def test_a_stored_game_opens_whole_and_goes_on(unwatched, dump):
    world, saved = unwatched, json.loads(dump.with_suffix(".json").read_text(encoding="utf-8"))
    with closing(sqlite3.connect(world.folder / "rollkeeper.db")) as old:
        old.executescript(dump.read_text(encoding="utf-8"))
    world.chatter(20)  # so that new posts get later ids
    world.topic.posts = [
        Message(each["id"], world.forum.named(each["author"]), each["text"], 0) for each in saved["posts"]
    ]
    waiting, answered = world.topic.posts[-1], world.answered()

    lines = list(world.store.ledger.lines())
    assert all(line.items() >= was.items() for line, was in zip(lines, saved["ledger"], strict=True))

    waiting.text, new = "[roll=Waiting]1d8+9[/roll]", world.say("[roll]1d6[/roll]")
    world.recover()
    assert world.answered() == [*answered, waiting.id, waiting.id, new.id]
    assert [line["number"] for line in world.ledger()] == list(range(1, 17))
    assert world.audit().passed
