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

Operation = Callable[..., Value]

MAX_NESTING = 4
_LARGEST_FACTORIAL = 170  # the next is beyond a float


def elementwise(function: Callable[..., float]) -> Operation:
    """Extend a function of numbers to lists, item by item, and to a set, member by member."""

    def apply(*arguments: Value) -> Value:
        several = [each for each in arguments if isinstance(each, tuple | Points)]
        if not several:
            return float(function(*map(_operand, arguments)))
        if len(several) > 1 and any(isinstance(each, Points) for each in several):
            raise ExpressionError("Use ± or a set only once in a calculation.")
        items = tuple(apply(*row) for row in aligned(arguments))
        return as_points(items) if isinstance(several[0], Points) else items

    return apply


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


def _operand(value: Value) -> float:
    return float(value) if isinstance(value, bool) else as_number(value)


def _add(left: float, right: float) -> float:
    """Terms that cancel give exactly zero, as they do on paper."""
    cancel = math.isfinite(left) and math.isclose(left, -right, rel_tol=1e-14)
    return 0.0 if cancel else left + right


def _plus_or_minus(centre: Value, spread: Value) -> Points:
    middle, half = as_number(centre), as_number(spread)
    return Points.of((_add(middle, -half), _add(middle, half)))


def _list(*items: Value) -> Value:
    if _nesting(items) > MAX_NESTING:
        raise ExpressionError(f"Lists can nest at most {MAX_NESTING} deep.")
    return items


def _nesting(value: Value) -> int:
    return 1 + max(map(_nesting, value), default=0) if isinstance(value, tuple) else 0


def _index(items: Value, position: Value) -> Value:
    members, index = as_list(items), whole(as_number(position))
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


def _less(left: Value, right: Value) -> bool:
    return as_number(left) < as_number(right) and not _equal(left, right)


def _join_regions(join: Callable[[Region, Region], Region], left: Value, right: Value) -> Region:
    return join(as_region(left), as_region(right))


OPERATORS: dict[str, Operation] = {
    "+": elementwise(_add),
    "-": elementwise(lambda left, right: _add(left, -right)),
    "*": elementwise(operator.mul),
    "/": elementwise(operator.truediv),
    "^": elementwise(math.pow),
    "negative": elementwise(operator.neg),
    "%": elementwise(lambda number: number / 100),
    "°": elementwise(math.radians),
    "!": elementwise(factorial),
    "±": _plus_or_minus,
    "==": _equal,
    "!=": lambda left, right: not _equal(left, right),
    "<": _less,
    ">": lambda left, right: _less(right, left),
    "<=": lambda left, right: not _less(right, left),
    ">=": lambda left, right: not _less(left, right),
    # The evaluator settles `and` and `or` of conditions itself, to skip the second if it can.
    "and": partial(_join_regions, operator.and_),
    "or": partial(_join_regions, operator.or_),
    "not": lambda value: not value if isinstance(value, bool) else ~as_region(value),
    "list": _list,
    "set": lambda *items: as_points(items),
    "interval": lambda low, high: as_region((low, high)),
    "index": _index,
}
