"""Filling `<<expression>>` in card text, so that the result reads as if written by hand."""

import math
import re
from bisect import bisect_right
from decimal import ROUND_HALF_UP, localcontext

from gvd_quiz.drills.errors import ExpressionError
from gvd_quiz.drills.language.display import decimal, is_short, latex, number_text, value_text
from gvd_quiz.drills.language.evaluator import Scope
from gvd_quiz.drills.language.values import Given, Points, Region, Value, as_list, mismatch
from gvd_quiz.spans import Span, find_spans

_PLACEHOLDER = re.compile(r"<<(?![\s<])((?:(?!<<).)+?)>>|<<( (?:(?!<<).)+? )>>")
_FORMAT = re.compile(r"""(.*):([^:"']*+)""")
_KNOWN_FORMAT = re.compile(r"\+?,?(\.\d{1,2})?[fegd%]")
_CHARACTERS_PER_STEP = 5
_PLACEHOLDER_COST = 20
_LOOK_BEHIND = 40
_OPERATOR = re.compile(r"([-−+±*×·]|\\times|\\cdot|\\pm|\\div|/)\s*$")
_FACTOR = re.compile(r"(?:[\d)]|(?<![\\a-zA-Z])[a-zA-Z])\s*$")
_EQUALS = re.compile(r"(?<![<>!=:\\])=(?=\s*$)")
_TERM_THEN_SIGN = re.compile(r"(?:[)}\]]|(?<![\\\w])\w+|\\mu\w*)\s*([-+])\s*$")


def fill(template: str, scope: Scope) -> str:
    scope.budget.spend(len(template) // _CHARACTERS_PER_STEP)
    if "<<" not in template:
        return template
    blanked = _PLACEHOLDER.sub(lambda found: "x" * len(found[0]), template)
    spans = find_spans(blanked)
    text, position = "", 0
    for found in _PLACEHOLDER.finditer(template):
        within = _kind_at(found.start(), spans)
        if found[2] and within not in ("", "maths"):
            continue  # `cout << a >> b`
        text += template[position : found.start()]
        position = found.end()
        try:
            value, shown = _shown(found[1] or found[2], scope)
        except ExpressionError as error:
            error.args = (f"In {found[0]}: {error}",)
            raise
        scope.budget.spend(_PLACEHOLDER_COST + len(shown) + len(text) // 10_000)
        if _is_words(value) or within not in ("", "maths"):
            text += shown
        else:
            after = template[position : position + 3]
            if within == "maths" and after.startswith("$") and _is_rounded(value):
                text = text[:-_LOOK_BEHIND] + _EQUALS.sub(r"\\approx ", text[-_LOOK_BEHIND:])
            text = _appended(text, shown, after, within == "maths")
    return text + template[position:]


def _kind_at(position: int, spans: list[Span]) -> str:
    index = bisect_right(spans, position, key=lambda span: span.start) - 1
    return spans[index].kind if index >= 0 and position < spans[index].end else ""


def _shown(source: str, scope: Scope) -> tuple[Value, str]:
    if not (found := _FORMAT.fullmatch(source)):
        value = scope.value_of(source)
        return value, value_text(value)
    if not _KNOWN_FORMAT.fullmatch(spec := found[2].strip()):
        raise ExpressionError(f"“{spec}” is not a format. Use one like .2f, .3g, .1e or .0%.")
    value = scope.value_of(found[1])
    items = as_list(value) if isinstance(value, tuple | Points) else (value,)
    return value, ", ".join(_formatted(item, spec) for item in items) or "none"


def _formatted(value: Value, spec: str) -> str:
    if not isinstance(value, float):
        raise mismatch("a number to format", value)
    if math.isinf(value):
        return number_text(value)
    spec = re.sub(r"(\.\d+)?d", ".0f", spec)
    with localcontext(rounding=ROUND_HALF_UP):  # as on paper; floats round 2.675 down
        text = format(decimal(value), re.sub(r"^\+?", r"\g<0>z", spec))
    return text.replace("e+", "e")


def _is_rounded(value: Value) -> bool:
    numbers = value.members if isinstance(value, Points) else (value,)
    results = (each for each in numbers if isinstance(each, float) and not isinstance(each, Given))
    return any(math.isfinite(each) and not is_short(each) for each in results)


def _is_words(value: Value) -> bool:
    if isinstance(value, tuple):
        return any(map(_is_words, value))
    return not isinstance(value, float | Points | Region)


def _appended(before: str, number: str, after: str, in_maths: bool) -> str:
    """`x - -2` becomes `x + 2`, and `-2^2` becomes `(-2)^2`."""
    tail = before[-_LOOK_BEHIND:]
    negative = number.startswith("-") and "," not in number
    compound = bool(re.search(r"/|\de", number))
    raised = after.lstrip().startswith(("^", "²", "³")) or (in_maths and after.startswith("!"))
    is_operand = _follows_operator(tail) or (in_maths and _FACTOR.search(tail))
    is_divisor = tail.rstrip().endswith("/")
    if negative and in_maths and not raised and (sign := _TERM_THEN_SIGN.search(tail)):
        before = before[: len(before) - len(tail) + sign.start(1)]
        before += "+ " if sign[1] == "-" else "- "
        number = number[1:]
    elif (negative and (raised or is_operand)) or (compound and (raised or is_divisor)):
        number = f"({number})"

    if not in_maths:
        return before + re.sub(r"(?<!e)-", "−", number)
    return before + (f"{{{latex(number)}}}" if tail.endswith(("^", "_")) else latex(number))


def _follows_operator(tail: str) -> bool:
    is_bullet = re.search(r"(^|\n)\s*[-+*] +$|\*\*$|\s\*$", tail)
    return bool(_OPERATOR.search(tail)) and not is_bullet
