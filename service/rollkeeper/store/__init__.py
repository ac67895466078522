"""Everything that must outlive the process, in one SQLite file."""

from rollkeeper.store.database import Store, StoreError

__all__ = ["Store", "StoreError"]
