"""What an action does when its TOML says it all: a check, then damage, healing and effects."""

from rollkeeper.dice.formulas import Formula
from rollkeeper.dice.nodes import tidy_sum
from rollkeeper.dice.numbers import Number
from rollkeeper.dice.text import listed
from rollkeeper.game import effects
from rollkeeper.game.acts import Act, Combatant, Outcome
from rollkeeper.game.scene import Scene
from rollkeeper.rules import points, words
from rollkeeper.rules.calls import Call
from rollkeeper.rules.character import Ongoing
from rollkeeper.rules.checks import bound, weapon_of
from rollkeeper.rules.display import figure
from rollkeeper.rules.schema import Action


def resolve(scene: Scene, act: Act, action: Action) -> None:
    """One check serves for all targets if the action gives the number to beat; else each is tried in turn."""
    others = [each.name for each in act.targets if each != act.actor]
    if not (action.check or action.says):
        said = f"{act.actor.name} uses {action.name}{f' on {listed(others)}' if others else ''}."
        scene.narrate(act.actor.sheet, said)
    aims = bool(action.check and action.vs is None and others and action.damage)
    shared = None if aims else _check(act, action)
    if action.says and (shared is None or shared.success is not False):
        said = action.says.replace("{target}", "{targets}").replace("{actor}", act.actor.name)
        said = said.replace("{targets}", listed(others) or act.actor.name)
        scene.narrate(act.actor.sheet, said)
    for target in act.targets:
        weapon = act.items[0] if act.items and action.weapons else None
        outcome = act.check(act.actor, action.check or "", against=target, weapon=weapon) if aims else shared
        if outcome is None or outcome.success is not False:
            _affect(scene, act, action, target, critical=bool(outcome and action.critical in outcome.marks))


def _check(act: Act, action: Action) -> Outcome | None:
    if action.check is None:
        return None
    if action.vs is None:
        return act.check(act.actor, action.check)
    theirs = [name.removeprefix(words.THEIRS) for name in action.vs.names if name.startswith(words.THEIRS)]
    hidden = any(target.hides(name) for target in act.targets for name in theirs)
    number = act.actor.sheet.worked(action.vs, _numbers(act, action, action.vs, act.targets))
    return act.check(act.actor, action.check, vs=number, hidden=hidden or act.actor.hides(""))


def _numbers(act: Act, action: Action, formula: Formula, targets: list[Combatant]) -> dict[str, Number]:
    """Where there are several targets, a value of theirs is the highest."""
    own: dict[str, Number] = {words.TARGETS: len(act.targets), **{name: act[name] for name in action.parameters}}
    for name in formula.names:
        if name.startswith(words.THEIRS):
            own[name] = max(each.sheet.value(name.removeprefix(words.THEIRS)) for each in targets)
    return own


def _affect(scene: Scene, act: Act, action: Action, target: Combatant, critical: bool) -> None:
    sheet = target.sheet
    if action.damage:
        amount = _amount(scene, act, action, action.damage, target, critical)
        if amount is None:
            scene.say(f"{act.actor.name}'s sheet gives no damage, so that is for the GM.")
        else:
            act.damage(target, amount, action.reduced)
    if action.heal:
        act.heal(target, _amount(scene, act, action, action.heal, target, critical) or 0)
    for name in action.restores:
        points.set_left(sheet, name, sheet.size(name))
        scene.tell(sheet, f"{sheet.name}: {figure(sheet, name)}.")
    for name, formula in action.gains.items():
        points.change_value(sheet, name, act.actor.sheet.worked(formula, _numbers(act, action, formula, [target])))
        scene.tell(sheet, f"{sheet.name}: {figure(sheet, name)}.")
    if action.clears:
        if not (sheet.has.rank(action.clears) or action.restores or action.heal or action.check):
            act.refuse(f"{sheet.name} does not have {action.clears}.")
        act.clear(target, action.clears)
    if action.effect:
        act.apply(target, action.effect)
    ability = act.actor.sheet.has.abilities.get(action.name)
    if ability and (modifiers := ability.feature.modifiers):
        text = ", ".join(f"{name} {each.text}" for name, each in modifiers.items())
        effects.apply(scene, sheet, action.name, Ongoing(rounds=1, text=text, secret=sheet.character.hidden))


def _amount(
    scene: Scene, act: Act, action: Action, formula: Formula, target: Combatant, critical: bool
) -> Number | None:
    """A critical rolls the dice twice. None if the formula comes to nothing at all."""
    sheet = act.actor.sheet
    item = act.items[0].item if act.items else weapon_of(sheet, None)
    own = _numbers(act, action, formula, [target])
    terms, parts = bound(sheet, formula, own, item)
    terms += [term for term in bound(sheet, formula, own, item)[0] if critical and term[1].value is None]
    node = tidy_sum(terms)
    if node.value is not None:
        return node.value or (None if sheet.ruleset.any_names else 0)
    hidden = sheet.character.hidden or any(
        target.hides(name.removeprefix(words.THEIRS)) for name in own if name.startswith(words.THEIRS)
    )
    label = f"{sheet.name}: {'damage' if formula is action.damage else 'healing'}"
    return scene.throw(Call(node, None, label, 1, parts=parts), "all" if hidden else None).roll.total or 0
