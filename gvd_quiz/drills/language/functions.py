"""The fixed table of functions. docs/drills.md lists every row."""

import math
import statistics
import sys
from collections.abc import Callable
from decimal import ROUND_HALF_UP

import numpy as np
from msgspec import Struct

from gvd_quiz.drills import solver
from gvd_quiz.drills.errors import ExpressionError
from gvd_quiz.drills.language.display import decimal, polynomial_text, value_text
from gvd_quiz.drills.language.operators import Operation, aligned, elementwise, factorial, whole
from gvd_quiz.drills.language.values import (
    MAX_SIZE,
    Points,
    Probability,
    Region,
    Value,
    as_list,
    as_number,
    as_truth,
)

MAX_DEGREE = 20
_LOG_OF_LARGEST = math.log(sys.float_info.max)
_ANY_NUMBER = range(1, 1000)


class Function(Struct, frozen=True):
    apply: Operation
    arities: tuple[int, ...] | range = (1,)
    for_learners: bool = True
    cost: int = 1  # steps of the budget for each item of its arguments


def _numbers(value: Value) -> list[float]:
    return [as_number(item) for item in as_list(value)]


def _summary(function: Callable[[list[float]], float]) -> Function:
    """A function of one list, or of several numbers."""

    def apply(*items: Value) -> float:
        one_list = len(items) == 1 and isinstance(items[0], tuple | Points)
        return float(function(_numbers(items[0] if one_list else items)))

    return Function(apply, _ANY_NUMBER)


def _of_model(function: Callable[..., Value], arity: int) -> Function:
    return Function(lambda *items: function(*_numbers(items)), (arity,), for_learners=False)


def _round(number: float, places: float = 0) -> float:
    shift = max(-400, min(400, whole(places)))
    return float(decimal(number).scaleb(shift).to_integral_value(ROUND_HALF_UP).scaleb(-shift))


def _choose(total: float, chosen: float) -> float:
    fewer = min(chosen, total - chosen)
    if fewer > 0 and fewer * math.log(total / fewer) > _LOG_OF_LARGEST:  # a lower bound
        raise OverflowError
    return math.comb(whole(total), whole(chosen))


def _wave(function: Callable[[float], float]) -> Callable[[float], float]:
    """Sine or cosine, exactly zero where it is on paper."""
    return lambda angle: 0.0 if abs(function(angle)) < 1e-15 * abs(angle) else function(angle)


_sin, _cos = _wave(math.sin), _wave(math.cos)


def _sigmoid(number: float) -> float:
    small = math.exp(-abs(number))
    return (1 if number >= 0 else small) / (1 + small)


def _normal_pdf(x: float, mean: float = 0, variance: float = 1) -> float:
    return statistics.NormalDist(mean, math.sqrt(variance)).pdf(x)


def _normal_cdf(x: float, mean: float = 0, variance: float = 1) -> float:
    return math.erfc((mean - x) / math.sqrt(2 * variance)) / 2


def _normal_quantile(share: float, mean: float = 0, variance: float = 1) -> float:
    return statistics.NormalDist(mean, math.sqrt(variance)).inv_cdf(share)


def _deviation(numbers: list[float], freedom: int) -> float:
    mean = statistics.fmean(numbers)
    return math.sqrt(math.fsum((number - mean) ** 2 for number in numbers) / freedom)


def _dot(left: Value, right: Value) -> float:
    return math.fsum(
        as_number(a) * as_number(b) for a, b in aligned((as_list(left), as_list(right)))
    )


def _range(first: Value, last: Value) -> Value:
    start, stop = whole(as_number(first)), whole(as_number(last))
    return tuple(map(float, range(start, stop + 1)[: MAX_SIZE + 1]))  # enough to be refused


def _coefficients(items: tuple[Value, ...]) -> list[float]:
    """They come as one list, or one by one."""
    return _numbers(items[0] if len(items) == 1 else items)


def _roots(*items: Value) -> Points:
    coefficients = _coefficients(items)
    if len(coefficients) > MAX_DEGREE + 1:
        raise ExpressionError(f"A polynomial can have degree {MAX_DEGREE} at most.")
    if not any(coefficients) or not all(map(math.isfinite, coefficients)):
        raise ValueError("the coefficients must be finite and not all zero")

    def is_root(x: float) -> bool:
        terms = np.polyval(np.abs(coefficients), abs(x))
        return bool(abs(np.polyval(coefficients, x)) <= 1e-13 * terms)

    # A repeated root comes back as a small ring of complex ones, whose centre is accurate.
    rings: list[list[float]] = []
    with np.errstate(all="raise", under="ignore"):
        for root in sorted(np.roots(coefficients), key=lambda root: root.real):
            if root.imag != 0 and not is_root(root.real):
                continue
            if not (rings and is_root((rings[-1][-1] + root.real) / 2)):
                rings.append([])
            rings[-1].append(float(root.real))
    return Points.of(float(f"{statistics.fmean(ring):.13g}") for ring in rings)


def _posterior(priors: Value, likelihoods: Value) -> Value:
    rows = [_numbers(row if isinstance(row, tuple) else (row,)) for row in as_list(likelihoods)]
    return tuple(map(Probability, solver.posterior(_numbers(priors), rows)))


def _join(items: Value, separator: Value) -> str:
    return value_text(separator).join(map(value_text, as_list(items)))


def _lines(*pieces: Value) -> str:
    return "\n".join("".join(map(value_text, row)) for row in aligned(pieces))


def _polynomial(*items: Value) -> str:
    return polynomial_text(_coefficients(items))


_OF_ONE_NUMBER: dict[str, Callable[[float], float]] = {
    "sqrt": math.sqrt,
    "cbrt": math.cbrt,
    "exp": math.exp,
    "ln": math.log,
    "log": math.log,
    "log2": math.log2,
    "log10": math.log10,
    "sin": _sin,
    "cos": _cos,
    "tan": lambda angle: _sin(angle) / _cos(angle),
    "sec": lambda angle: 1 / _cos(angle),
    "csc": lambda angle: 1 / _sin(angle),
    "cot": lambda angle: _cos(angle) / _sin(angle),
    "asin": math.asin,
    "acos": math.acos,
    "atan": math.atan,
    "sinh": math.sinh,
    "cosh": math.cosh,
    "tanh": math.tanh,
    "asinh": math.asinh,
    "acosh": math.acosh,
    "atanh": math.atanh,
    "abs": abs,
}
BRACKETS_OPTIONAL = frozenset(_OF_ONE_NUMBER)

FUNCTIONS: dict[str, Function] = {
    **{name: Function(elementwise(function)) for name, function in _OF_ONE_NUMBER.items()},
    "atan2": Function(elementwise(math.atan2), (2,)),
    "sign": Function(elementwise(lambda number: (number > 0) - (number < 0))),
    "floor": Function(elementwise(lambda number: math.floor(decimal(number)))),
    "ceil": Function(elementwise(lambda number: math.ceil(decimal(number)))),
    "round": Function(elementwise(_round), (1, 2)),
    "mod": Function(elementwise(lambda left, right: left % right), (2,)),
    "gcd": Function(elementwise(lambda left, right: math.gcd(whole(left), whole(right))), (2,)),
    "factorial": Function(elementwise(factorial)),
    "choose": Function(elementwise(_choose), (2,), cost=10),
    "sigmoid": Function(elementwise(_sigmoid)),
    "normal_pdf": Function(elementwise(_normal_pdf), (1, 3)),
    "normal_cdf": Function(elementwise(_normal_cdf), (1, 3)),
    "normal_quantile": Function(elementwise(_normal_quantile), (1, 3)),
    "sum": _summary(math.fsum),
    "prod": _summary(math.prod),
    "min": _summary(min),
    "max": _summary(max),
    "mean": _summary(statistics.fmean),
    "median": _summary(statistics.median),
    "stdev": _summary(lambda numbers: _deviation(numbers, len(numbers) - 1)),
    "pstdev": _summary(lambda numbers: _deviation(numbers, len(numbers))),
    "sort": Function(lambda items: tuple(sorted(_numbers(items)))),
    "dot": Function(_dot, (2,)),
    "len": Function(lambda items: float(len(as_list(items)))),
    "range": Function(_range, (2,)),
    "first": Function(lambda items, count: as_list(items)[: whole(as_number(count))], (2,)),
    "if": Function(
        lambda condition, then, otherwise: then if as_truth(condition) else otherwise, (3,)
    ),
    "join": Function(_join, (2,), for_learners=False),
    "lines": Function(_lines, _ANY_NUMBER, for_learners=False),
    "polynomial": Function(_polynomial, _ANY_NUMBER, for_learners=False),
    "roots": Function(_roots, _ANY_NUMBER, for_learners=False, cost=50),
    "posterior": Function(_posterior, (2,), for_learners=False, cost=5),
    "thresholds": _of_model(lambda *model: Points.of(solver.thresholds(*model)), 5),
    "decision_region": _of_model(lambda *model: Region.of(solver.decision_region(*model)), 6),
    "logistic_weights": _of_model(lambda *model: tuple(solver.logistic_weights(*model)), 4),
    "bayes_error": _of_model(lambda *model: Probability(solver.bayes_error(*model)), 5),
}
