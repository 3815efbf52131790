"""A set of numbers."""

import math
import re
from collections.abc import Iterator

from gvd_quiz.drills.answers.base import NumericAnswer, Reading
from gvd_quiz.drills.answers.notation import (
    NOTHING,
    decimal_commas,
    parse_typed,
    takes_commas,
    tidy,
)
from gvd_quiz.drills.answers.number import READING_DIGITS
from gvd_quiz.drills.answers.tolerance import ZERO
from gvd_quiz.drills.errors import ExpressionError
from gvd_quiz.drills.language.display import value_text
from gvd_quiz.drills.language.evaluator import Scope
from gvd_quiz.drills.language.parser import NAME, NUMBER
from gvd_quiz.drills.language.tree import Call, Node
from gvd_quiz.drills.language.values import Points, as_points

# `x =`, `x₂ ≈`, `x_{1,2} =` or `x ∈`, at the start of a member.
_LABEL = rf"(?i)(^|[,;{{]|\bor\b|\band\b)\s*(?:{NAME}(?:\{{1,2\}}|,2|\*)?\s*(?:[=≈∈]|\bin\b)|≈)"
_SPACED_NUMBERS = rf"[-+]?{NUMBER}(?:\s+[-+]?{NUMBER})+"
_OTHER_SEPARATOR = r"(?i)[;±]|,\s|\b(or|and)\b"


class SetAnswer(NumericAnswer[Points]):
    @property
    def form(self) -> str:
        return f"numbers with commas between, or none; {self.rules.tolerance.wanted}"

    def expected(self, tree: Node, scope: Scope) -> Points:
        return Points.of(0.0 if abs(each) <= ZERO else each for each in _members(tree, scope))

    def read(self, typed: str) -> Reading[Points]:
        text = re.sub(_LABEL, r"\1 ", tidy(typed)).strip()
        if NOTHING.fullmatch(text):
            return Reading(Points(), "none")
        text, comma_doubt = _separated(re.sub(r",?\s*(&|\band\b)", " and ", text))
        tree, doubt = parse_typed(text)
        points = Points.of(_members(tree, Scope()))
        if any(map(math.isinf, points.members)):
            raise ExpressionError("Give finite numbers, such as -1, 2.5.")
        shown = value_text(points.members, READING_DIGITS)
        return Reading(points, f"{{{shown}}}", doubt or comma_doubt)

    def numbers(self, value: Points) -> tuple[float, ...]:
        return value.members

    def remark(self, given: Points, key: Points) -> str:
        found = sum(
            any(self.is_close(each, member) for each in given.members) for member in key.members
        )
        if found and found == len(given.members):
            return "That is right as far as it goes, but there is more."
        return "Only part of that is right." if found else ""


def _separated(text: str) -> tuple[str, str]:
    """The text with commas between members only, and any doubt about them."""
    if re.fullmatch(_SPACED_NUMBERS, text.replace(",", ".")) and not re.search(r",\s", text):
        text = "; ".join(text.split())
    if "." in text or takes_commas(text) or not re.search(r"\d,\d", text):
        return text, ""
    if re.search(_OTHER_SEPARATOR, text):
        return decimal_commas(text), ""
    return text, "A comma could be a decimal comma here. Write 1.5 for one number or 1, 5 for two."


def _members(tree: Node, scope: Scope) -> Iterator[float]:
    if isinstance(tree, Call) and tree.function in ("list", "set", "interval", "or", "and"):
        for argument in tree.arguments:
            yield from _members(argument, scope)
    else:
        yield from as_points(scope.evaluate(tree)).members
