"""Every post that has been read, known by board and id so that a split or merge rolls nothing again."""

from dataclasses import dataclass

from pydantic import TypeAdapter

from rollkeeper.game import PostHistory
from rollkeeper.store.rows import Rows

_HISTORY = TypeAdapter(PostHistory)


@dataclass(frozen=True)
class KnownPost:
    id: int
    thread: int
    author: str
    author_id: str | None
    digest: bytes
    history: PostHistory
    gone: bool = False


class Posts(Rows):
    def get(self, board: int, post: int) -> KnownPost | None:
        sql = "SELECT id, thread, author, author_id, digest, history, gone FROM posts WHERE board = ? AND id = ?"
        for row in self._select(sql, board, post):
            row["history"] = _HISTORY.validate_json(row["history"]) if row["history"] else PostHistory()
            return KnownPost(**row)
        return None

    def save(self, board: int, post: KnownPost) -> None:
        history = _HISTORY.dump_json(post.history).decode() if post.history != PostHistory() else None
        self._insert("posts", vars(post) | {"board": board, "history": history}, "REPLACE")

    def between(self, board: int, thread: int, first: int, last: int) -> list[int]:
        """The posts that should still be there."""
        sql = "SELECT id FROM posts WHERE board = ? AND thread = ? AND id BETWEEN ? AND ? AND NOT gone"
        return [row["id"] for row in self._select(sql, board, thread, first, last)]
