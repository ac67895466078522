"""Turns [odds] into questions in numbers alone, which can be answered later and elsewhere."""

from rollkeeper.dice.limits import MAX_DICE, TOO_MANY_DICE
from rollkeeper.dice.numbers import written
from rollkeeper.dice.questions import question_of
from rollkeeper.dice.tree import Expression, Labelled, walk
from rollkeeper.errors import Refusal
from rollkeeper.game.commands import Command
from rollkeeper.game.reports import Asked, Odds
from rollkeeper.game.scene import Scene
from rollkeeper.rules.calls import Call, Part, with_marks

MAX_QUESTIONS = 10


def asked(scene: Scene, command: Command, expression: Expression) -> Asked:
    if scene.questions + len(expression.requests) > MAX_QUESTIONS:
        raise Refusal(f"The limit is the odds of {MAX_QUESTIONS} rolls in one post.")
    questions = []
    for request in expression.requests:
        call = request if isinstance(request, Call) else None
        if call and call.hides and not (scene.poster.is_gm and scene.poster.backstage):
            scene.actor = None
            raise Refusal("Those odds would give away a hidden number. Ask for the odds against a number of your own.")
        if request.expression.least_dice + (request.test.target.least_dice if request.test else 0) > MAX_DICE:
            raise Refusal(f"{TOO_MANY_DICE}.")
        question = question_of(with_marks(request, scene.ruleset), expression.style)
        named = [each for each in walk(request.expression) if isinstance(each, Labelled) and each.label]
        parts = [Part(each.label, written(each.value)) for each in named if each.value is not None]
        text = " ".join(
            filter(None, [question.expression, request.test.word if request.test else None, question.target])
        )
        parts = call.parts + call.their_parts if call and call.parts else parts
        questions.append(Odds(request.label, text, question, parts, (call and call.rows) or []))
    scene.questions += len(questions)
    repeats = ["The odds are those of one roll."] * any(each.repeats > 1 for each in expression.requests)
    return Asked(command, questions, expression.notes + repeats)
