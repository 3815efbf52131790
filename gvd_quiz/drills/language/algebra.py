"""Builds formulas without the clutter of `1*x`, `x + 0` and `x + -2`."""

import math
from functools import reduce

from gvd_quiz.drills.language.display import as_fraction
from gvd_quiz.drills.language.operators import ARITHMETIC
from gvd_quiz.drills.language.values import (
    Call,
    Constant,
    Formula,
    Given,
    Name,
    Node,
    Value,
    as_number,
    as_tree,
)


def combined(function: str, *arguments: Value) -> Value:
    """A number if it is arithmetic on numbers, and else a formula."""
    if function in ARITHMETIC and not any(isinstance(each, Formula) for each in arguments):
        return float(ARITHMETIC[function](*map(as_number, arguments)))
    match function, arguments:
        case "+", (left, right):
            return _sum(left, right)
        case "-", (left, right):
            return _sum(left, _negative(right))
        case "*", (left, right):
            return _product(left, right)
        case "negative", (inner,):
            return _negative(inner)
        case "/" | "^", (left, 1):
            return left
        case ("/", (0, _)) | ("^", (_, 0)):
            return float(function == "^")
        case "/", (left, right) if _is_negative(left):
            return _negative(combined("/", _negative(left), right))
    return _call(function, *arguments)


def summed(terms: list[Value]) -> Value:
    if any(isinstance(term, Formula) for term in terms):
        return reduce(lambda left, right: combined("+", left, right), terms)
    return ARITHMETIC["+"](*map(as_number, terms))


def value_in(tree: Node) -> Value:
    """Of a part of a formula, in which the only names are those of constants."""
    if isinstance(tree, Name):
        return {"pi": math.pi, "e": math.e, "inf": math.inf}[tree.name]
    return tree.value if isinstance(tree, Constant) else tree


def _call(function: str, *arguments: Value) -> Call:
    return Call(function, tuple(map(as_tree, arguments)))


def _sum(left: Value, right: Value) -> Value:
    if left == 0 or right == 0:
        return right if left == 0 else left
    return _call("-", left, _negative(right)) if _is_negative(right) else _call("+", left, right)


def _is_negative(value: Value) -> bool:
    return _coefficient_and_rest(value)[0] < 0


def _negative(value: Value) -> Value:
    return _product(-1.0, value)


def _product(left: Value, right: Value) -> Value:
    """The numbers are gathered in front."""
    (first, one), (second, other) = _coefficient_and_rest(left), _coefficient_and_rest(right)
    coefficient = second if first == 1 else first if second == 1 else first * second
    if coefficient == 0:
        return 0.0
    if one is None and other is None:
        return coefficient
    rest = _call("*", one, other) if one is not None and other is not None else one or other
    assert rest is not None
    if abs(coefficient) == 1:
        return rest if coefficient == 1 else _call("negative", rest)
    return _call("*", coefficient, rest)


def _coefficient_and_rest(value: Value) -> tuple[float, Value | None]:
    """A number like π is no coefficient, since it would lose its name in a product."""
    match value:
        case float() if isinstance(value, Given) or as_fraction(value) is not None:
            return value, None
        case Call("negative", (inner,)):
            coefficient, rest = _coefficient_and_rest(value_in(inner))
            return -coefficient, rest
        case Call("*", (Constant(float(number)), rest_tree)) if as_fraction(number) is not None:
            return number, value_in(rest_tree)
    return 1.0, value
