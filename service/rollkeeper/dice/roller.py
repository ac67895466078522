"""Rolls a syntax tree."""

from collections.abc import Callable
from typing import Any

from rollkeeper.dice import modifiers as mods
from rollkeeper.dice.errors import DiceError
from rollkeeper.dice.limits import TOO_MANY_DICE, Budget
from rollkeeper.dice.marks import wanted_totals
from rollkeeper.dice.numbers import COMPARISONS, DIVISIONS, FUNCTIONS, OPERATORS, ROUNDINGS, Number, written
from rollkeeper.dice.results import Roll, Throw
from rollkeeper.dice.sources import DiceSource, Draw
from rollkeeper.dice.terms import dice_problem
from rollkeeper.dice.tree import (
    Brackets,
    Call,
    Chain,
    Constant,
    Dice,
    Expression,
    Group,
    Labelled,
    Negative,
    Node,
    Request,
    Style,
)

Worked = tuple[Number, str]


def roll(expression: Expression, source: DiceSource, budget: Budget | None = None) -> list[Roll]:
    """Roll every item. Raises DiceError, with no die drawn, if the budget cannot cover them."""
    budget = budget or Budget()
    budget.admit(expression.rolls, expression.least_dice)
    return [
        roll_once(request, expression.style, source, budget)
        for request in expression.requests
        for _ in range(request.repeats)
    ]


def throw(node: Node, style: Style, source: DiceSource, budget: Budget) -> Throw:
    return _Cup(source.next_throw(), budget).throw(node, style)


def roll_once(request: Request, style: Style, source: DiceSource, budget: Budget) -> Roll:
    cup = _Cup(source.next_throw(), budget)
    rolled = Roll(cup.throw(request.expression, style), request.label, cup.marks, cup.parts)
    earned = request.marks and [mark for mark in request.marks if cup.earned(wanted_totals(mark, request.expression))]
    if test := request.test:
        rolled.test, rolled.target = test.word, test.target.value
        if rolled.target is None:
            cup = _Cup(source.next_throw(), budget)
            rolled.opposing = cup.throw(test.target, style)
            rolled.target = rolled.opposing.total
            rolled.parts += cup.parts
        if rolled.total is not None and rolled.target is not None:
            rolled.outcome = "success" if COMPARISONS[test.comparison](rolled.total, rolled.target) else "failure"
    for mark in earned:
        rolled.marks.append(mark.name)
        if rolled.outcome and mark.outcome not in (None, rolled.outcome):
            rolled.outcome, rolled.overruled_by = mark.outcome, mark.name
    return rolled


def notation(node: Node) -> str:
    """In numbers alone, as a throw shows it."""
    return _Cup(lambda count, sides, low: [], Budget(dice=0)).work(node)[1]


class _Cup:
    """One throw in the making. Once spoiled it draws no more, but still spells out the rest."""

    __slots__ = ("budget", "draw", "draws", "marks", "parts", "spoiled", "totals")

    def __init__(self, draw: Draw, budget: Budget) -> None:
        self.draw = draw
        self.budget = budget
        self.draws: list[tuple[int, list[int]]] = []
        self.marks: list[str] = []
        self.parts: list[tuple[str, Number]] = []
        self.spoiled: str | None = None
        self.totals: dict[int, Number] = {}

    def earned(self, wanted: dict[int, int]) -> bool:
        return bool(wanted) and not self.spoiled and wanted.items() <= self.totals.items()

    def throw(self, node: Node, style: Style) -> Throw:
        value, working = _WORK[type(node)](self, node)
        if self.spoiled:
            self.parts.clear()
            return Throw(working, None, "", self.draws, self.spoiled)
        if value.denominator == 1:
            return Throw(working, value.numerator, "", self.draws, None)
        rounded = f" ({written(value)} rounded {style.rounding})"
        return Throw(working, ROUNDINGS[style.rounding](value), rounded, self.draws, None)

    def work(self, node: Node) -> Worked:
        return _WORK[type(node)](self, node)

    def constant(self, node: Constant) -> Worked:
        return node.value or 0, node.text

    def labelled(self, node: Labelled) -> Worked:
        value, text = self.work(node.inner)
        if node.label:
            self.parts.append((node.label, value))
        return value, text

    def brackets(self, node: Brackets) -> Worked:
        value, text = self.work(node.inner)
        return value, f"({text})"

    def negative(self, node: Negative) -> Worked:
        value, text = self.work(node.inner)
        return -value, text[1:] if text[0] == "-" else f"-{text}"

    def chain(self, node: Chain) -> Worked:
        value, text = _WORK[type(node.first)](self, node.first)
        for operator, term in node.rest:
            other, shown = _WORK[type(term)](self, term)
            text += f" {operator} {shown}"
            if other == 0 and operator in DIVISIONS:
                self.spoiled = self.spoiled or "The dice made this a division by zero"
            else:
                value = OPERATORS[operator](value, other)
        return value, text

    def call(self, node: Call) -> Worked:
        values, texts = zip(*map(self.work, node.arguments), strict=True)
        return FUNCTIONS[node.function](list(values)), f"{node.function}({', '.join(texts)})"

    def group(self, node: Group) -> Worked:
        values, texts = zip(*map(self.work, node.members), strict=True)
        text = f"{{{', '.join(texts)}}}{node.suffix}"
        if self.spoiled or not node.modifiers:
            return sum(values), text
        totals = [mods.total_of(value) for value in values]
        for modifier in node.modifiers:
            mods.select(totals, modifier)
        return sum(each.value for each in totals if each.kept), f"{text} ({mods.shown(totals)})"

    def dice(self, node: Dice) -> Worked:
        if type(node.count) is Constant and type(node.sides) is Constant:
            count, sides = int(node.count.value or 0), int(node.sides.value or 0)
            count_text, sides_text = str(count), str(sides)
        else:
            count, count_text, sides, sides_text = self._worked_out(node)
        if count_text == "1" and node.suffix[:1] in ("<", ">", "="):
            count_text = "(1)"  # 1d10>=8 would read as a test of the total
        text = f"{count_text}d{sides_text if node.low == 1 else 'F'}{node.suffix}"
        faces = self._draw(count, sides, node.low) if count and sides else None
        if not faces:
            return 0, text
        if not node.modifiers:
            worked: Worked = sum(faces), ", ".join(map(str, faces))
        else:
            worked = self._modified(node, sides, faces)
        value, shown = worked
        self.totals[id(node)] = value
        return value, f"{text} ({shown})"

    def _worked_out(self, node: Dice) -> tuple[int, str, int, str]:
        count, count_text = self.work(node.count)
        sides, sides_text = self.work(node.sides)
        problem = dice_problem(count, sides)
        if not problem and sides and node.sides.value is None:
            try:
                mods.check(node.modifiers, 1, int(sides))
            except DiceError as error:
                problem = error.problem
        self.spoiled = self.spoiled or problem
        if isinstance(node.count, Group):
            count_text = f"({count_text})"  # {1, 2}d6 would read as "drop six"
        count_text = count_text if node.count.value is None else str(count)
        sides_text = sides_text if node.sides.value is None else str(sides)
        return int(count), count_text, int(sides), sides_text

    def _draw(self, count: int, sides: int, low: int) -> list[int] | None:
        if count > self.budget.dice:
            self.spoiled = self.spoiled or TOO_MANY_DICE
        if self.spoiled:
            return None
        self.budget.dice -= count
        faces = self.draw(count, sides, low)
        self.draws.append((sides, faces))
        return faces

    def _modified(self, node: Dice, sides: int, faces: list[int]) -> Worked:
        def another() -> int | None:
            drawn = self._draw(1, sides, node.low)
            return drawn[0] if drawn else None

        dice = [mods.Die(face, str(face)) for face in faces]
        flags: dict[str, mods.Spans] = {}
        for modifier in node.modifiers:
            kind = modifier.kind
            if kind in mods.SELECTIONS:
                mods.select(dice, modifier)
            elif kind in mods.BOUNDS:
                mods.bound(dice, modifier)
            else:
                wanted = mods.spans(modifier, node.low, node.low + sides - 1)
                if kind in mods.REROLLS:
                    mods.reroll(dice, kind, wanted, another)
                elif kind in mods.EXPLOSIONS:
                    dice = mods.explode(dice, kind, wanted, another)
                else:
                    flags[kind] = list({*flags.get(kind, ()), *wanted})
        value = sum([die.value for die in dice if die.kept])
        for kind, wanted in flags.items():
            if kind == mods.SUCCESS:
                value = mods.flag(dice, wanted, "✓")
            elif kind == mods.FAILURE:
                value -= mods.flag(dice, wanted, "✗")
            elif mods.flag(dice, wanted, f" {mods.MARKS[kind].lower()}") and mods.MARKS[kind] not in self.marks:
                self.marks.append(mods.MARKS[kind])
        return value, mods.shown(dice)


_WORK: dict[type[Node], Callable[[_Cup, Any], Worked]] = {
    Constant: _Cup.constant,
    Labelled: _Cup.labelled,
    Brackets: _Cup.brackets,
    Negative: _Cup.negative,
    Chain: _Cup.chain,
    Call: _Cup.call,
    Group: _Cup.group,
    Dice: _Cup.dice,
}
