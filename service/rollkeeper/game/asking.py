"""Turns [odds] into questions in numbers alone, which can be answered later and elsewhere."""

from rollkeeper.dice.limits import MAX_DICE, TOO_MANY_DICE
from rollkeeper.dice.questions import question_of
from rollkeeper.dice.tree import Expression
from rollkeeper.errors import Refusal
from rollkeeper.game.commands import Command
from rollkeeper.game.reports import Asked, Odds
from rollkeeper.game.scene import Scene
from rollkeeper.rules.calls import as_call, named_numbers, with_marks

MAX_QUESTIONS = 10


def asked(scene: Scene, command: Command, expression: Expression) -> Asked:
    if scene.questions + len(expression.requests) > MAX_QUESTIONS:
        raise Refusal(f"The limit is the odds of {MAX_QUESTIONS} rolls in one post.")
    questions = []
    for request in expression.requests:
        call = as_call(with_marks(request, scene.ruleset))
        if call.hides and not (scene.poster.is_gm and scene.poster.backstage):
            scene.actor = None
            raise Refusal("Those odds would give away a hidden number. Ask for the odds against a number of your own.")
        if request.expression.least_dice + (request.test.target.least_dice if request.test else 0) > MAX_DICE:
            raise Refusal(f"{TOO_MANY_DICE}.")
        question = question_of(call, expression.style)
        text = " ".join(filter(None, [question.expression, call.test.word if call.test else None, question.target]))
        parts = (call.parts or named_numbers(call.expression)) + call.their_parts
        questions.append(Odds(call.label, text, question, parts, call.rows or []))
    scene.questions += len(questions)
    repeats = ["The odds are those of one roll."] * any(each.repeats > 1 for each in expression.requests)
    return Asked(command, questions, expression.notes + repeats)
