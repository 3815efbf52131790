"""One part of a drill, posed with one attempt's numbers."""

import math
from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from gvd_quiz.drill_spec import Part
from gvd_quiz.drills.answers.base import Rules, Tolerance
from gvd_quiz.drills.answers.marker import Marker
from gvd_quiz.drills.errors import ExpressionError, RejectedDraw, Undefined, located
from gvd_quiz.drills.givens import variables_of
from gvd_quiz.drills.language.display import DIGITS, is_short, significant
from gvd_quiz.drills.language.evaluator import Scope
from gvd_quiz.drills.language.values import (
    Budget,
    Call,
    Constant,
    Node,
    Value,
    as_numbers,
    as_truth,
    flattened,
    has_formula,
    is_whole,
    mapped,
    names_in,
    substitute,
    walk,
)
from gvd_quiz.drills.placeholders import fill

MAX_MISTAKES = 20
REPLY = "reply"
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
    marker: Marker
    scope: Scope
    tree: Node  # the author's expression for the answer
    value: Any
    key: str = ""  # as a learner could type it
    typeset_key: str = ""
    mistakes: tuple[PosedMistake, ...] = ()  # those that apply to these numbers

    @property
    def form(self) -> str:
        return self.marker.instruction

    @property
    def options(self) -> tuple[str, ...]:
        return self.marker.answer.rules.options

    def is_right(self, given: Any) -> bool:
        if not self.marker.part.right_if:
            return self.marker.matches(given, self.value)
        try:
            return self.meets_condition(given)
        except ExpressionError:  # of another size, say, or with no value where one is needed
            return False

    def is_rough(self, given: Any, fewest_digits: int = 2) -> bool:
        has_one_answer = not self.marker.part.right_if
        return has_one_answer and self.marker.is_rough(given, self.value, fewest_digits)

    def meets_condition(self, given: Any) -> bool:
        rules = self.marker.answer.rules
        scope = replace(self.scope, budget=Budget(), tolerance=rules.tolerance.amount)
        scope = scope.including({variable.name: variable for variable in rules.variables})
        reply = scope.evaluate(self.marker.answer.as_tree(given))
        scope = scope.including({REPLY: reply})
        condition = scope.parse(self.marker.part.right_if)
        equalities = (
            node for node in walk(condition) if isinstance(node, Call) and node.function == "=="
        )
        met = (each for each in equalities if _holds_but_for_rounding(each, scope, reply))
        return as_truth(scope.evaluate(substitute(condition, dict.fromkeys(met, Constant(True)))))

    def mistake_behind(self, given: Any) -> PosedMistake | None:
        return next((m for m in self.mistakes if self.marker.matches(given, m.value)), None)


def pose(part: Part, index: int, scope: Scope) -> PosedPart:
    with located("ask", index, "mistakes"):
        if len(part.mistakes) > MAX_MISTAKES:
            raise ExpressionError(f"A part can have at most {MAX_MISTAKES} mistakes.")
        scope.budget.spend(_POSING_COST * (1 + len(part.mistakes)) + len(part.options) ** 2)
    with located("ask", index, "tolerance"):
        usual = Tolerance(counts_exactly=not (part.unit or part.up_to))
        tolerance = Tolerance.written(part.tolerance) if part.tolerance else usual
    with located("ask", index, "variables"):
        variables = variables_of(part, scope)
    with located("ask", index, "options"):
        options = tuple(fill(option, scope) for option in part.options)
    with located("ask", index, "prompt"):
        prompt = fill(part.prompt, scope)
    own = scope.including({variable.name: variable for variable in variables})
    with located("ask", index, "answer"):
        source = fill(part.answer, scope, typeset=False)
        marker = Marker(part, Rules(tolerance, variables, options=options), source, own)
        tree = marker.answer.authored(source, own)
        posed = PosedPart(prompt, marker, scope, tree, marker.answer.expected(tree, own))
        marker.answer.check_key(posed.value)
    with located("ask", index, "right_if"):
        if part.right_if and not posed.meets_condition(posed.value):
            raise Undefined(f"The `answer`, {marker.text(posed.value)}, does not pass `right_if`.")
    with located("ask", index, "answer"):
        digits = _digits_needed(marker, posed.value, posed.is_right)
    return replace(
        posed,
        key=marker.text(posed.value, digits),
        typeset_key=marker.typeset(posed.value, digits),
        mistakes=tuple(_mistakes(part, index, marker, scope, own)),
    )


def require_fair(part: PosedPart, index: int) -> None:
    """Reject numbers with which a mistake would be marked right, or taken for another."""
    for mistake in part.mistakes:
        path = ("ask", index, "mistakes", mistake.index)
        with located(*path):
            for given in (mistake.value, part.marker.read(mistake.typed).value):
                if part.is_right(given) or part.is_rough(given):
                    raise RejectedDraw("this mistake gives the right answer.", path)
                for other in part.mistakes:
                    if other.say != mistake.say and part.marker.matches(given, other.value):
                        raise RejectedDraw(f"this mistake equals mistake {other.index + 1}.", path)


def _mistakes(
    part: Part, index: int, marker: Marker, scope: Scope, own: Scope
) -> Iterator[PosedMistake]:
    for number, mistake in enumerate(part.mistakes):
        path = ("ask", index, "mistakes", number)
        with located(*path, "when"):
            if mistake.when and not as_truth(scope.value_of(mistake.when)):
                continue
        with located(*path, "value"):
            tree = marker.answer.authored(fill(mistake.value, scope, typeset=False), own)
            value = marker.answer.expected(tree, own)
            digits = _digits_needed(marker, value, lambda given, v=value: marker.matches(given, v))
        with located(*path, "say"):
            say = fill(mistake.say, scope)
        yield PosedMistake(
            number, mistake.name or mistake.say, say, value, marker.text(value, digits)
        )


def _digits_needed(marker: Marker, value: Any, is_right: Any) -> int:
    """For the value, as it is shown, to be marked right."""
    for digits in range(DIGITS, _ALL_DIGITS + 1):
        text = marker.text(value, digits)
        try:
            if is_right(marker.read(text).value):
                return digits
        except ExpressionError as error:
            if digits == _ALL_DIGITS:
                raise ExpressionError(f"A learner could not type “{text}”: {error}") from error
    raise ExpressionError(f"The answer as shown, “{text}”, would not be marked right.")


def _holds_but_for_rounding(equality: Call, scope: Scope, reply: Value) -> bool:
    """(0.707, 0.707) has length 1: its sides differ by less than its last digits can explain."""
    entries = flattened(reply)
    if has_formula(reply) or REPLY not in names_in(equality):
        return False

    def gaps(changed: int | None) -> list[float]:
        places = iter(range(len(entries)))
        moved = mapped(reply, lambda n: n + _last_digit(n) / 2 if next(places) == changed else n)
        return as_numbers(
            (scope.including({REPLY: moved}).evaluate(Call("-", equality.arguments)),)
        )

    try:
        base = gaps(None)
        trials = [
            gaps(at) for at, n in enumerate(entries) if isinstance(n, float) and _last_digit(n)
        ]
    except ExpressionError:
        return False
    return bool(trials) and all(
        abs(gap) <= 1.01 * sum(abs(trial[at] - gap) for trial in trials)
        for at, gap in enumerate(base)
    )


def _last_digit(number: float) -> float:
    """Its place value, for a decimal of three digits or more. A shorter one is taken as exact."""
    if (
        not math.isfinite(number)
        or is_whole(number)
        or not (is_short(number) or type(number) is not float)
    ):
        return 0
    _, digits, exponent = significant(number, 15).normalize().as_tuple()
    return 10.0 ** int(exponent) if len(digits) >= 3 else 0
