import random
from collections import Counter

import pytest

from rollkeeper.odds.fairness import Spread, chance_of_worse, chi_squared_tail, is_unusual


def rolled(chance, faces, count):
    counts = Counter(chance.choices(faces, k=count))
    return Spread("d", 1, [counts[face] for face in range(1, max(faces) + 1)])


@pytest.mark.parametrize(
    ("value", "freedom", "tail"),
    [(3.841, 1, 0.05), (9.210, 2, 0.01), (11.070, 5, 0.05), (36.191, 19, 0.01), (124.342, 100, 0.05)],
)
def test_the_tail_matches_the_published_critical_values(value, freedom, tail):
    assert chi_squared_tail(value, freedom) == pytest.approx(tail, rel=1e-3)


@pytest.mark.parametrize("count", [30, 400])
def test_fair_dice_are_called_unusual_about_once_in_a_hundred_tables(count):
    chance = random.Random(1)
    tables = [
        any(is_unusual(chance_of_worse([rolled(chance, range(1, n + 1), count) for n in (6, 20)]), 3) for _ in range(3))
        for _ in range(1000)
    ]
    assert 3 <= sum(tables) <= 20


def test_a_loaded_die_is_found_and_three_ones_prove_nothing():
    assert is_unusual(chance_of_worse([rolled(random.Random(1), [1, 2, 3, 4, 5, 6, 6], 300)]), 5)
    assert chance_of_worse([Spread("d20", 1, [3] + [0] * 19)]) is None
