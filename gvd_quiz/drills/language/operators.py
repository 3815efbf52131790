"""What the signs and brackets of the language do."""

import math
import operator
from collections.abc import Callable
from functools import partial

from gvd_quiz.drills.errors import ExpressionError, Undefined
from gvd_quiz.drills.language.display import number_text
from gvd_quiz.drills.language.values import (
    Points,
    Region,
    Value,
    as_list,
    as_number,
    as_points,
    as_region,
    same,
)

MAX_NESTING = 4
_LARGEST_FACTORIAL = 170  # the next is beyond a float


def aligned(arguments: tuple[Value, ...]) -> list[tuple[Value, ...]]:
    """The lists among the arguments side by side, with each other argument repeated."""
    lists = {
        i: as_list(each) for i, each in enumerate(arguments) if isinstance(each, tuple | Points)
    }
    lengths = {len(items) for items in lists.values()} or {1}
    if len(lengths) > 1:
        raise ExpressionError("These lists differ in length.")
    return [
        tuple(lists[i][row] if i in lists else each for i, each in enumerate(arguments))
        for row in range(lengths.pop())
    ]


def whole(number: float) -> int:
    if not same(number, round(number)):
        raise Undefined(f"This needs a whole number, not {number_text(number)}.")
    return round(number)


def factorial(number: float) -> float:
    if number > _LARGEST_FACTORIAL:
        raise OverflowError
    return math.factorial(whole(number))


def total(*terms: float) -> float:
    """Terms that cancel give exactly zero, as they do on paper."""
    result = math.fsum(terms)
    return 0.0 if abs(result) < 1e-14 * max(map(abs, terms), default=0) else result


def _plus_or_minus(centre: Value, spread: Value) -> Points:
    middle, half = as_number(centre), as_number(spread)
    return Points.of((total(middle, -half), total(middle, half)))


def _list(*items: Value) -> Value:
    if _nesting(items) > MAX_NESTING:
        raise ExpressionError(f"Lists can nest at most {MAX_NESTING} deep.")
    return items


def _nesting(value: Value) -> int:
    return 1 + max(map(_nesting, value), default=0) if isinstance(value, tuple) else 0


def _index(items: Value, position: Value) -> Value:
    """By a position, a list of positions, or a list of conditions."""
    members = as_list(items)
    if isinstance(position, tuple):
        if position and all(isinstance(each, bool) for each in position):
            return tuple(item for item, is_kept in aligned((members, position)) if is_kept)
        return tuple(_index(members, each) for each in position)
    index = whole(as_number(position))
    if not -len(members) <= index < len(members):
        raise Undefined(f"There is no item [{index}] among {len(members)}; the first is [0].")
    return members[index]


def _equal(left: Value, right: Value) -> bool:
    if isinstance(left, float) and isinstance(right, float):
        return same(left, right)
    if isinstance(left, tuple | Points) and isinstance(right, tuple | Points):
        lefts, rights = as_list(left), as_list(right)
        return len(lefts) == len(rights) and all(map(_equal, lefts, rights))
    return left == right


def _compared(test: Callable[[Value, Value], bool], left: Value, right: Value) -> Value:
    """A list and one value give a list of conditions. Two lists are equal or not as a whole."""
    if isinstance(left, tuple) == isinstance(right, tuple) or Points in (type(left), type(right)):
        return test(left, right)
    return tuple(_compared(test, *pair) for pair in aligned((left, right)))


def _less(left: Value, right: Value, or_equal: bool = False) -> Value:
    if isinstance(left, tuple) or isinstance(right, tuple):
        return tuple(_less(a, b, or_equal) for a, b in aligned((left, right)))
    low, high = as_number(left), as_number(right)
    return or_equal if same(low, high) else low < high


def _is_conditions(value: Value) -> bool:
    return isinstance(value, tuple) and bool(value) and all(isinstance(v, bool) for v in value)


def _joined(join: Callable[..., Value], left: Value, right: Value) -> Value:
    if isinstance(left, bool) and isinstance(right, bool):
        return join(left, right)
    if _is_conditions(left):
        return tuple(_joined(join, *pair) for pair in aligned((left, right)))
    return join(as_region(left), as_region(right))


def _not(value: Value) -> bool | Region | tuple[Value, ...]:
    if _is_conditions(value):
        return tuple(map(_not, as_list(value)))
    return not value if isinstance(value, bool) else ~as_region(value)


# These are given numbers. Lists and formulas are the caller's business.
ARITHMETIC: dict[str, Callable[..., float]] = {
    "+": total,
    "-": lambda left, right: total(left, -right),
    "*": operator.mul,
    "/": operator.truediv,
    "^": math.pow,
    "negative": operator.neg,
    "%": lambda number: number / 100,
    "°": math.radians,
    "!": factorial,
}
OPERATORS: dict[str, Callable[..., Value]] = {
    "±": _plus_or_minus,
    "==": partial(_compared, _equal),
    "!=": partial(_compared, lambda left, right: not _equal(left, right)),
    "<": _less,
    ">": lambda left, right: _less(right, left),
    "<=": lambda left, right: _less(left, right, or_equal=True),
    ">=": lambda left, right: _less(right, left, or_equal=True),
    "and": partial(_joined, operator.and_),
    "or": partial(_joined, operator.or_),
    "not": _not,
    "set": lambda *items: as_points(items),
    "interval": lambda low, high: as_region((low, high)),
}
# These move a list's items about, and so do not mind if they are formulas.
LIST_OPERATORS: dict[str, Callable[..., Value]] = {"list": _list, "index": _index}
