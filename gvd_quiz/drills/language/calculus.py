"""Derivatives as formulas, and definite integrals as numbers."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from gvd_quiz.drills.errors import ExpressionError, Undefined
from gvd_quiz.drills.language.algebra import combined, summed, value_in
from gvd_quiz.drills.language.display import as_fraction
from gvd_quiz.drills.language.parser import parse
from gvd_quiz.drills.language.sampling import Numbers, values_at
from gvd_quiz.drills.language.values import Budget, Call, Node, Value, Variable, variables_in

# Evaluates a tree in which `u` and `v` stand for these.
Filler = Callable[[Node, tuple[Value, ...]], Value]

# The derivative with respect to each argument in turn.
_RULES: dict[str, tuple[str, ...]] = {
    "+": ("1", "1"),
    "-": ("1", "-1"),
    "*": ("v", "u"),
    "/": ("1/v", "-u/v^2"),
    "^": ("v * u^(v - 1)", "ln(u) * u^v"),
    "negative": ("-1",),
    "%": ("1/100",),
    "°": ("pi/180",),
    "sqrt": ("1/(2 sqrt(u))",),
    "cbrt": ("1/(3 cbrt(u)^2)",),
    "exp": ("exp(u)",),
    "ln": ("1/u",),
    "log2": ("1/(u ln(2))",),
    "log10": ("1/(u ln(10))",),
    "sin": ("cos(u)",),
    "cos": ("-sin(u)",),
    "tan": ("sec(u)^2",),
    "sec": ("sec(u) tan(u)",),
    "csc": ("-csc(u) cot(u)",),
    "cot": ("-csc(u)^2",),
    "asin": ("1/sqrt(1 - u^2)",),
    "acos": ("-1/sqrt(1 - u^2)",),
    "atan": ("1/(1 + u^2)",),
    "atan2": ("v/(u^2 + v^2)", "-u/(u^2 + v^2)"),
    "sinh": ("cosh(u)",),
    "cosh": ("sinh(u)",),
    "tanh": ("1 - tanh(u)^2",),
    "sech": ("-sech(u) tanh(u)",),
    "asinh": ("1/sqrt(u^2 + 1)",),
    "acosh": ("1/sqrt(u^2 - 1)",),
    "atanh": ("1/(1 - u^2)",),
    "abs": ("sign(u)",),
    "sign": ("0",),
    "sigmoid": ("sigmoid(u) (1 - sigmoid(u))",),
    "max": ("if(u > v, 1, 0)", "if(u > v, 0, 1)"),
    "min": ("if(u < v, 1, 0)", "if(u < v, 0, 1)"),
    "normal_pdf": ("-u normal_pdf(u)",),
    "normal_cdf": ("normal_pdf(u)",),
}
_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(12)
_FIRST_PANELS, _MOST_PANELS, _MOST_HALVINGS = 32, 400, 45


def derivative(value: Value, variable: Variable, filled: Filler) -> Value:
    if not isinstance(value, Call):
        return float(isinstance(value, Variable) and value.name == variable.name)
    if variable.name not in {each.name for each in variables_in(value)}:
        return 0.0
    inner = tuple(map(value_in, value.arguments))
    of = partial(derivative, variable=variable, filled=filled)
    if value.function == "if":
        return combined("if", inner[0], of(inner[1]), of(inner[2]))
    rules = _RULES.get(value.function, ())
    if len(rules) != len(inner):
        raise ExpressionError(f"diff has no rule for this use of {value.function}.")
    slopes = zip(map(of, inner), rules, strict=True)
    return summed([_chained(slope, filled(parse(r), inner)) for slope, r in slopes if slope != 0])


def _chained(inner: Value, outer: Value) -> Value:
    """2x · 1/u is written 2x/u."""
    if isinstance(outer, Call) and outer.function == "/":
        top, bottom = map(value_in, outer.arguments)
        return combined("/", combined("*", inner, top), bottom)
    return combined("*", inner, outer)


def definite_integral(tree: Node, name: str, low: float, high: float, budget: Budget) -> float:
    """Gauss–Legendre on panels that are halved until two estimates agree."""
    if high <= low:
        return -definite_integral(tree, name, high, low, budget) if high < low else 0.0
    if math.isinf(low) and math.isinf(high):
        halves = ((low, 0.0), (0.0, high))  # or an odd function's infinite halves would cancel
        return _tidied(sum(definite_integral(tree, name, *half, budget) for half in halves), 1)

    def areas(starts: Numbers, width: float) -> Numbers:
        x, slope = _stretched(starts[:, None] + width * (_NODES + 1) / 2, low, high)
        heights = values_at(tree, {name: x}, budget)
        heights = np.where(np.isnan(heights) & (np.abs(x) > 300), 0, heights)  # as in x²·e⁻ˣ
        return np.asarray((heights * slope) @ _WEIGHTS * width / 2)

    width, result = 1 / _FIRST_PANELS, 0.0
    starts = np.arange(_FIRST_PANELS) * width
    with np.errstate(all="ignore"):
        coarse = areas(starts, width)
        size = np.abs(coarse).sum()
        for _ in range(_MOST_HALVINGS):
            width /= 2
            starts = np.stack([starts, starts + width], axis=1)
            fine = areas(starts.ravel(), width).reshape(-1, 2)
            size = max(size, np.abs(fine).sum())
            settled = np.abs(fine.sum(axis=1) - coarse) <= 1e-12 * size
            result += fine[settled].sum()
            starts, coarse = starts[~settled].ravel(), fine[~settled].ravel()
            if not np.isfinite(fine).all() or len(starts) > _MOST_PANELS:
                break
            if not len(starts):
                return _tidied(float(result), float(size))
    raise Undefined("The integral does not converge, or its formula has no value somewhere.")


def _stretched(t: Numbers, low: float, high: float) -> tuple[Numbers, Numbers]:
    """From 0 < t < 1 to the range, with dx/dt. Points crowd at the ends, which tames 1/√x."""
    if math.isinf(low) or math.isinf(high):
        distance, slope = (t / (1 - t)) ** 2, 2 * t / (1 - t) ** 3
        return (high - distance if math.isinf(low) else low + distance), slope
    return low + (high - low) * t * t * (3 - 2 * t), (high - low) * 6 * t * (1 - t)


def _tidied(area: float, size: float) -> float:
    """8.999999999999 is 9."""
    if abs(area) < 1e-11 * size:
        return 0.0
    simple = as_fraction(float(f"{area:.11g}"), 1000) or as_fraction(area)
    return float(simple) if simple else area
