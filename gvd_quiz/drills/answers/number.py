"""One number, or one probability."""

import re

from gvd_quiz.drills.answers.base import READING_DIGITS, NumericAnswer, Reading, Tolerance
from gvd_quiz.drills.answers.notation import decimal_commas, last_step, tidy
from gvd_quiz.drills.answers.vocabulary import UnknownWord, parse_typed
from gvd_quiz.drills.errors import ExpressionError, Undefined
from gvd_quiz.drills.language.display import is_short, latex, number_text
from gvd_quiz.drills.language.evaluator import Scope
from gvd_quiz.drills.language.parser import NAME, NUMBER
from gvd_quiz.drills.language.printer import expression_latex, expression_text
from gvd_quiz.drills.language.sampling import without_noise
from gvd_quiz.drills.language.values import Node, as_number

_NUMBER_WITH_UNIT = re.compile(rf"[-+]?{NUMBER}\s*°?{NAME}(?:[ */]{NAME}|\^\S++)*+")
_GROUPED_BY_SPACES = re.compile(r"[-+]?[1-9]\d{0,2}( \d{3})+([.,]\d+)?")
_NOUN = re.compile(r"(?<=[\d)])\s+[^\W\d_]{3,}(?:[ -][^\W\d_]{2,}){0,3}$")
# Words after a number that would change it.
_NO_NOUN = re.compile(
    r"(?i)\b(squared|cubed|factorial|half|halves|thirds?|quarters?|(?!mon|dea|pa|wid|leng|bir)\w+ths?"
    r"|hundreds?|thousands?|\w+illions?|dozens?|plus|minus|more|less|fewer|least|most|not|root|pi)\b"
)
_COMPLEMENT = Tolerance(0.1)


class NumberAnswer(NumericAnswer[float]):
    kind = "a number"

    def expected(self, tree: Node, scope: Scope) -> float:
        return without_noise(as_number(scope.evaluate(tree)))

    def read(self, typed: str) -> Reading[float]:
        text = last_step(tidy(typed))
        try:
            return self.read_without_noun(text)
        except UnknownWord as error:
            if (noun := _NOUN.search(text)) and not _NO_NOUN.search(noun[0]):
                return self.read_without_noun(text[: noun.start()])
            if not _NUMBER_WITH_UNIT.fullmatch(text):
                raise
            message = f"“{error.word}” is not known here. Type only the number."
            raise ExpressionError(message) from error

    def read_without_noun(self, text: str) -> Reading[float]:
        text = last_step(text)
        text = decimal_commas(text.replace(" ", "") if _GROUPED_BY_SPACES.fullmatch(text) else text)
        tree, doubt = parse_typed(text)
        number = Scope().evaluate(tree)
        if not isinstance(number, float):
            raise ExpressionError("Give one number, such as 0.25 or 1/4.")
        number = without_noise(number)
        shown, result = expression_latex(tree, 15), number_text(number, READING_DIGITS)
        if expression_text(tree, 15) != number_text(number, 15):
            shown += (" = " if is_short(number) else r" \approx ") + latex(result)
        if found := re.fullmatch(rf"([-+]?{NUMBER})\s*([%°])", text):
            doubt = f"That is read as {result}. If you mean {found[1]}, leave out the {found[2]}."
            return Reading(number, shown, (tree,), doubt, float(found[1]))
        return Reading(number, shown, (tree,), doubt)

    def numbers(self, value: float) -> tuple[float, ...]:
        return (value,)

    def remark(self, given: float, key: float) -> str:
        return "The size is right, but not the sign." if self.is_close(-given, key) else ""


class ProbabilityAnswer(NumberAnswer):
    kind = "a probability (decimal, fraction or %)"

    def check_key(self, key: float) -> None:
        if not 0 <= key <= 1 + 1e-12:
            raise Undefined(f"{number_text(key)} is not a probability.")

    def is_close(self, given: float, key: float) -> bool:
        """Near 1 the news is in the complement, unless the author set an absolute tolerance."""
        complement_is_close = _COMPLEMENT.allows(1 - given, 1 - key) or abs(given - key) < 1e-12
        tolerance = self.rules.tolerance
        return tolerance.allows(given, key) and (complement_is_close or not tolerance.relative)

    def read(self, typed: str) -> Reading[float]:
        reading = super().read(typed)
        # Here a percentage is never a slip for the bare number.
        is_percentage = reading.other is not None
        return Reading(reading.value, reading.latex, reading.trees) if is_percentage else reading

    def query(self, given: float, key: float) -> str:
        if given > 1 and (self.matches(given / 100, key) or self.is_rough(given / 100, key)):
            return "A probability is at most 1. If you mean a percentage, add %."
        return ""

    def remark(self, given: float, key: float) -> str:
        if not 0 <= given <= 1:
            return "A probability lies between 0 and 1."
        return "That is the probability of the opposite." if self.is_close(1 - given, key) else ""
