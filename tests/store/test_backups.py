import sqlite3
import stat
from contextlib import closing

from rollkeeper.store import Store, backups
from tests.store.test_formats import FORMATS


def test_a_week_of_daily_copies_is_kept_and_no_other_is_touched(tmp_path):
    database = tmp_path / "game.db"
    with Store.open(database) as store, store.transaction():
        backups.back_up(database, backups.named(database, "manual", 0))
        for day in range(10):
            backups.back_up_daily(database, day * 86_400)
    kept = sorted((tmp_path / "backups").iterdir())
    assert [each.name[5:-3] for each in kept] == [f"daily-1970-01-{day:02}" for day in range(4, 11)] + [
        "manual-1970-01-01-000000"
    ]
    assert {(stat.S_IMODE(each.stat().st_mode), Store.is_ours(each)) for each in kept} == {(0o600, True)}


def test_a_database_is_copied_before_it_is_migrated(tmp_path):
    with closing(sqlite3.connect(tmp_path / "game.db")) as old:
        old.executescript((FORMATS / "2.sql").read_text(encoding="utf-8"))
        before = list(old.iterdump())
    for _ in range(2):
        Store.open(tmp_path / "game.db").db.close()
    (copy,) = (tmp_path / "backups").iterdir()
    with closing(sqlite3.connect(copy)) as kept:
        assert ("format-2" in copy.name, list(kept.iterdump())) == (True, before)
