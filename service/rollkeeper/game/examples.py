"""Examples of each command, made from the game's own ruleset. Ash is a player's character, and Rat a monster."""

import re
from functools import lru_cache

from rollkeeper.dice.text import folded
from rollkeeper.game.commands import Command, split_actor
from rollkeeper.rules import Ruleset
from rollkeeper.rules.schema import Action

Examples = list[tuple[Command, str]]


def _all(tag: str, *pairs: tuple[object, str]) -> Examples:
    """Those that this ruleset has."""
    return [(Command(tag, None, text), meaning) for text, meaning in pairs if isinstance(text, str)]


def _tested(ruleset: Ruleset) -> str | None:
    names = [name for name in ruleset.callable.aliases if name in ruleset.values and not ruleset.values[name].needs]
    return names[-1] if names else None


def _value(ruleset: Ruleset) -> str:
    usual = (each.name for each in ruleset.values.values() if each.show == "always" and each.base and not each.spend_on)
    return _tested(ruleset) or next(usual, "Grit")


def _item(ruleset: Ruleset) -> str | None:
    priced = [each for each in ruleset.items.values() if each.price and each.held]
    return min(priced, key=lambda each: (each.price and each.price.fixed) or 0).name if priced else None


def _aim(ruleset: Ruleset, name: str) -> str:
    check = ruleset.tested_by[name]
    sides = re.search(r"d([0-9]+)", check.roll.text if check.roll else "")
    return name if check.under or check.vs else f"{name} vs {int(sides[1]) // 2 + 2 if sides else 10}"


def checks(ruleset: Ruleset) -> Examples:
    name, table = _tested(ruleset), next(iter(ruleset.tables), None)
    parameters = ruleset.tested_by[name].parameters if name else {}
    open_to_all = [(key, each) for key, each in parameters.items() if each.only_for is None]
    found = _all(
        "roll",
        (name and _aim(ruleset, name), "a check from your sheet"),
        (name and f"{name} +2", "with a one-off modifier"),
        *((f"{name} {key}{'' if each.flag else f' {each.default + 1}'}", "") for key, each in open_to_all),
        (name and f"{name} vs Rat's {name}", "against another's check; a tie goes to them"),
        (f"1d6 + {_value(ruleset)}", "a value from your sheet in plain dice"),
        (table, "a random table"),
        (f"as Ash: {name or '1d6'}", "if you have several characters"),
    )
    return found + _all("odds", (_aim(ruleset, name) if name else "2d6 vs 7", "the chances; nothing is rolled"))


def action(ruleset: Ruleset, each: Action) -> Command:
    verb = each.verbs[0] if each.verbs else "use" if each.name in ruleset.options else ""
    target = "" if each.targets is None or each.on_self else " on Rat" if verb else " Rat"
    return Command("do", None, each.example or f"{verb} {each.name}{target}".strip())


def actions(ruleset: Ruleset) -> Examples:
    rules, item = ruleset.rules, _item(ruleset)
    budget = next((each for each in ruleset.values.values() if each.spend_on and not each.array and each.keep), None)
    choice = next((each for each in ruleset.choices.values() if not (each.required or each.by_gm)), None)
    options = [name for each in ruleset.choices.values() if each.count and choice for name in each.offers]
    gain = (
        f"{budget.spend_on[0]} 1" if budget else next((each for each in options if not ruleset.options[each].on), None)
    )
    taught = next((each.teaches for each in ruleset.items.values() if each.teaches), None)
    thing = item or "Cloak"
    return _all(
        "do",
        (item and f"buy {item}", "see the help on “shop”"),
        (item and rules.gear.sells_for and f"sell {item}", ""),
        (f"equip {thing}", "also unequip and drop"),
        (f"give {thing} to Ash", ""),
        (
            f"level up{f': {gain}' if gain else ''}" if rules.levels and rules.levels.cost is not None else None,
            "with what you choose",
        ),
        (gain and f"spend {gain}", "points and choices that you kept"),
        (rules.learning and taught and f"learn {taught}", ""),
        ("macro slash = 1d20+5, 1d8+3", "then roll “slash”; “forget slash” removes it"),
        ("play Ash", "if you have several characters; “retire Ash” removes one"),
    )


def fighting(ruleset: Ruleset) -> Examples:
    reactions = ruleset.rules.fight.reactions
    own = [each for each in ruleset.actions.values() if each.name not in ruleset.options and not each.by_gm]
    return [(action(ruleset, each), each.about) for each in own[:12]] + _all(
        "do",
        (f"when attacked: {reactions[0]}" if reactions else None, f"a standing order: {', '.join(reactions)}"),
        ("pass", "ends your turn"),
        ("when absent: pass", "what I play for you after a deadline; it can be any action"),
        ("away 5 days", "I play that at once, in each round"),
        ("cancel", "drops what you have queued"),
        ("loot Rat", "then “take THING from Rat”"),
        ("status", "how things stand"),
    )


def orders(ruleset: Ruleset) -> Examples:
    value, tested = _value(ruleset), _tested(ruleset)
    health = next(iter(ruleset.rules.fight.health), value)
    counter = next((each.name for each in ruleset.values.values() if each.counter), None)
    attack = next((each.name for each in ruleset.actions.values() if each.weapons), None)
    return _all(
        "gm",
        ("accept Ash", "after this its numbers change only through the rules or you"),
        (f"set Ash {value} 5", ""),
        (
            f"give party 1 {counter}" if counter else 'give Ash "a wet map"',
            "also items and abilities; a new thing goes in quotes",
        ),
        (f"take Ash {_item(ruleset) or 'Cloak'}", ""),
        (f"item Lucky ring: {value} +1", "an item of your own"),
        ("ability Ash Second wind: heal 1d6, 1 per day", "an ability of your own"),
        ("table Weather: rain, fog, sun", "a random table; “macro” shares a macro"),
        (
            f"roll party {_aim(ruleset, tested) if tested else '1d20 vs 10'}",
            "add “, tell: …” for words that go in private to those who pass",
        ),
        (f"spawn 3 Rat: {health} 4, damage 1d4", "backstage, its numbers stay hidden"),
        (f"reveal Rat {health}", ""),
        ("fight", "also “fight surprised Ash”, “next round”, “leave Ash” and “end fight”"),
        (attack and f"as Rat: {attack} Ash", ""),
        ("damage Ash 1d4", "also “down Ash” and “remove Rat”"),
        ("heal Ash 3", "or “heal Ash full”"),
        (f"effect Ash Blessed: {value} +1 for 3 rounds", "“clear Ash Blessed” ends it"),
        ("deadline 48h", "for each round of a fight; or “deadline off”"),
        ("new day", ""),
        ("status", ""),
        ("allow 41", "what a rule forbade"),
        ("undo 41", ""),
    )


@lru_cache(maxsize=64)
def _by_verb(ruleset: Ruleset) -> dict[tuple[str, str], Command]:
    found = [action(ruleset, each) for each in ruleset.actions.values()]
    found += [command for command, _ in [*actions(ruleset), *fighting(ruleset), *orders(ruleset)]]
    return {(each.tag, folded(each.text.split()[0])): each for each in reversed(found)}


def like(command: Command, ruleset: Ruleset, dice: str | None) -> Command:
    """One that works where `command` did not. `dice` is the parser's own example, if the dice were at fault."""
    if command.tag == "sheet":
        return Command("help", None, "sheet")
    if command.tag not in ("do", "gm"):
        named = ruleset.callable.match(split_actor(command.text)[1])
        if named and named[0] in ruleset.tested_by:
            return Command(command.tag, None, _aim(ruleset, named[0]))
        usual = dice if dice and dice != "1d20+5" and "# to hit" not in dice else checks(ruleset)[0][0].text
        return Command(command.tag, None, usual if ruleset.callable.aliases else dice or "1d20+5")
    actor, text = split_actor(command.text)
    tag = "do" if actor else command.tag
    verb = folded(next(iter(text.split()), ""))
    found = _by_verb(ruleset).get((tag, verb))
    if found is None or folded(found.text) == folded(text):
        return Command("help", None, tag)
    return Command(command.tag, None, f"as {actor}: {found.text}" if actor else found.text)
