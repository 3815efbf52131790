"""One number, or one probability."""

import math

from gvd_quiz.drills.answers.base import NumericAnswer, Reading
from gvd_quiz.drills.answers.notation import decimal_commas, last_step, parse_typed, tidy
from gvd_quiz.drills.answers.tolerance import ZERO, Tolerance
from gvd_quiz.drills.errors import ExpressionError, Undefined
from gvd_quiz.drills.language.display import is_short, number_text
from gvd_quiz.drills.language.evaluator import Scope
from gvd_quiz.drills.language.printer import expression_text
from gvd_quiz.drills.language.tree import Node
from gvd_quiz.drills.language.values import as_number

READING_DIGITS = 6
_COMPLEMENT = Tolerance(0.1)


class NumberAnswer(NumericAnswer[float]):
    @property
    def form(self) -> str:
        return f"a number, {self.rules.tolerance.wanted}"

    def expected(self, tree: Node, scope: Scope) -> float:
        key = as_number(scope.evaluate(tree))
        if math.isinf(key):
            raise Undefined("The answer is infinite.")
        return 0.0 if abs(key) <= ZERO else key

    def read(self, typed: str) -> Reading[float]:
        tree, doubt = parse_typed(decimal_commas(last_step(tidy(typed))))
        number = Scope().evaluate(tree)
        if not isinstance(number, float) or math.isinf(number):
            raise ExpressionError("Give one finite number, such as 0.25 or 1/4.")
        working, result = expression_text(tree, 15), number_text(number, READING_DIGITS)
        if working != number_text(number, 15):
            working += f" {'=' if is_short(number) else '≈'} {result}"
        return Reading(number, working, doubt)

    def numbers(self, value: float) -> tuple[float, ...]:
        return (value,)

    def remark(self, given: float, key: float) -> str:
        return "The size is right, but not the sign." if self.is_close(-given, key) else ""


class ProbabilityAnswer(NumberAnswer):
    @property
    def form(self) -> str:
        return f"a probability (decimal, fraction or %), {self.rules.tolerance.wanted}"

    def is_close(self, given: float, key: float) -> bool:
        """Near 1 the news is in the complement, unless the author set an absolute tolerance."""
        complement_is_close = _COMPLEMENT.allows(1 - given, 1 - key)
        tolerance = self.rules.tolerance
        return tolerance.allows(given, key) and (complement_is_close or not tolerance.relative)

    def query(self, given: float, key: float) -> str:
        if given > 1 and (self.matches(given / 100, key) or self.is_rough(given / 100, key)):
            return "A probability is at most 1. If you mean a percentage, add %."
        return ""

    def remark(self, given: float, key: float) -> str:
        if not 0 <= given <= 1:
            return "A probability lies between 0 and 1."
        return "That is the probability of the opposite." if self.is_close(1 - given, key) else ""
