"""An equation, which is right if it has the key's solutions."""

import math
import random
import re
from functools import lru_cache

import numpy as np

from gvd_quiz.drills.answers.base import Reading
from gvd_quiz.drills.answers.formula import FormulaAnswer
from gvd_quiz.drills.answers.notation import tidy
from gvd_quiz.drills.errors import ExpressionError, Undefined
from gvd_quiz.drills.language.comparison import Comparison
from gvd_quiz.drills.language.evaluator import Scope
from gvd_quiz.drills.language.sampling import Numbers, lower_quartile, values_at
from gvd_quiz.drills.language.values import (
    Budget,
    Call,
    Constant,
    Node,
    Variable,
    decimals_in,
    variables_in,
)

_LINES = 12  # along each variable
_GRID = np.sinh(np.linspace(-14, 14.01, 701)) / 100  # fine near 0, and reaching ±6,000
_ZOOM = np.linspace(0, 1, 33)
_ZOOMS = 11  # each narrows the search sixteen times
_MOST_SOLUTIONS = 120


class EquationAnswer(FormulaAnswer):
    @property
    def kind(self) -> str:
        return f"an equation in {self.names}"

    def expected(self, tree: Node, scope: Scope) -> Node:
        key = self.evaluated(tree, scope)
        if not (isinstance(key, Call) and key.function == "=="):
            raise ExpressionError("An equation needs a variable and an “=”, as in y = 2x + 1.")
        Comparison.of(_difference(key), _difference(key))
        return key

    def read(self, typed: str) -> Reading[Node]:
        sides = re.split(r"(?<![<>!])[=≈]+", tidy(typed))
        if len(sides) != 2 or not all(map(str.strip, sides)):
            raise ExpressionError("Type one equation, with an “=” between its two sides.")
        left, right = map(self.read_side, sides)
        return Reading(
            Call("==", (left.value, right.value)),
            f"{left.latex} = {right.latex}",
            left.trees + right.trees,
            left.doubt or right.doubt,
        )

    def matches(self, given: Node, key: Node) -> bool:
        one, other = _difference(given), _difference(key)
        try:
            values = Comparison.of(one, other).reference_values()
        except Undefined:
            values = None
        if values and values[0] and values[1]:
            multiple = Call("*", (Constant(values[0] / values[1]), other))
            if super().matches(one, multiple):
                return True
        variables = tuple(variables_in(one, other))
        slack = self.rules.tolerance.amount if decimals_in(given) else 0
        pairs = ((one, other), (other, one))
        return bool(variables) and all(_solves(a, b, variables, slack) for a, b in pairs)

    def is_rough(self, given: Node, key: Node, fewest_digits: int = 2) -> bool:
        return False

    def remark(self, given: Node, key: Node) -> str:
        return ""


def _difference(equation: Node) -> Node:
    assert isinstance(equation, Call)
    return Call("-", equation.arguments)


def _solves(first: Node, second: Node, variables: tuple[Variable, ...], slack: float) -> bool:
    """Whether the second is zero at, or right beside, each zero that was found of the first."""
    points, directions = _zeros(first, variables)
    if not len(points):
        return False
    moving = np.abs(points * directions).sum(axis=1)
    scale = np.maximum(moving, lower_quartile(moving))
    reach = 1e-6 * moving + 1e-9 + slack * np.minimum(scale, np.ptp(moving) or math.inf)
    nearby = points[:, None] + (reach[:, None] * [0, -1, 1])[:, :, None] * directions[:, None]
    heights = _heights(second, variables, nearby)
    has_value = np.isfinite(heights[:, 0])
    with np.errstate(all="ignore"):
        change = np.fmax(*np.abs(heights[:, 1:] - heights[:, :1]).T)
        is_zero = np.abs(heights[:, 0]) <= np.nan_to_num(change)
    # ln y = 2 ln x is y = x², unless the part says that x may be negative.
    needed = 0.8 if all(variable.range for variable in variables) else 0.3
    return bool(is_zero[has_value].all() and has_value.mean() >= needed)


@lru_cache(maxsize=64)
def _zeros(tree: Node, variables: tuple[Variable, ...]) -> tuple[Numbers, Numbers]:
    """Those on some lines parallel to the axes, each with the direction of its line."""
    rng = random.Random(0)
    count = _LINES if len(variables) > 1 else 1
    spans = [0.9, 4, 25, 2] * (_LINES // 4)
    starts = np.array(
        [
            [_inside(variable, rng.uniform(-span, span)) for variable in variables]
            for span in spans[:count] * len(variables)
        ]
    )
    directions = np.repeat(np.eye(len(variables)), count, axis=0)
    starts *= 1 - directions
    grids = np.repeat([[_inside(each, x) for x in _GRID] for each in variables], count, axis=0)
    grids.sort(axis=1)

    def sizes(lines: Numbers, along: Numbers) -> Numbers:
        places = starts[lines, None] + along[:, :, None] * directions[lines, None]
        return np.nan_to_num(np.abs(_heights(tree, variables, places)), nan=math.inf)

    coarse = sizes(np.arange(len(starts)), grids)
    before, here, after = coarse[:, :-2], coarse[:, 1:-1], coarse[:, 2:]
    lines, at = np.nonzero((here <= before) & (here <= after) & (here < np.maximum(before, after)))
    nearest = np.argsort(np.abs(grids[lines, at + 1]))[:_MOST_SOLUTIONS]
    lines, at = lines[nearest], at[nearest]
    low, high, each = grids[lines, at], grids[lines, at + 2], np.arange(len(lines))
    for _ in range(_ZOOMS):
        along = low[:, None] + (high - low)[:, None] * _ZOOM
        fine = sizes(lines, along)
        best = fine.argmin(axis=1)
        low, high = (along[each, np.clip(best + step, 0, len(_ZOOM) - 1)] for step in (-1, 1))
    around = np.minimum(coarse[lines, at], coarse[lines, at + 2])
    is_zero = fine[each, best] <= 1e-6 * around
    points = starts[lines] + along[each, best][:, None] * directions[lines]
    return points[is_zero], directions[lines][is_zero]


def _inside(variable: Variable, number: float) -> float:
    low, high = variable.range or (-math.inf, math.inf)
    if math.isinf(low):
        return number if math.isinf(high) else high - math.exp(math.asinh(number))
    if math.isinf(high):
        return low + math.exp(math.asinh(number))
    return low + (high - low) * (0.5 + math.atan(number) / math.pi)


def _heights(tree: Node, variables: tuple[Variable, ...], places: Numbers) -> Numbers:
    point = {variable.name: places[..., at] for at, variable in enumerate(variables)}
    return values_at(tree, point, Budget())
