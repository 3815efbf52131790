"""A part of the number line."""

import re
from functools import reduce

from gvd_quiz.drills.answers.base import INCOMPLETE, READING_DIGITS, NumericAnswer, Reading
from gvd_quiz.drills.answers.notation import NOTHING, decimal_commas, rewritten, tidy
from gvd_quiz.drills.answers.vocabulary import parse_typed
from gvd_quiz.drills.errors import ExpressionError
from gvd_quiz.drills.language.display import latex, value_text
from gvd_quiz.drills.language.evaluator import UNKNOWN, Scope
from gvd_quiz.drills.language.sampling import without_noise
from gvd_quiz.drills.language.values import EVERYWHERE, Call, Node, Region, as_region, functions_in

_EVERYTHING = re.compile(
    r"R|always|everywhere|everything|(the )?(whole|entire|real)( real)? line"
    r"|(for )?(all|any|every)( real)?( (x|reals|numbers|values))?|(the )?reals",
    re.IGNORECASE,
)
_REWRITES = (
    (r"^\{\s*[a-z]\s*(?:∈\s*R\s*)?[:|](.*)\}$", r"\1"),  # {x : x > 1}
    (r"(^|\bor\b)\s*[a-z]\s*(?:∈|=|\bin\b|\bis\b)", r"\1"),  # x ∈ (1, 2)
    (r"^\s*R\s*[\\∖-]|^\s*(?:x\s+)?outside(?: of)?|^\s*x\s*∉", "not "),  # R \ (1, 2)
    (r"(?:x\s+)?between\s(.+?)\sand\s(.+?)(?=\sor\s|$)", r"(\1; \2)"),
    (r"^(?:from\s)?(.+?)(?:\sto\s|\.\.)(.+)$", r"(\1; \2)"),  # from 1 to 2, 1..2
    (r"(?<![a-z])(?:u|union)(?![a-z])|\|\||(?<=\d)\s+\|\s+(?=x)", " or "),  # U, ||
    (r"\b(?:below|under|(?:less|smaller) than)\b", "<"),
    (r"\b(?:above|over|(?:greater|more|larger) than)\b", ">"),
    (r"(^|\bor\b|\band\b)\s*(?=[<>])", r"\1 x "),  # < 1 or > 2
    (r"&+", " and "),
    (r",\s*(?=or\b|and\b)", " "),
    (r"(^|\bor\b)\s*\]", r"\1("),  # French ]a, b[
    (r"\[\s*($|\bor\b)", r")\1"),  # and its other end
)
THE_REST = re.compile(
    r"(?i)\W*(otherwise|(every|any)where else|else(where)?|(all )?the rest|all other (x|values))\W*"
)
# Students name the axis as their course does.
_AXIS = re.compile(
    r"(?<![a-zA-Z])"
    r"(?:[a-df-zα-ορ-ω]|alpha|beta|gamma|epsilon|eta|theta|lambda|mu|rho|sigma|tau|omega)"
    r"(?![a-zA-Z])"
)


class RegionAnswer(NumericAnswer[Region]):
    kind = "a region, such as 1 < x < 2 or (3, inf)"

    def expected(self, tree: Node, scope: Scope) -> Region:
        pieces = as_region(scope.evaluate(tree)).intervals
        return Region.of((without_noise(low), without_noise(high)) for low, high in pieces)

    def read(self, typed: str) -> Reading[Region]:
        if THE_REST.fullmatch(typed):
            raise ExpressionError("There is no earlier region to go by. Write this one out.")
        text = rewritten(tidy(typed), _REWRITES, re.IGNORECASE)
        if NOTHING.fullmatch(text):
            region, doubt = Region(), ""
        elif _EVERYTHING.fullmatch(text):
            region, doubt = EVERYWHERE, ""
        else:
            try:
                region, doubt = _region(text)
            except ExpressionError:  # perhaps not every comma separates
                region, doubt = _region(decimal_commas(text))
        return Reading(region, latex(value_text(region, READING_DIGITS)), doubt=doubt)

    def numbers(self, value: Region) -> tuple[float, ...]:
        return value.ends

    def remark(self, given: Region, key: Region) -> str:
        if self.matches(~given, key):
            return "That is everything outside the region."
        pieces = [Region((interval,)) for interval in key.intervals]
        is_piece = any(self.matches(given, piece) for piece in pieces)
        return INCOMPLETE if is_piece else ""


def _region(text: str) -> tuple[Region, str]:
    names = set(_AXIS.findall(text))
    axes = {"x", *names} if len(names) == 1 else {"x"}
    tree, doubt = parse_typed(text, dict.fromkeys(axes, UNKNOWN))
    if functions_in(tree) >= {"and", "interval"} and not functions_in(tree) & {"<", ">", "or"}:
        tree = Call("list", tuple(_pieces(tree)))  # "(-inf, 1) and (2, inf)" lists two pieces
    value = Scope().evaluate(tree)
    if isinstance(value, tuple) and not all(isinstance(item, float) for item in value):
        pieces = [as_region(item) for item in value]
        # `x > 1, x < 2` means both, and `x < 1, x > 2` either.
        common = reduce(Region.__and__, pieces)
        region = common if common.intervals else reduce(Region.__or__, pieces)
    elif isinstance(tree, Call) and tree.function == "list" and not text.startswith("["):
        raise ExpressionError("Put an interval in brackets, as in (1, 2), or write 1 < x < 2.")
    else:
        region = as_region(value)
    if not region.intervals:
        raise ExpressionError("No x satisfies all of that. Join pieces with “or”, or type none.")
    return region, doubt


def _pieces(tree: Node) -> list[Node]:
    is_joined = isinstance(tree, Call) and tree.function in ("and", "list")
    return (
        [p for each in getattr(tree, "arguments", ()) for p in _pieces(each)]
        if is_joined
        else [tree]
    )
