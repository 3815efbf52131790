"""A set of numbers."""

import math
import re
from collections.abc import Iterator

from gvd_quiz.drills.answers.base import INCOMPLETE, READING_DIGITS, NumericAnswer, Reading
from gvd_quiz.drills.answers.notation import NOTHING, decimal_commas, rewritten, tidy
from gvd_quiz.drills.answers.vocabulary import parse_typed, takes_commas
from gvd_quiz.drills.errors import ExpressionError
from gvd_quiz.drills.language.display import latex, value_text
from gvd_quiz.drills.language.evaluator import Scope
from gvd_quiz.drills.language.parser import NAME, NUMBER
from gvd_quiz.drills.language.sampling import without_noise
from gvd_quiz.drills.language.values import Call, Constant, Node, Points, as_points

_START = r"(^|[,;{]|\bor\b|\band\b)\s*"  # of a member
_REWRITES = (
    (r"^at\s|\bat(?=\s+x)", ""),
    (r"\+-|-\+", "±"),
    (r"^\|\s*[a-z]\s*\|\s*[=≈](.+)", r"±(\1)"),  # |x| = 2
    (rf"(?<=[\d)])\s+(?={NAME}\s*[=≈])", "; "),  # x = 1 x = 2
    (rf"{_START}(?:{NAME}(?:\{{1,2\}}|,2|\*)?\s*(?:[=≈∈]|\bin\b)|≈)", r"\1 "),  # x₂ ≈, x ∈
    (rf"{_START}(?:(?!\bor\b|\band\b)[^,;{{])*[=≈]", r"\1 "),  # the working before a result
    (r",?\s*(&|\band\b)", " and "),
)
# x² = 2 and 2x = 5, whose right side would pass for the answer
_UNSOLVED = r"(?i)(?<![a-z])(x\s*[-+*/^]\s*[\w(]|\d[-+*/]?x(?![\w.(]))[^,;]*="
_SPACED_NUMBERS = rf"[-+]?{NUMBER}(?:\s+[-+]?{NUMBER})+"
_OTHER_SEPARATOR = r"(?i)[;±]|,\s|\b(or|and)\b"


class SetAnswer(NumericAnswer[Points]):
    kind = "numbers with commas between, or none"

    def expected(self, tree: Node, scope: Scope) -> Points:
        return Points.of(_members(tree, scope))

    def read(self, typed: str) -> Reading[Points]:
        text = tidy(typed)
        if re.search(_UNSOLVED, text):
            raise ExpressionError("Solve the equation, and give only the numbers, such as -1, 2.5.")
        text = rewritten(text, _REWRITES, re.IGNORECASE)
        if NOTHING.fullmatch(text):
            return Reading(Points(), r"\text{none}")
        if re.search("[<>]", text):
            raise ExpressionError("Give the numbers themselves, such as -1, 2.5.")
        text, doubt = _separated(text)
        tree, other_doubt = parse_typed(text)
        points = Points.of(_members(tree, Scope()))
        if any(map(math.isinf, points.members)):
            raise ExpressionError("Give finite numbers, such as -1, 2.5.")
        shown = rf"\{{{latex(value_text(points.members, READING_DIGITS))}\}}"
        found = re.fullmatch(r"([-+]?\d+),(\d+)", text)
        meant = Points((float(f"{found[1]}.{found[2]}"),)) if found else None
        return Reading(points, shown, tuple(_member_trees(tree)), doubt or other_doubt, meant)

    def numbers(self, value: Points) -> tuple[float, ...]:
        return value.members

    def remark(self, given: Points, key: Points) -> str:
        found = sum(
            any(self.is_close(each, member) for each in given.members) for member in key.members
        )
        if found and found == len(given.members):
            return INCOMPLETE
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
    for member in _member_trees(tree):
        yield from map(without_noise, as_points(scope.evaluate(member)).members)


def _member_trees(tree: Node) -> Iterator[Node]:
    match tree:
        case Call("list" | "set" | "interval" | "or" | "and", arguments):
            yield from (member for each in arguments for member in _member_trees(each))
        case Call("±", (Constant(0), size)):
            yield from (Call("negative", (size,)), size)
        case _:
            yield tree
