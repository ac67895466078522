"""Commands, game state and dice in; reports out. No I/O, no clock, no markup."""

from rollkeeper.game.commands import Command, Tags
from rollkeeper.game.edits import PostHistory
from rollkeeper.game.scene import Poster
from rollkeeper.game.table import Table

__all__ = ["Command", "PostHistory", "Poster", "Table", "Tags"]
