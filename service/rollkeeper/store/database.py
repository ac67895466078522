"""Opens the database, and holds the one way to write to it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlite_utils import Database

from rollkeeper.errors import RollkeeperError
from rollkeeper.files import PRIVATE
from rollkeeper.store.chains import Chains
from rollkeeper.store.ledger import Ledger
from rollkeeper.store.migrations import APPLICATION_ID, migrations
from rollkeeper.store.outbox import Outbox
from rollkeeper.store.posts import Posts
from rollkeeper.store.threads import Boards, Threads


class StoreError(RollkeeperError):
    pass


class Store:
    def __init__(self, db: Database) -> None:
        self.db = db
        self.boards = Boards(db)
        self.threads = Threads(db)
        self.posts = Posts(db)
        self.chains = Chains(db)
        self.ledger = Ledger(db)
        self.outbox = Outbox(db)

    @classmethod
    def open(cls, path: Path) -> "Store":
        if not path.exists():
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.touch(mode=PRIVATE)  # it holds the secret chains
        with _explained(path):
            return cls(Database(path))._prepared(path)

    @classmethod
    def scratch_copy(cls, path: Path) -> "Store":
        """A copy that vanishes when closed. Its chains are new, so its dice foretell nothing."""
        copy = sqlite3.connect("")
        with _explained(path):
            if path.exists():
                with closing(sqlite3.connect(path)) as original:
                    original.backup(copy)
            store = cls(Database(copy))._prepared(path)
        store.chains.scramble()
        return store

    def __enter__(self) -> "Store":
        return self

    def __exit__(self, *_: object) -> None:
        self.db.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Takes the write lock at once, since the CLI writes too. Never await inside."""
        self.db.execute("BEGIN IMMEDIATE")
        try:
            yield
            self.db.commit()
        except BaseException:
            self.db.rollback()
            raise

    def _prepared(self, path: Path) -> "Store":
        try:
            self._check_origin(path)
            self.db.enable_wal()
            self.db.execute("PRAGMA synchronous = FULL")  # a published roll must survive a power cut
            self.db.execute("PRAGMA foreign_keys = ON")
            if migrations.pending(self.db):
                with self.transaction():
                    migrations.apply(self.db)
        except BaseException:
            self.db.close()
            raise
        return self

    def _check_origin(self, path: Path) -> None:
        db = self.db
        if db.table_names() and db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise StoreError(f"{path} is another program's database. I have not touched it.")
        with closing(Database(memory=True)) as blank:
            known = {each.name for each in migrations.pending(blank)}
        if any(each.name not in known for each in migrations.applied(db)):
            raise StoreError(f"{path} is from a newer Rollkeeper. I have not touched it. Upgrade to open it.")


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        raise StoreError(f"Cannot open {path}: {error}.") from None
