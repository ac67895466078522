"""The dice language: text to syntax tree to rolled result."""

from rollkeeper.dice.errors import DiceError
from rollkeeper.dice.limits import Budget
from rollkeeper.dice.names import Names
from rollkeeper.dice.parser import parse
from rollkeeper.dice.results import Roll, Throw
from rollkeeper.dice.roller import roll
from rollkeeper.dice.sources import DiceSource, ForcedDice, RandomDice
from rollkeeper.dice.tree import Style

__all__ = [
    "Budget",
    "DiceError",
    "DiceSource",
    "ForcedDice",
    "Names",
    "RandomDice",
    "Roll",
    "Style",
    "Throw",
    "parse",
    "roll",
]
