"""Levelling up, spending kept points and choices, and learning from an item."""

import re

from rollkeeper.dice.names import Index, did_you_mean
from rollkeeper.dice.numbers import written
from rollkeeper.dice.text import listed
from rollkeeper.errors import Refusal
from rollkeeper.game.scene import Scene
from rollkeeper.rules import display, picking, points
from rollkeeper.rules.character import pick_name
from rollkeeper.rules.features import numbers_of
from rollkeeper.rules.forms import Form
from rollkeeper.rules.health import health_of
from rollkeeper.rules.picking import Pick
from rollkeeper.rules.reading import read_form
from rollkeeper.rules.sheet import Sheet
from rollkeeper.rules.words import layered

_PIECE = re.compile(r"(?<![^,;:])(\s*)([^\W\d][^,;:=+0-9(]*?)(?=\s*(?:(?:to\s|[:=])?\s*[-+]?[0-9]|[,;]|$))")
_SHOWN = 12


def read_entries(sheet: Sheet, text: str) -> Form:
    """As on a sheet, but a name may be cut short, and nothing is a note."""
    ruleset = sheet.ruleset
    index = Index(sheet.whole_index.aliases | ruleset.options.index.aliases)

    def in_full(piece: re.Match[str]) -> str:
        return piece[1] + meant[0] if len(meant := index.meant(piece[2])) == 1 else piece[0]

    open_choices = [each.name for each in ruleset.choices.values() if picking.room(sheet, each) > 0]
    forms = []
    for attempt in [text, *(f"{choice}: {text}" for choice in open_choices), _PIECE.sub(in_full, text)]:
        forms.append(form := read_form(attempt, ruleset, monster=bool(sheet.character.kind)))
        own = [each.name for each in form.figures if not ruleset.value(each.name) and not index.get(each.name)]
        if not (
            form.title or form.notes or form.unread or form.items or any(len(index.meant(each)) == 1 for each in own)
        ):
            return form
    form = forms[-1]
    if form.unread:
        raise Refusal(form.unread[0].complaint)
    stray = form.title or next(iter(form.notes), text)
    if matches := index.meant(word := re.split(r"[0-9,+]", stray)[0].strip()):
        raise Refusal(f"“{word}” could be {listed(matches, 'or')}." if len(matches) > 1 else f"Give {word} a number.")
    raise Refusal(f"I do not know “{stray[:40]}”.{did_you_mean(word, index.aliases)}")


class Changes:
    """What a command does to a sheet's numbers, in words."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._before = {name: display.number_of(sheet, name) for name in sheet.names}
        self._picks = dict(sheet.has.ranks)
        self._items = dict(sheet.character.items)

    def words(self, sheet: Sheet | None = None) -> list[str]:
        """`sheet` is the same character, if it was loaded again."""
        sheet = sheet or self._sheet
        now = {name: display.number_of(sheet, name) for name in sheet.names}
        gained = [key for key, rank in sheet.has.ranks.items() if rank > self._picks.get(key, 0)]
        found = [pick_name(key) + (f" rank {rank}" if (rank := sheet.has.ranks[key]) > 1 else "") for key in gained]
        found += [f"no more {pick_name(key)}" for key in self._picks if key not in sheet.has.ranks]
        found += [
            f"{name} {self._before[name]} → {each}" if name in self._before else f"{name} {each}"
            for name, each in now.items()
            if each != self._before.get(name) and not getattr(sheet.ruleset.value(name), "spend_on", None)
        ]
        counts = {
            name: (self._items.get(name, 0), sheet.character.items.get(name, 0))
            for name in self._items | sheet.character.items
        }
        found += [f"{name} {before} → {after}" for name, (before, after) in counts.items() if before != after]
        return found if len(found) <= _SHOWN else [*found[:_SHOWN], f"and {len(found) - _SHOWN} more"]


def level_up(scene: Scene, sheet: Sheet, text: str) -> None:
    levels, form = scene.ruleset.rules.levels, read_entries(sheet, text)
    if levels is None or levels.cost is None:
        raise Refusal("In this game only a GM advances a character.")
    changes, earlier = Changes(sheet), set(points.problems(sheet))
    first = [each for each in form.picks if any(each.option in choice.offers for choice in picking.missing(sheet))]
    _refuse_any(sheet, picking.take(sheet, first, building=False))
    for choice in picking.missing(sheet):
        raise Refusal(f"{sheet.name} needs a {choice.name.lower()} to level up. {picking.asking(choice)}")
    form.picks = [each for each in form.picks if each not in first]
    most = scene.ruleset.values[levels.value].most
    if most and sheet.level >= sheet.worked(most):
        raise Refusal(f"{sheet.level} is the highest level.")
    losses = {name: sheet.size(name) - sheet.value(name) for name in sheet.character.left}
    points.pay(sheet, {name: sheet.worked(each) for name, each in levels.cost.items()}, f"Level {sheet.level + 1}")
    sheet.character.numbers[levels.value] = sheet.level + 1
    sheet.changed()
    _spend(sheet, form, earlier)
    for name, lost in losses.items():
        points.set_left(sheet, name, sheet.size(name) - lost)
    _report(scene, sheet, "levels up", changes)


def spend(scene: Scene, sheet: Sheet, text: str) -> None:
    form, changes = read_entries(sheet, text), Changes(sheet)
    if not (form.figures or form.picks):
        raise Refusal(
            f"Say what to spend on. {sheet.name} has: {', '.join(display.outstanding(sheet)) or 'nothing left'}."
        )
    _spend(sheet, form, set(points.problems(sheet)))
    _report(scene, sheet, "spends", changes)


def learn(scene: Scene, sheet: Sheet, text: str) -> None:
    ruleset = scene.ruleset
    learning, taught = ruleset.rules.learning, {each.teaches: each for each in ruleset.items.values() if each.teaches}
    if learning is None:
        raise Refusal("This game has nothing to learn from an item.")
    names = {name: [*ruleset.options[name].aliases, item.name, *item.aliases] for name, item in taught.items()}
    name = Index(names).find(text, "thing to learn")
    if sheet.has.rank(name):
        raise Refusal(f"{sheet.name} already knows {name}.")
    source = teacher(sheet, name)
    own = numbers_of(sheet.has.item(source) if source else taught[name])
    sheet.require(learning.needs, f"Learning {name}", layered(own, sheet.lookup))
    if source is None:
        sheet.forbid(f"{name} is learnt from {taught[name].name}, and {sheet.name} has none.")
    paid = points.pay(sheet, {value: sheet.worked(each, own) for value, each in learning.cost.items()}, name)
    picking.grant(sheet, Pick(name))
    scene.tell(sheet, f"{sheet.name} learns {name} for {listed(paid) or 'nothing'}.")


def teacher(sheet: Sheet, option: str) -> str | None:
    """An item of the character's that holds this option."""
    return next((name for name in sheet.character.items if sheet.has.item(name).teaches == option), None)


def _spend(sheet: Sheet, form: Form, earlier: set[str]) -> None:
    """`earlier` problems came from an edit of the ruleset or from a GM, and hold up nothing."""
    if form.macros or form.name:
        raise Refusal("Only points and choices can be spent.")
    for figure in form.figures:
        value = sheet.ruleset.value(figure.name)
        budget = value and sheet.ruleset.budgets.get(value.name)
        spendable = figure.name == sheet.ruleset.rules.gear.money or (
            sheet.is_pool(figure.name) and figure.name != health_of(sheet)
        )
        if spendable and not budget and figure.number > 0:
            points.pay(sheet, {figure.name: figure.number}, "That")
            continue
        if not budget or budget.array:
            raise Refusal(f"{figure.name} takes no points.")
        if figure.number < 1 or figure.number.denominator != 1:
            raise Refusal(f"Points are whole numbers from 1 up, so {figure.name} cannot take {written(figure.number)}.")
        points.place(sheet, figure.name, figure.number)
    problems = picking.take(sheet, form.picks, building=False)
    _refuse_any(sheet, [each for each in points.problems(sheet) if each not in earlier] + problems)


def _refuse_any(sheet: Sheet, problems: list[str]) -> None:
    if problems:
        sheet.forbid(" ".join(problems))


def _report(scene: Scene, sheet: Sheet, verb: str, changes: Changes) -> None:
    scene.tell(sheet, f"{sheet.name} {verb}: {', '.join(changes.words())}.")
    if left := display.outstanding(sheet):
        scene.tell(sheet, f"Still to spend or choose: {', '.join(left)}.")
