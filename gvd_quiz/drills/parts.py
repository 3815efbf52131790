"""One part of a drill, posed with one attempt's numbers."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from gvd_quiz.drill_spec import Part
from gvd_quiz.drills.answers.base import Answer, Rules
from gvd_quiz.drills.answers.table import answer_type
from gvd_quiz.drills.answers.tolerance import Tolerance
from gvd_quiz.drills.errors import ExpressionError, RejectedDraw, located
from gvd_quiz.drills.language.display import DIGITS
from gvd_quiz.drills.language.evaluator import Scope
from gvd_quiz.drills.language.tree import Node
from gvd_quiz.drills.language.values import as_truth
from gvd_quiz.drills.placeholders import fill

MAX_MISTAKES = 20
_ALL_DIGITS = 15
_POSING_COST = 300  # steps of the budget for showing one answer and reading it back


class PosedMistake(Struct, frozen=True):
    index: int
    name: str
    say: str
    value: Any  # of the part's answer type
    typed: str  # the wrong answer as a learner would give it


class PosedPart(Struct, frozen=True):
    prompt: str
    form: str
    key: str
    options: tuple[str, ...]
    answer: Answer[Any]
    tree: Node  # the author's expression for the answer
    value: Any
    mistakes: tuple[PosedMistake, ...]  # those that apply to these numbers

    def mistake_behind(self, given: Any) -> PosedMistake | None:
        return next(
            (each for each in self.mistakes if self.answer.matches(given, each.value)), None
        )


def pose(part: Part, index: int, scope: Scope) -> PosedPart:
    with located("ask", index, "mistakes"):
        if len(part.mistakes) > MAX_MISTAKES:
            raise ExpressionError(f"A part can have at most {MAX_MISTAKES} mistakes.")
        scope.budget.spend(_POSING_COST * (1 + len(part.mistakes)) + len(part.options) ** 2)
    with located("ask", index, "tolerance"):
        tolerance = Tolerance.written(part.tolerance)
    with located("ask", index, "options"):
        options = tuple(fill(option, scope) for option in part.options)
    with located("ask", index, "prompt"):
        prompt = fill(part.prompt, scope)
    with located("ask", index, "answer"):
        answer = answer_type(part, Rules(tolerance, part.variables, options, part.unit), scope)
        tree = answer.authored(fill(part.answer, scope), scope)
        value = answer.expected(tree, scope)
        answer.check_key(value)
        key = _as_typed(answer, value)
    mistakes = tuple(_mistakes(part, index, answer, scope))
    return PosedPart(prompt, answer.form, key, answer.rules.options, answer, tree, value, mistakes)


def require_fair(part: PosedPart, index: int) -> None:
    """Reject numbers with which a mistake would be marked right, or taken for another."""
    for mistake in part.mistakes:
        path = ("ask", index, "mistakes", mistake.index)
        with located(*path):
            givens = (mistake.value, part.answer.read(mistake.typed).value)
        for given in givens:
            if part.answer.matches(given, part.value) or part.answer.is_rough(given, part.value):
                raise RejectedDraw("this mistake gives the right answer.", path)
            for other in part.mistakes:
                if other.say != mistake.say and part.answer.matches(given, other.value):
                    raise RejectedDraw(f"this mistake equals mistake {other.index + 1}.", path)


def _mistakes(part: Part, index: int, answer: Answer[Any], scope: Scope) -> Iterator[PosedMistake]:
    for number, mistake in enumerate(part.mistakes):
        path = ("ask", index, "mistakes", number)
        with located(*path, "when"):
            if mistake.when and not as_truth(scope.value_of(mistake.when)):
                continue
        with located(*path, "value"):
            value = answer.expected(answer.authored(fill(mistake.value, scope), scope), scope)
            typed = _as_typed(answer, value)
        with located(*path, "say"):
            say = fill(mistake.say, scope)
        yield PosedMistake(number, mistake.name or mistake.say, say, value, typed)


def _as_typed(answer: Answer[Any], value: Any) -> str:
    """The value with as many digits as it takes to be marked right."""
    for digits in range(DIGITS, _ALL_DIGITS + 1):
        text = answer.text(value, digits)
        try:
            if answer.matches(answer.read(text).value, value):
                return text
        except ExpressionError as error:
            if digits == _ALL_DIGITS:
                raise ExpressionError(f"A learner could not type “{text}”: {error}") from error
    raise ExpressionError(f"The answer as shown, “{text}”, would not be marked right.")
