"""The characters of a game: found by name or by owner, at a cost that does not grow with their number."""

import re
from collections.abc import Iterable

from rollkeeper.dice.names import nearest_names, only, other_numbers
from rollkeeper.dice.text import folded, listed
from rollkeeper.errors import Refusal
from rollkeeper.game.state import ITEMS, State
from rollkeeper.rules import Ruleset
from rollkeeper.rules.character import Character, Stored
from rollkeeper.rules.health import is_down
from rollkeeper.rules.sheet import Sheet

MAX_NAME = 40
MAX_OWNED = 20
MAX_MONSTERS = 200

PARTY = ("party", "all", "everyone")

_NAMES, _PLAYERS, _MONSTERS = "names", "players", "monsters"
_RESERVED = {*PARTY, "monsters", "gm", "me", "myself", "self", "as", "vs", "with", "else", "and"}
_WORD = re.compile(r"[\s.-]*[^\W_]+(?:'(?!s\b)[^\W_]+)*")
_ARTICLE = re.compile(r"(?:the\s+)?", re.I)
_GROUP = re.compile(r"(?:the )?(?:party|everyone|(?:all )?(?P<monsters>monsters)|all)\b[\s:]*", re.I)
_EVERY = re.compile(r"(?:all|both|every) (?:(?:of )?the )?", re.I)
_JOINT = re.compile(r"(?:,\s*(?:and\s+)?|and\s+|&\s*)(?=[^\W\d])", re.I)
_CANDIDATES = 12
_LONGEST_NAME = 8


class UnknownCharacter(Refusal):
    """It gives away no hidden number."""


class SeveralCharacters(UnknownCharacter):
    pass


class Cast:
    """A monster that the players have not met is in no hint unless `sees_all`. A lurking one needs `names_all`."""

    def __init__(self, ruleset: Ruleset, state: State) -> None:
        self.sees_all = self.names_all = False
        self.named_a_secret = False
        self._ruleset = ruleset
        self._state = state
        self._sheets: dict[str, Sheet] = {}
        self._ids: dict[Sheet, str] = {}
        self._as_saved: dict[Sheet, dict[str, Stored]] = {}

    def catalogue(self) -> dict[str, str]:
        return self._state.texts(ITEMS)

    def describe_item(self, name: str, text: str) -> None:
        self._state.set(ITEMS, name, text)
        for sheet in self._sheets.values():
            sheet.changed()

    def get(self, entity: str) -> Sheet:
        if entity not in self._sheets:
            sheet = Sheet(self._ruleset, Character.from_flat(self._state.entity(entity)), self.catalogue)
            self._hold(entity, sheet)
            self._as_saved[sheet] = sheet.character.flat()
        return self._sheets[entity]

    def blank(self) -> Sheet:
        """Nobody, to look at items with."""
        return Sheet(self._ruleset, Character(), self.catalogue)

    def id_of(self, sheet: Sheet) -> str:
        return self._ids[sheet]

    def add(self, entity: str, sheet: Sheet) -> None:
        """It takes the place of any character with that id."""
        if entity in self._sheets:
            self.remove(self._sheets[entity])
        character = sheet.character
        self.check_name(character.name)
        if character.kind and len(self._state.entity(_MONSTERS)) >= MAX_MONSTERS:
            raise Refusal(f"The limit is {MAX_MONSTERS} monsters at once. Remove some first.")
        self._hold(entity, sheet)
        self._enrol(sheet, entity)

    def remove(self, sheet: Sheet) -> None:
        entity = self._ids.pop(sheet)
        self._enrol(sheet, None, entity)
        self._state.replace(entity, {})
        del self._sheets[entity]

    def rename(self, sheet: Sheet, name: str) -> None:
        self._state.set(_NAMES, folded(sheet.name), None)
        self.check_name(name)
        sheet.character.name = name
        self._state.set(_NAMES, folded(name), self._ids[sheet])

    def check_name(self, name: str) -> None:
        if not name[:1].isalpha() or len(name) > MAX_NAME or re.search(r"[][:,;#|=+<>(){}]", name):
            raise Refusal(f"A name starts with a letter, and has at most {MAX_NAME} letters, digits, spaces, ' and -.")
        if folded(name) in _RESERVED or re.fullmatch(r"d[0-9]+", name, re.I):
            raise Refusal(f"“{name}” already means something in a command. Choose another name.")
        if self._state.get(_NAMES, folded(name)):
            raise UnknownCharacter(f"The name {name} is taken. Choose another.")

    def save(self) -> None:
        """A sheet that only followed the ruleset's renames is left alone, so that a look at it changes nothing."""
        for entity, sheet in self._sheets.items():
            if (flat := sheet.character.flat()) != self._as_saved.get(sheet):
                self._state.replace(entity, flat)
                self._as_saved[sheet] = flat

    def forget(self) -> None:
        """After the state was changed from outside."""
        self._sheets.clear()
        self._ids.clear()
        self._as_saved.clear()

    def owned_by(self, member: str | None) -> list[Sheet]:
        return self._all(key for key in self._state.entity(f"member:{member}") if key.startswith("character:"))

    def playing(self, member: str | None) -> Sheet:
        """The one that a member means when they name none."""
        held = self._state.entity(f"member:{member}")
        owned = [key for key in held if key.startswith("character:")]
        if len(owned) == 1 or held.get("playing") in owned:
            return self.get(str(held["playing"]) if len(owned) > 1 else owned[0])
        if not owned:
            raise UnknownCharacter("You have no character yet. Post a sheet first: the help on “sheet” has a form.")
        names = [each.name for each in self._all(owned[:MAX_OWNED]) if self._is_listed(each)]
        raise SeveralCharacters(
            f"You have several characters ({listed(names)}). Say which, as in “as {''.join(names[:1])}: …”."
        )

    def play(self, member: str | None, sheet: Sheet) -> None:
        self._state.set(f"member:{member}", "playing", self._ids[sheet])

    def players(self) -> list[Sheet]:
        return self._all(self._state.entity(_PLAYERS))

    def party(self) -> list[Sheet]:
        """The accepted characters; or all, until one is."""
        players = [each for each in self.players() if not each.character.hidden]
        return [each for each in players if each.character.accepted] or players

    def waiting(self) -> list[Sheet]:
        return [each for each in self.players() if not each.character.accepted]

    def monsters(self) -> list[Sheet]:
        return self._all(self._state.entity(_MONSTERS))

    def exactly(self, typed: str) -> Sheet | None:
        """The first of a kind may have no number in its name, and answers to 1."""
        entity = self._state.get(_NAMES, folded(typed))
        sheet = self.get(str(entity)) if entity else None
        if sheet is None and typed.endswith(" 1"):
            sheet = next((each for each in self.of_kind(typed[:-2]) if each.name == each.character.kind), None)
        return sheet if sheet and (self.names_all or not sheet.character.lurking) else None

    def named(self, typed: str) -> Sheet | None:
        matches = self._matches(typed)
        return matches[0] if len(matches) == 1 else None

    def find(self, typed: str) -> Sheet:
        typed = _ARTICLE.sub("", typed.strip(' .!"'), count=1) if not self.exactly(typed) else typed
        matches = {each.name: each for each in self._matches(typed)}
        try:
            return matches[only(typed, list(matches), "character", self._near(typed) if not matches else ())]
        except Refusal as error:
            raise UnknownCharacter(str(error)) from None

    def at(self, text: str, start: int) -> tuple[Sheet, int] | None:
        for end in reversed(self._word_ends(text, start)):
            if sheet := self._meant(text[start:end]):
                return sheet, end
        return None

    def pack_at(self, text: str, start: int, even_bare: bool = False) -> tuple[list[Sheet], int] | None:
        """All of a kind, named in the plural or after “all” or “both”."""
        every = _EVERY.match(text, start)
        start = every.end() if every else start
        found = self.at(text, start)
        if found is None or found[0] not in (pack := self._known(self.of_kind(typed := text[start : found[1]]))):
            return None
        return (pack, found[1]) if every or even_bare or folded(typed) != folded(pack[0].character.kind) else None

    def leading(self, text: str) -> tuple[Sheet, str]:
        """The character whose name, or the start of it, begins the text; and the rest of the text."""
        text = text.strip()
        article = _ARTICLE.match(text)
        start = article.end() if article else 0
        if not (found := self.at(text, 0) or (start and self.at(text, start))):
            end = next(iter(self._word_ends(text, start)), len(text))
            found = self.find(text[start:end]), end
        sheet, end = found
        kind = sheet.character.kind
        if text[:end].endswith(" 1") and sheet.name == kind and len(self._known(self.of_kind(kind))) == 1:
            end -= len(" 1")  # it needs no number, so this is an amount
        self.named_a_secret |= sheet.character.has_secrets
        return sheet, re.sub(r"^(?:'s\b)?[\s:]*", "", text[end:])

    def several(self, text: str, whole_kinds: bool = False) -> list[Sheet]:
        sheets, rest = self.several_leading(text, whole_kinds)
        if rest:
            raise UnknownCharacter(f"I cannot read “{rest[:40]}” after {sheets[-1].name}.")
        return sheets

    def several_leading(self, text: str, whole_kinds: bool = False) -> tuple[list[Sheet], str]:
        """A list of names, in which “party”, “monsters” and “all Rat” may stand; and the rest of the text."""
        sheets: list[Sheet] = []
        while True:
            found, text = self._group(text, whole_kinds) or self._one(text)
            sheets += found
            self.named_a_secret |= any(each.character.has_secrets for each in found)
            joint = _JOINT.match(text)
            if joint is None:
                return list(dict.fromkeys(sheets)), text
            text = text[joint.end() :]

    def _group(self, text: str, whole_kinds: bool) -> tuple[list[Sheet], str] | None:
        if pack := self.pack_at(text, 0, whole_kinds):
            return pack[0], text[pack[1] :].lstrip(" :")
        found = _GROUP.match(text)
        if found is None or self.at(text, 0):
            return None
        rest = text[found.end() :]
        if not (sheets := self.monsters() if found["monsters"] else self.party()):
            raise UnknownCharacter("There are no monsters." if found["monsters"] else "There is no party yet.")
        return sheets, rest

    def of_kind(self, kind: str) -> list[Sheet]:
        """In the order of their numbers."""
        key = folded(kind)
        spellings = [key, *other_numbers(key)] if key.endswith(("s", "ie", "y")) else [key]
        pack = self._all(next(filter(None, (self._state.entity(f"kind:{each}") for each in spellings)), {}))
        return [each for each in pack if self.names_all or not each.character.lurking]

    def _one(self, text: str) -> tuple[list[Sheet], str]:
        sheet, rest = self.leading(text)
        return [sheet], rest

    def _matches(self, typed: str) -> list[Sheet]:
        if not folded(typed):
            return []
        if sheet := self._meant(typed):
            return [sheet]
        starting = self._state.starting(_NAMES, folded(typed), _CANDIDATES)
        found = [each for each in self._all(map(str, starting.values())) if self._is_listed(each)]
        kinds = {each.character.kind for each in found}
        return list(filter(None, [self._first_standing(kinds.pop())])) if len(kinds) == 1 and "" not in kinds else found

    def _meant(self, typed: str) -> Sheet | None:
        """A name of one's own comes before a kind's."""
        sheet = self.exactly(typed)
        return sheet if sheet and sheet.name != sheet.character.kind else self._first_standing(typed) or sheet

    def _first_standing(self, kind: str) -> Sheet | None:
        pack = self._known(self.of_kind(kind))
        return next((each for each in pack if not is_down(each)), pack[0] if pack else None)

    def _near(self, typed: str) -> list[str]:
        """Among the names that begin alike, and the first few of all."""
        entities = self._state.starting(_NAMES, folded(typed)[:1], _CANDIDATES) | self._state.starting(
            _NAMES, "", _CANDIDATES
        )
        entities |= self._state.starting(_NAMES, folded(typed)[:2], _CANDIDATES)
        near = self._all(str(entities[each]) for each in nearest_names(typed, entities))
        return [each.name for each in near if self._is_listed(each)]

    def _known(self, pack: list[Sheet]) -> list[Sheet]:
        """A player means those that they have met, if there are any."""
        return pack if self.names_all else [each for each in pack if not each.character.unseen] or pack

    def _is_listed(self, sheet: Sheet) -> bool:
        return self.sees_all or not sheet.character.unseen

    def _all(self, entities: Iterable[str]) -> list[Sheet]:
        """Oldest first."""
        return [
            self.get(each) for each in sorted(set(entities), key=lambda each: [*map(int, re.findall(r"\d+", each))])
        ]

    def _hold(self, entity: str, sheet: Sheet) -> None:
        self._sheets[entity], self._ids[sheet] = sheet, entity

    def _enrol(self, sheet: Sheet, entity: str | None, leaving: str = "") -> None:
        character, listed_as = sheet.character, entity and 1
        self._state.set(_NAMES, folded(character.name), entity)
        lists = (
            [_MONSTERS, f"kind:{folded(character.kind)}"] if character.kind else [_PLAYERS, f"member:{character.owner}"]
        )
        for each in lists:
            self._state.set(each, entity or leaving, listed_as)

    @staticmethod
    def _word_ends(text: str, start: int) -> list[int]:
        ends: list[int] = []
        while len(ends) < _LONGEST_NAME and (word := _WORD.match(text, ends[-1] if ends else start)):
            ends.append(word.end())
        return ends
