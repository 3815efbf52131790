"""Filling `<<expression>>` in card text."""

import math
import re
from decimal import ROUND_HALF_UP, localcontext

from gvd_quiz.cardtext.scanner import find_spans, span_around
from gvd_quiz.drills.errors import ExpressionError
from gvd_quiz.drills.language.display import decimal, is_short, number_text, value_text
from gvd_quiz.drills.language.evaluator import Scope
from gvd_quiz.drills.language.values import Given, Points, Region, Value, as_list, mismatch
from gvd_quiz.drills.signs import with_approximately, with_number

_PLACEHOLDER = re.compile(r"<<(?![\s<])(?P<tight>(?:(?!<<).)+?)>>|<<(?P<spaced> (?:(?!<<).)+? )>>")
_FORMAT = re.compile(r"""(.*):([^:"']*+)""")
_KNOWN_FORMAT = re.compile(r"\+?,?(\.\d{1,2})?[fegd%]")
_CHARACTERS_PER_STEP = 5
_PLACEHOLDER_COST = 20


def fill(template: str, scope: Scope) -> str:
    scope.budget.spend(len(template) // _CHARACTERS_PER_STEP)
    if "<<" not in template:
        return template
    blanked = _PLACEHOLDER.sub(lambda found: "x" * len(found[0]), template)
    spans = find_spans(blanked)
    text, position = "", 0
    for found in _PLACEHOLDER.finditer(template):
        span = span_around(spans, found.start())
        in_maths = span is not None and span.kind == "maths"
        in_code = span is not None and not in_maths
        if found["spaced"] and in_code:
            continue  # `cout << a >> b`
        text += template[position : found.start()]
        position = found.end()
        try:
            value, shown = _shown(found["tight"] or found["spaced"], scope)
        except ExpressionError as error:
            error.args = (f"In {found[0]}: {error}",)
            raise
        scope.budget.spend(_PLACEHOLDER_COST + len(shown) + len(text) // 10_000)
        if _is_words(value) or in_code:
            text += shown
        else:
            after = template[position : position + 3]
            if in_maths and after.startswith("$") and _is_rounded(value):
                text = with_approximately(text)
            text = with_number(text, shown, after, in_maths)
    return text + template[position:]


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
    spec = re.sub(r"^\+?", r"\g<0>z", spec)  # no -0.00
    with localcontext(rounding=ROUND_HALF_UP):  # as on paper; floats round 2.675 down
        text = format(decimal(value), spec)
    return text.replace("e+", "e")


def _is_rounded(value: Value) -> bool:
    numbers = value.members if isinstance(value, Points) else (value,)
    results = (each for each in numbers if isinstance(each, float) and not isinstance(each, Given))
    return any(math.isfinite(each) and not is_short(each) for each in results)


def _is_words(value: Value) -> bool:
    if isinstance(value, tuple):
        return any(map(_is_words, value))
    return not isinstance(value, float | Points | Region)
