"""A character and an item as a ruleset's rules.py sees them."""

from dataclasses import dataclass

from rollkeeper.dice.numbers import Number
from rollkeeper.game import harm
from rollkeeper.game.scene import Scene
from rollkeeper.rules.checks import field_of, weapon_of
from rollkeeper.rules.features import numbers_of, word_of
from rollkeeper.rules.health import hindrance, is_down
from rollkeeper.rules.schema import Item
from rollkeeper.rules.sheet import Sheet


@dataclass(frozen=True)
class Thing:
    item: Item

    @property
    def name(self) -> str:
        return self.item.name

    def is_a(self, kind_or_tag: str) -> bool:
        return kind_or_tag == self.item.group or kind_or_tag in self.item.tags

    def has(self, field: str) -> bool:
        """Whether the field is there, and not 0."""
        return field in self.item.fields and getattr(self.item.fields[field], "fixed", None) != 0

    def word(self, field: str) -> str | None:
        return word_of(self.item, field)

    def __getitem__(self, field: str) -> Number:
        return numbers_of(self.item).get(field, 0)


class Combatant:
    def __init__(self, scene: Scene, sheet: Sheet) -> None:
        self.sheet = sheet
        self._scene = scene

    def __getitem__(self, name: str) -> Number:
        """A value, or the rank of an option or an effect."""
        ruleset = self.sheet.ruleset
        if not any(index.get(name) == name for index in ruleset.vocabulary):
            raise KeyError(name)
        return self.sheet.lookup(name)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Combatant) and other.sheet is self.sheet

    def __hash__(self) -> int:
        return hash(self.sheet)

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def is_down(self) -> bool:
        return is_down(self.sheet)

    @property
    def is_monster(self) -> bool:
        return bool(self.sheet.character.kind)

    @property
    def held(self) -> list[Thing]:
        return list(map(Thing, self.sheet.has.held))

    @property
    def health_lost(self) -> Number:
        return harm.missing(self.sheet)

    @property
    def equipped(self) -> list[Thing]:
        return list(map(Thing, self.sheet.has.equipped))

    @property
    def weapon(self) -> Thing | None:
        item = weapon_of(self.sheet, None)
        return Thing(item) if item else None

    @property
    def standing_order(self) -> list[str]:
        """What it was told to do when attacked."""
        return list(filter(None, self.sheet.character.orders.get("attacked", "").split(", ")))

    @property
    def deeds(self) -> list[str]:
        """The names of its actions in this round."""
        return [each.name for each in self._scene.fight.deeds(self.sheet)] if self.sheet.character.fighting else []

    def hides(self, value: str) -> bool:
        return self.sheet.hides(value)

    def own(self, field: str) -> Number:
        """A field that a monster has of itself, with no item."""
        return field_of(self.sheet, None, field).value or 0

    def uses_left(self, ability: str) -> Number | None:
        """None if there is no limit."""
        sheet = self.sheet
        granted, option = sheet.has.abilities.get(ability), sheet.ruleset.options.get(ability)
        uses = granted.uses if granted else sheet.worked(option.uses) if option and option.uses else None
        return None if uses is None else uses - sheet.character.spent.get(ability, 0)

    def can_test(self, value: str) -> bool:
        return not (self.sheet.forbidden_by(value) or self.sheet.unmet(self.sheet.ruleset.values[value].needs, value))

    def can_react(self, again: bool = False) -> bool:
        """With `again`, it may give up other actions for a further reaction."""
        sheet, fight, reaction = self.sheet, self._scene.fight, self.sheet.ruleset.rules.fight.reaction
        if hindrance(sheet, reacting=True):
            return False
        if not (sheet.character.fighting and reaction):
            return True
        return fight.has_room(sheet, [reaction]) and (
            again or all(each.type != reaction for each in fight.deeds(sheet))
        )

    def react(self, name: str) -> None:
        if self.sheet.character.fighting and (reaction := self.sheet.ruleset.rules.fight.reaction):
            self._scene.fight.note(self.sheet, [reaction], name)
