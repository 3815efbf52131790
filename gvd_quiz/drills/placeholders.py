"""Filling `<<expression>>` in card text."""

import math
import re
from collections.abc import Iterator
from decimal import ROUND_HALF_UP, localcontext

from gvd_quiz.cardtext.scanner import find_spans, span_around
from gvd_quiz.drills import signs
from gvd_quiz.drills.errors import ExpressionError
from gvd_quiz.drills.language.display import decimal, is_short, number_text, value_text
from gvd_quiz.drills.language.evaluator import Scope
from gvd_quiz.drills.language.matrices import is_matrix
from gvd_quiz.drills.language.printer import (
    as_quotient,
    exactly,
    expression_latex,
    expression_text,
    is_sum,
)
from gvd_quiz.drills.language.values import (
    Call,
    Constant,
    Given,
    Node,
    Points,
    Value,
    Variable,
    as_list,
    as_number,
    as_tree,
    flattened,
    has_formula,
    mapped,
    mismatch,
    same,
)

_PLACEHOLDER = re.compile(r"<<(?![\s<])(?P<tight>(?:(?!<<).)+?)>>|<<(?P<spaced> (?:(?!<<).)+? )>>")
_FORMAT = re.compile(r"""(.*):([^:"']*+)""")
_KNOWN_FORMAT = re.compile(r"\+?,?(\.\d{1,2})?[fegd%]|fraction|exact|column|")
_CHARACTERS_PER_STEP = 5
_PLACEHOLDER_COST = 20


def fill(template: str, scope: Scope, typeset: bool = True) -> str:
    """`typeset` is for card text. An expression takes its values as they are typed."""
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
        position, length = found.end(), len(text)
        try:
            source, spec = _source_and_format(found)
            value, after = scope.value_of(source), template[position : position + 12]
            if in_code or _is_words(value):
                text += _as_text(value, spec)
            elif not typeset and has_formula(value):
                text += f"({_as_text(value, spec)})"
            else:
                text = _with_value(text, value, spec, after, in_maths, typeset)
        except ExpressionError as error:
            error.args = (f"In {found[0]}: {error}",)
            raise
        scope.budget.spend(_PLACEHOLDER_COST + len(text) - length + length // 10_000)
    letters = [name for name, value in scope.values.items() if isinstance(value, Variable)]
    return signs.without_idle_terms(text + template[position:], letters)


def rounded_values(template: str, scope: Scope) -> Iterator[tuple[str, Node, Value]]:
    """Each placeholder whose numbers lose digits: its text, its expression and what is shown."""
    for found in _PLACEHOLDER.finditer(template):
        try:
            source, spec = _source_and_format(found)
            value = scope.value_of(source)
        except ExpressionError:
            continue  # it is in code, and no placeholder
        if spec in ("fraction", "exact") or not all(isinstance(n, float) for n in flattened(value)):
            continue
        shown = mapped(value, lambda number, spec=spec: _as_read(number, spec))  # type: ignore[misc]
        pairs = zip(flattened(shown), flattened(value), strict=False)
        if not all(same(as_number(one), as_number(other)) for one, other in pairs):
            yield found[0], scope.parse(source), shown


def _as_read(number: float, spec: str) -> Value:
    return Scope().value_of(_number(number, spec).replace(",", ""))


def _source_and_format(placeholder: re.Match[str]) -> tuple[str, str]:
    inside = placeholder["tight"] or placeholder["spaced"]
    source, spec = found.groups() if (found := _FORMAT.fullmatch(inside)) else (inside, "")
    if not _KNOWN_FORMAT.fullmatch(spec := spec.strip()):
        raise ExpressionError(f"“{spec}” is not a format. Use one like .2f, .3g, .0% or fraction.")
    return source, spec


def _with_value(
    text: str, value: Value, spec: str, after: str, in_maths: bool, typeset: bool
) -> str:
    # Outside maths, and between the author's own brackets, a list is items with commas.
    is_vector = isinstance(value, tuple) and in_maths and not signs.is_enclosed(text, after)
    needs_maths = has_formula(value) or is_matrix(value) or spec in ("exact", "column")
    if typeset and (needs_maths or is_vector or (in_maths and spec == "fraction")):
        tree = _tree(tuple((each,) for each in as_list(value)) if spec == "column" else value, spec)
        is_bare_list = isinstance(value, tuple) and in_maths and not (is_vector or is_matrix(value))
        shown = expression_latex(tree)
        shown = shown[1:-1] if is_bare_list and spec != "column" else shown
        if not in_maths:
            return f"{text}${shown}$"
        return signs.with_formula(text, shown, after, is_sum(tree), isinstance(tree, Call))
    if in_maths and after.startswith("$") and _is_rounded(value):
        text = signs.with_approximately(text)
    return signs.with_number(text, _as_text(value, spec), after, in_maths)


def _tree(value: Value, spec: str) -> Node:
    if isinstance(value, tuple | Points):
        return Call("list", tuple(_tree(item, spec) for item in as_list(value)))
    if not isinstance(value, float) or spec == "exact":
        return exactly(as_tree(value))
    if spec == "fraction":
        return as_quotient(value) or Constant(value)
    return Constant(Given.written(_number(value, spec), value))


def _as_text(value: Value, spec: str) -> str:
    if has_formula(value) or (is_matrix(value) and not _is_words(value)):
        return expression_text(_tree(value, spec))
    if spec in ("", "column"):
        return value_text(value)
    items = as_list(value) if isinstance(value, tuple | Points) else (value,)
    return ", ".join(_number(item, spec) for item in items) or "none"


def _number(value: Value, spec: str) -> str:
    if not isinstance(value, float):
        raise mismatch("a number to format", value)
    if math.isinf(value) or spec in ("", "column"):
        return number_text(value)
    if spec in ("fraction", "exact"):
        return expression_text(_tree(value, spec))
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
    return any(isinstance(each, str | bool) for each in flattened(value))
