"""A formula's values at many points at once, each with an estimate of its rounding error.

The formula is worked out a few more times with every intermediate result slightly off. Where the
outcomes scatter, cancellation has taken the digits, and the point says nothing about the formula.
"""

import math
import random
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from gvd_quiz.drills.errors import ExpressionError, Overflow, Undefined
from gvd_quiz.drills.language.functions import apply, check_call
from gvd_quiz.drills.language.values import (
    Budget,
    Calculated,
    Call,
    Constant,
    Node,
    Variable,
    as_number,
    as_tree,
)

Numbers = NDArray[Any]

_RANGES = ((0.05, 0.95), (0.5, 4), (1, 30), (0.1, 8), (-0.95, 0.95), (-5, 5), (-30, 30))
_PER_RANGE, _FAR_POINTS = 10, 20
NEAR = np.arange(len(_RANGES) * _PER_RANGE + _FAR_POINTS) < len(_RANGES) * _PER_RANGE
_JITTER = 1e-13  # a thousand times the true rounding error
_TRIALS = 4  # the first is left exact
_STEPS = 60_000  # of work on one formula, at all the points together

_ON_ARRAYS: dict[str, Callable[..., Numbers]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "^": np.power,
    "<": np.less,
    "<=": np.less_equal,
    ">": np.greater,
    ">=": np.greater_equal,
    "and": np.logical_and,
    "or": np.logical_or,
    "not": np.logical_not,
    "if": np.where,
    "negative": np.negative,
    "ln": np.log,
    "abs": np.abs,
    **{name: getattr(np, name) for name in ("sqrt", "cbrt", "exp", "log2", "log10", "sign")},
    **{name: getattr(np, name) for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh")},
    **{f"a{name}": getattr(np, f"arc{name}") for name in ("sin", "cos", "tan", "sinh", "tanh")},
    "sec": lambda x: 1 / np.cos(x),
    "csc": lambda x: 1 / np.sin(x),
    "cot": lambda x: 1 / np.tan(x),
    "sech": lambda x: 1 / np.cosh(x),
    "sigmoid": lambda x: np.exp(-np.logaddexp(0, -x)),
}


class Samples(Struct, frozen=True):
    values: Numbers  # nan where there is no value to trust
    errors: Numbers
    undefined: Numbers  # outside the formula's domain, as opposed to beyond a float's range


class Spread(Struct, frozen=True):
    """Where to put the variables that have no range of their own."""

    signed: bool = False
    whole: bool = False


def values_at(tree: Node, point: Mapping[str, Numbers], budget: Budget) -> Numbers:
    """nan where it has no value."""
    shape = np.broadcast_shapes(*(each.shape for each in point.values()))
    with np.errstate(all="ignore"):
        return _as_floats(_Run(point, shape, budget, jitter=None).values(tree))


def samples_at(tree: Node, point: Mapping[str, Numbers], count: int) -> Samples:
    run = _Run(point, (_TRIALS, count), Budget(_STEPS), np.random.default_rng(0))
    with np.errstate(all="ignore"):
        trials = _as_floats(run.values(tree))
        errors = np.abs(trials - trials[0]).max(axis=0)
    out_of_range = run.out_of_range.any(axis=0)
    values = np.where(np.isfinite(errors) & ~out_of_range, trials[0], np.nan)
    return Samples(values, errors, np.asarray(np.isnan(trials).all(axis=0) & ~out_of_range))


@lru_cache(maxsize=256)  # the key and each mistake are compared with all the others
def samples(tree: Node, variables: tuple[Variable, ...], spread: Spread) -> Samples:
    """At fixed, irregular points, so that an answer gets the same verdict every time."""
    return samples_at(tree, test_points(variables, spread), len(NEAR))


def test_points(variables: tuple[Variable, ...], spread: Spread) -> dict[str, Numbers]:
    return {variable.name: _positions(variable, spread) for variable in variables}


def lower_quartile(numbers: Numbers) -> float:
    """numpy's own takes 30 ms to load."""
    return float(np.sort(numbers)[len(numbers) // 4])


def without_noise(number: float) -> float:
    """Zero for what is only the rounding error of its calculation, as in 1000.1 − 1000 − 0.1."""
    if not (isinstance(number, Calculated) and 0 < abs(number) < 1e-6):
        return number
    with suppress(ExpressionError, RecursionError):
        error = samples_at(_calculation(number, Budget(500)), {}, 1).errors[0]
        return 0.0 if abs(number) < error / 30 else number
    return number


def _calculation(number: Calculated, budget: Budget) -> Call:
    budget.spend(1)
    return Call(
        number.function,
        tuple(
            _calculation(each, budget) if isinstance(each, Calculated) else as_tree(each)
            for each in number.arguments
        ),
    )


@cache
def _positions(variable: Variable, spread: Spread) -> Numbers:
    rng = random.Random(variable.name)
    near = [rng.uniform(*ends) for ends in _RANGES for _ in range(_PER_RANGE)]
    far = [rng.choice((1, 1, -1)) * 10 ** rng.uniform(-3, 3.5) for _ in range(_FAR_POINTS)]
    signed = np.array(near + far)
    if variable.is_integer or (spread.whole and not variable.range):
        return np.array(
            [rng.randint(1, 12) if x > -1 else rng.randint(-4, 0) for x in signed], float
        )
    low, high = variable.range or (-math.inf if spread.signed else 0, math.inf)
    if math.isinf(low):
        return signed if math.isinf(high) else high - np.abs(signed)
    if math.isinf(high):
        return np.asarray(low + np.abs(signed))
    return np.array([low + (high - low) * rng.uniform(0.005, 0.995) for _ in signed])


class _Run:
    def __init__(
        self,
        point: Mapping[str, Numbers],
        shape: tuple[int, ...],
        budget: Budget,
        jitter: np.random.Generator | None,
    ) -> None:
        self._point, self._shape, self._budget, self._jitter = point, shape, budget, jitter
        self.out_of_range = np.zeros(shape, bool)

    def values(self, tree: Node) -> Numbers:
        """Floats, conditions, or else any values as objects."""
        self._budget.spend(3 + self.out_of_range.size // 500)
        match tree:
            case Variable(name):
                return np.broadcast_to(self._point[name], self._shape)
            case Constant(float(number)):
                return self._jittered(np.full(self._shape, float(number)), exact=number % 1 == 0)
            case Constant(value):
                return _packed([value] * self.out_of_range.size, self._shape)
            case Call("if", arguments):
                before = self.out_of_range  # the branch that is not taken may overflow freely
                result = np.where(*map(self.values, arguments))
                self.out_of_range = before
                return result
            case Call(function, arguments):
                return self._applied(function, [self.values(each) for each in arguments])
        raise ExpressionError(f"“{tree.name}” is not defined.")

    def _applied(self, function: str, arguments: list[Numbers]) -> Numbers:
        check_call(function, len(arguments))
        if function in _ON_ARRAYS and not any(each.dtype == object for each in arguments):
            result = _ON_ARRAYS[function](*(each.astype(float, copy=False) for each in arguments))
        else:
            columns = [each.ravel().tolist() for each in arguments]
            rows = zip(*columns, strict=True) if columns else [()] * self.out_of_range.size
            known: dict[tuple[Any, ...], Any] = {}
            results = [
                known[row] if row in known else known.setdefault(row, self._one(function, row))
                for row in rows
            ]
            result = _packed(results, self._shape)
        if result.dtype != float or not self._jitter:
            return result
        underflows = (result == 0) & (function in ("exp", "^", "sigmoid")) & (arguments[0] != 0)
        is_extreme = (np.abs(result) > 1e290) | ((np.abs(result) < 1e-290) & (result != 0))
        self.out_of_range = self.out_of_range | is_extreme | underflows
        numbers = [each for each in (result, *arguments) if each.dtype == float]
        return self._jittered(result, exact=np.all([each % 1 == 0 for each in numbers], axis=0))

    def _one(self, function: str, arguments: tuple[Any, ...]) -> Any:
        if any(each != each for each in arguments):  # nan
            return math.nan
        try:
            return apply(function, arguments, self._budget)
        except Undefined as error:
            return math.inf if isinstance(error, Overflow) else math.nan

    def _jittered(self, numbers: Numbers, exact: Any) -> Numbers:
        """Arithmetic on whole numbers is exact, and (−1)ⁿ needs it to stay so."""
        if not self._jitter:
            return numbers
        shifts = self._jitter.uniform(-_JITTER, _JITTER, self._shape)
        shifts[0] = 0
        return np.where(exact, numbers, numbers * (1 + shifts))


def _packed(values: list[Any], shape: tuple[int, ...]) -> Numbers:
    is_plain = all(isinstance(each, float | bool) for each in values)
    kind = bool if all(isinstance(each, bool) for each in values) else float if is_plain else object
    return np.fromiter(values, kind, len(values)).reshape(shape)


def _as_floats(values: Numbers) -> Numbers:
    if values.dtype != object:
        return values.astype(float)
    return np.array([as_number(each) for each in values.ravel()]).reshape(values.shape)
