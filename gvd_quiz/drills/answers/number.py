"""One number, or one probability."""

import math
import re
from fractions import Fraction

from gvd_quiz.drills.answers.base import READING_DIGITS, NumericAnswer, Reading
from gvd_quiz.drills.answers.notation import decimal_commas, last_step, tidy
from gvd_quiz.drills.answers.tolerance import ZERO, Tolerance
from gvd_quiz.drills.answers.vocabulary import UnknownWord, parse_typed
from gvd_quiz.drills.errors import ExpressionError, Undefined
from gvd_quiz.drills.language.display import DIGITS, is_short, number_text
from gvd_quiz.drills.language.evaluator import Scope
from gvd_quiz.drills.language.parser import NAME, NUMBER
from gvd_quiz.drills.language.printer import expression_text
from gvd_quiz.drills.language.tree import Node
from gvd_quiz.drills.language.values import as_number, same

_UNIT_SPACERS = str.maketrans("", "", " ()*")  # so that m/s² is m/s^2, and N·m is N m
_NUMBER_WITH_UNIT = re.compile(rf"[-+]?{NUMBER}\s*°?{NAME}(?:[ */]{NAME}|\^\S++)*+")
_GROUPED_BY_SPACES = re.compile(r"[-+]?[1-9]\d{0,2}( \d{3})+([.,]\d+)?")
_LARGEST_DENOMINATOR = 10_000
_COMPLEMENT = Tolerance(0.1)


class NumberAnswer(NumericAnswer[float]):
    @property
    def form(self) -> str:
        unit = f" in {self.rules.unit}" if self.rules.unit else ""
        return f"a number{unit}, {self.rules.tolerance.wanted}"

    def expected(self, tree: Node, scope: Scope) -> float:
        key = as_number(scope.evaluate(tree))
        if math.isinf(key):
            raise Undefined("The answer is infinite.")
        return self.rules.tolerance.cleaned(key)

    def read(self, typed: str) -> Reading[float]:
        text = self._bare(last_step(tidy(typed)))
        try:
            tree, doubt = parse_typed(text)
        except UnknownWord as error:
            if not _NUMBER_WITH_UNIT.fullmatch(text):
                raise
            unit = self.rules.unit
            advice = f"Give it in {unit}." if unit else "Type only the number."
            raise ExpressionError(f"“{error.word}” is not known here. {advice}") from error
        number = Scope().evaluate(tree)
        if not isinstance(number, float) or math.isinf(number):
            raise ExpressionError("Give one finite number, such as 0.25 or 1/4.")
        working, result = expression_text(tree, 15), number_text(number, READING_DIGITS)
        if working != number_text(number, 15):
            working += f" {'=' if is_short(number) else '≈'} {result}"
        if found := re.fullmatch(rf"([-+]?{NUMBER})\s*([%°])", text):
            doubt = f"That is read as {result}. If you mean {found[1]}, leave out the {found[2]}."
            return Reading(number, working, doubt, float(found[1]))
        return Reading(number, working, doubt)

    def text(self, value: float, digits: int = DIGITS) -> str:
        gap = "" if self.rules.unit in ("", "%", "°") else " "
        shown = number_text(value, digits)
        if self.rules.tolerance.amount == 0 and not is_short(value):
            fraction = Fraction(value).limit_denominator(_LARGEST_DENOMINATOR)
            shown = str(fraction) if same(float(fraction), value) else shown
        return shown + gap + self.rules.unit

    def _bare(self, text: str) -> str:
        """Without the part's unit, or anything that groups the digits."""
        if self.rules.unit:
            signs = tidy(self.rules.unit).translate(_UNIT_SPACERS)
            unit = r"[\s()*]*".join(map(re.escape, signs))
            text = re.sub(rf"(?<=[\d)\s])\s*{unit}\)?$", "", text)
        if _GROUPED_BY_SPACES.fullmatch(text):
            text = text.replace(" ", "")
        return decimal_commas(text)

    def numbers(self, value: float) -> tuple[float, ...]:
        return (value,)

    def remark(self, given: float, key: float) -> str:
        return "The size is right, but not the sign." if self.is_close(-given, key) else ""


class ProbabilityAnswer(NumberAnswer):
    @property
    def form(self) -> str:
        return f"a probability (decimal, fraction or %), {self.rules.tolerance.wanted}"

    def check_key(self, key: float) -> None:
        if not 0 <= key <= 1 + ZERO:
            raise Undefined(f"{number_text(key)} is not a probability.")

    def is_close(self, given: float, key: float) -> bool:
        """Near 1 the news is in the complement, unless the author set an absolute tolerance."""
        complement_is_close = _COMPLEMENT.allows(1 - given, 1 - key)
        tolerance = self.rules.tolerance
        return tolerance.allows(given, key) and (complement_is_close or not tolerance.relative)

    def read(self, typed: str) -> Reading[float]:
        reading = super().read(typed)
        # Here a percentage is never a slip for the bare number.
        return reading if reading.other is None else Reading(reading.value, reading.text)

    def query(self, given: float, key: float) -> str:
        if given > 1 and (self.matches(given / 100, key) or self.is_rough(given / 100, key)):
            return "A probability is at most 1. If you mean a percentage, add %."
        return ""

    def remark(self, given: float, key: float) -> str:
        if not 0 <= given <= 1:
            return "A probability lies between 0 and 1."
        return "That is the probability of the opposite." if self.is_close(1 - given, key) else ""
