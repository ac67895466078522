"""Rolls per second beside d20, with result text, and random.randrange as both sides' generator."""

import random
from functools import partial

import d20
from _figures import best_seconds, finish, is_quick

from rollkeeper.dice import RandomDice, parse, roll

# Shapes that both rollers read alike. {n} and {m} make fresh ones that no cache holds.
SHAPES = ["1d20+{n}", "4d6kh3+{n}", "2d20kl1+{m}-{n}", "1d8+2d6+{n}", "(1d6+{m})*{n}", "2d6ro<3+{n}", "8d6+{n}"]
LARGE = ["200d6+{n}", "100d10kh50+{n}", "+".join(["1d6"] * 50) + "+{n}"]
DICE = RandomDice(random.Random(1))


def ours(expressions: list[str]) -> list[str]:
    return [roll(parse(text), DICE)[0].throw.text for text in expressions]


def theirs(expressions: list[str]) -> list[str]:
    return [d20.roll(text).result for text in expressions]


def expressions(shapes: list[str], count: int, fresh: bool) -> list[str]:
    return [shapes[i % len(shapes)].format(n=i if fresh else 5, m=i % 9 if fresh else 2) for i in range(count)]


def main() -> None:
    rounds = 5 if is_quick(__doc__) else 25
    rows = []
    for case, texts, target in [
        ("repeated expressions", expressions(SHAPES, 3500, fresh=False), 2),
        ("fresh expressions", expressions(SHAPES, 3500, fresh=True), 3),
        ("large, repeated", expressions(LARGE, 300, fresh=False), 2),
    ]:
        our_time, their_time = best_seconds(rounds, partial(ours, texts), partial(theirs, texts))
        figures = f"ours {len(texts) / our_time:,.0f}/s, d20 {len(texts) / their_time:,.0f}/s"
        rows.append((case, figures, their_time / our_time, target))
    finish(rows)


if __name__ == "__main__":
    main()
