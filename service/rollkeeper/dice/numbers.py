"""Exact arithmetic, and how its numbers are written."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Literal

Number = int | Fraction
Rounding = Literal["down", "up", "nearest"]

_PLACES = 6


def nearest(value: Number) -> int:
    """Round halves away from zero, as tables do and Python's `round` does not."""
    whole = math.floor(abs(Fraction(value)) + Fraction(1, 2))
    return whole if value >= 0 else -whole


ROUNDINGS: dict[Rounding, Callable[[Number], int]] = {"down": math.floor, "up": math.ceil, "nearest": nearest}

OPERATORS: dict[str, Callable[[Number, Number], Number]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": Fraction,
    "//": operator.floordiv,
    "%": operator.mod,
}
DIVISIONS = frozenset({"/", "//", "%"})

COMPARISONS: dict[str, Callable[[Number, Number], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}

FUNCTIONS: dict[str, Callable[[list[Number]], Number]] = {
    "floor": lambda values: math.floor(values[0]),
    "ceil": lambda values: math.ceil(values[0]),
    "round": lambda values: nearest(values[0]),
    "abs": lambda values: max(values[0], -values[0]),
    "min": min,
    "max": max,
}


def written(value: Number) -> str:
    """`3`, `3.5`, or `10/3` where no short decimal is exact."""
    if value.denominator == 1 or 10**_PLACES % value.denominator:
        return str(value)
    whole, rest = divmod(int(abs(value) * 10**_PLACES), 10**_PLACES)
    return f"{'-' if value < 0 else ''}{whole}.{rest:0{_PLACES}}".rstrip("0")


def signed(value: Number) -> str:
    return written(value) if value < 0 else f"+{written(value)}"
