"""The fixed table of functions, and how one is applied. docs/drills.md lists every row."""

import math
import statistics
import sys
from collections.abc import Callable
from decimal import ROUND_HALF_UP
from textwrap import shorten

from msgspec import Struct

from gvd_quiz.drills import solver
from gvd_quiz.drills.errors import ExpressionError, Overflow, Undefined
from gvd_quiz.drills.language import distributions, lists, matrices, polynomials
from gvd_quiz.drills.language.algebra import combined
from gvd_quiz.drills.language.display import decimal, polynomial_text
from gvd_quiz.drills.language.operators import (
    ARITHMETIC,
    LIST_OPERATORS,
    OPERATORS,
    aligned,
    factorial,
    total,
    whole,
)
from gvd_quiz.drills.language.printer import expression_text
from gvd_quiz.drills.language.values import (
    MAX_SIZE,
    Budget,
    Calculated,
    Call,
    Node,
    Points,
    Probability,
    Region,
    Value,
    as_list,
    as_number,
    as_numbers,
    as_points,
    as_tree,
    flattened,
    has_formula,
    mapped,
    size,
)

_LOG_OF_LARGEST = math.log(sys.float_info.max)
_ANY_NUMBER = range(1, 1000)


class Function(Struct, frozen=True):
    apply: Callable[..., Value]
    arities: tuple[int, ...] | range = (1,)
    for_learners: bool = False
    itemwise: bool = False  # it is given numbers, and lists are taken item by item
    takes_formulas: bool = False  # otherwise the call stays as it is, as part of a formula
    cost: int = 1  # steps of the budget for each item of its arguments


def apply(name: str, arguments: tuple[Value, ...], budget: Budget) -> Value:
    check_call(name, len(arguments))
    function = _OPERATORS.get(name) or FUNCTIONS[name]
    budget.spend(function.cost * within_limit(arguments))
    try:
        result = _applied(name, function, arguments)
        _check_finite(result, arguments)
    except ZeroDivisionError as error:
        raise Undefined("Division by zero has no value.") from error
    except ArithmeticError as error:
        raise Overflow("The result is too large to work with.") from error
    except ValueError as error:
        raise Undefined(_no_value(name, arguments, error)) from error
    budget.spend(within_limit(result))
    return result


def check_call(name: str, count: int) -> None:
    function = _OPERATORS.get(name) or FUNCTIONS.get(name)
    arities = function.arities if function else (CALCULUS_ARITIES[name],)
    if count not in arities:
        wanted = " or ".join(map(str, arities[:2]))
        raise ExpressionError(
            f"{name} takes {wanted} argument{'s' * (wanted != '1')}, not {count}."
        )


def within_limit(value: Value) -> int:
    if (count := size(value)) > MAX_SIZE:
        raise ExpressionError(f"A calculation can hold at most {MAX_SIZE} items.")
    return count


def _applied(name: str, function: Function, arguments: tuple[Value, ...]) -> Value:
    several = [each for each in arguments if isinstance(each, tuple | Points)]
    if function.itemwise and several:
        if len(several) > 1 and any(isinstance(each, Points) for each in several):
            raise ExpressionError("Use ± or a set only once in a calculation.")
        items = tuple(_applied(name, function, row) for row in aligned(arguments))
        return as_points(items) if isinstance(several[0], Points) else items
    if has_formula(arguments) and not function.takes_formulas:
        return combined(name, *arguments)
    if not function.itemwise:
        return function.apply(*arguments)
    result = function.apply(*(float(a) if isinstance(a, bool) else as_number(a) for a in arguments))
    if isinstance(result, Probability):
        return result
    assert isinstance(result, int | float)
    return Calculated.of(float(result), name, arguments)


def _check_finite(result: Value, arguments: tuple[Value, ...]) -> None:
    """Float arithmetic overflows in silence. Only an infinity that was put in may come out."""
    for item in flattened(result):
        if isinstance(item, float) and not math.isfinite(item):
            if math.isnan(item):
                raise ValueError
            if not {math.inf, -math.inf} & set(flattened(arguments)):
                raise OverflowError


def _no_value(name: str, arguments: tuple[Value, ...], error: ValueError) -> str:
    trees = tuple(map(as_tree, arguments))
    if name in _OPERATORS:
        return f"“{name}” has no value for {' and '.join(map(expression_text, trees))}."
    reason = "" if FUNCTIONS[name].for_learners else f": {error}"
    call = expression_text(Call(name, trees))
    return f"{shorten(call, 120, placeholder=' …)')} has no value{reason}."


def _of_numbers(function: Callable[..., float], *arities: int, cost: int = 1) -> Function:
    return Function(function, arities or (1,), for_learners=True, itemwise=True, cost=cost)


def _summary(function: Callable[[list[float]], float], for_learners: bool = True) -> Function:
    return Function(
        lambda *items: float(function(as_numbers(lists.listed(items)))), _ANY_NUMBER, for_learners
    )


def _chance(function: Callable[..., float], arity: int, cost: int = 30) -> Function:
    return Function(lambda *n: Probability(function(*n)), (arity,), itemwise=True, cost=cost)


def _quantile(function: Callable[..., float], arity: int) -> Function:
    return Function(function, (arity,), itemwise=True, cost=600)


def _rewriting(rewrite: Callable[[Node], Value]) -> Function:
    return Function(
        lambda value: mapped(value, lambda each: rewrite(as_tree(each))),
        takes_formulas=True,
        cost=300,
    )


def _of_model(function: Callable[..., Value], arity: int) -> Function:
    return Function(lambda *items: function(*map(as_number, items)), (arity,))


def _round(number: float, places: float = 0) -> float:
    shift = max(-400, min(400, whole(places)))
    return float(decimal(number).scaleb(shift).to_integral_value(ROUND_HALF_UP).scaleb(-shift))


def _choose(count: float, chosen: float) -> float:
    fewer = min(chosen, count - chosen)
    if fewer > 0 and fewer * math.log(count / fewer) > _LOG_OF_LARGEST:  # a lower bound
        raise OverflowError
    return math.comb(whole(count), whole(chosen))


def _wave(function: Callable[[float], float]) -> Callable[[float], float]:
    """Sine or cosine, exactly zero where it is on paper."""
    return lambda angle: 0.0 if abs(function(angle)) < 1e-15 * abs(angle) else function(angle)


_sin, _cos = _wave(math.sin), _wave(math.cos)


def _sigmoid(number: float) -> float:
    small = math.exp(-abs(number))
    return (1 if number >= 0 else small) / (1 + small)


def _posterior(priors: Value, likelihoods: Value) -> Value:
    rows = [as_numbers((row,)) for row in as_list(likelihoods)]
    return tuple(map(Probability, solver.posterior(as_numbers(priors), rows)))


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
    "sech": lambda number: 1 / math.cosh(number),
    "asinh": math.asinh,
    "acosh": math.acosh,
    "atanh": math.atanh,
    "abs": abs,
}
BRACKETS_OPTIONAL = frozenset(_OF_ONE_NUMBER)

_OPERATORS = {
    **{sign: _of_numbers(function, 1, 2) for sign, function in ARITHMETIC.items()},
    **{sign: Function(function, range(MAX_SIZE)) for sign, function in OPERATORS.items()},
    **{s: Function(f, range(MAX_SIZE), takes_formulas=True) for s, f in LIST_OPERATORS.items()},
    "@": Function(matrices.product, (2,), takes_formulas=True, cost=20),
}

# A deck may call one of these though it has a value of that name.
_FIRST_FUNCTIONS: dict[str, Function] = {
    **{name: _of_numbers(each) for name, each in _OF_ONE_NUMBER.items() if name != "sech"},
    "atan2": _of_numbers(math.atan2, 2),
    "sign": _of_numbers(lambda number: (number > 0) - (number < 0)),
    "floor": _of_numbers(lambda number: math.floor(decimal(number))),
    "ceil": _of_numbers(lambda number: math.ceil(decimal(number))),
    "round": _of_numbers(_round, 1, 2),
    "mod": _of_numbers(lambda left, right: left % right, 2),
    "gcd": _of_numbers(lambda left, right: math.gcd(whole(left), whole(right)), 2),
    "factorial": _of_numbers(factorial),
    "choose": _of_numbers(_choose, 2, cost=10),
    "sigmoid": _of_numbers(_sigmoid),
    "normal_pdf": _of_numbers(distributions.normal_pdf, 1, 3),
    "normal_cdf": _of_numbers(distributions.normal_cdf, 1, 3),
    "normal_quantile": _of_numbers(distributions.normal_quantile, 1, 3),
    "sum": Function(lists.add_up, _ANY_NUMBER, for_learners=True, takes_formulas=True),
    "prod": _summary(math.prod),
    "min": _summary(min),
    "max": _summary(max),
    "mean": _summary(lambda numbers: total(*numbers) / len(numbers)),
    "median": _summary(statistics.median),
    "stdev": _summary(lambda numbers: lists.deviation(numbers, len(numbers) - 1)),
    "pstdev": _summary(lambda numbers: lists.deviation(numbers, len(numbers))),
    "sort": Function(lambda items: tuple(sorted(as_numbers(items))), for_learners=True),
    "dot": Function(matrices.dot, (2,), for_learners=True, takes_formulas=True),
    "len": Function(lambda items: float(len(as_list(items))), (1,), True, takes_formulas=True),
    "range": Function(lists.count_from, (2,), for_learners=True),
    "first": Function(lambda items, n: as_list(items)[: whole(as_number(n))], (2,), True),
    "if": Function(lists.pick, (3,), for_learners=True, takes_formulas=True),
    "join": Function(lists.join, (2,)),
    "lines": Function(lists.lines, _ANY_NUMBER),
    "polynomial": Function(
        lambda *items: polynomial_text(as_numbers(lists.listed(items))), _ANY_NUMBER
    ),
    "roots": Function(lists.roots, _ANY_NUMBER, cost=50),
    "posterior": Function(_posterior, (2,), cost=5),
    "thresholds": _of_model(lambda *model: Points.of(solver.thresholds(*model)), 5),
    "decision_region": _of_model(lambda *model: Region.of(solver.decision_region(*model)), 6),
    "logistic_weights": _of_model(lambda *model: tuple(solver.logistic_weights(*model)), 4),
    "bayes_error": _of_model(lambda *model: Probability(solver.bayes_error(*model)), 5),
}

# These give way to a deck's own names, which may be older than they are. New rows go here.
FUNCTIONS: dict[str, Function] = _FIRST_FUNCTIONS | {
    "sech": _of_numbers(_OF_ONE_NUMBER["sech"]),
    "transpose": Function(matrices.transpose, takes_formulas=True),
    "outer": Function(matrices.outer, (2,), takes_formulas=True, cost=20),
    "trace": Function(matrices.trace, takes_formulas=True),
    "norm": Function(matrices.norm, (1, 2), takes_formulas=True, cost=3),
    "diag": Function(matrices.diagonal, takes_formulas=True),
    "identity": Function(matrices.identity),
    "det": Function(matrices.determinant, takes_formulas=True, cost=20),
    "rank": Function(matrices.rank, cost=20),
    "inv": Function(matrices.inverse, cost=30),
    "solve": Function(matrices.solve, (2,), cost=30),
    "eigenvalues": Function(matrices.eigenvalues, cost=100),
    "softmax": Function(lists.softmax, cost=20),
    "entropy": _summary(lists.entropy, for_learners=False),
    "argmin": _summary(lambda numbers: numbers.index(min(numbers)), for_learners=False),
    "argmax": _summary(lambda numbers: numbers.index(max(numbers)), for_learners=False),
    "argsort": Function(lists.argsort),
    "table": Function(lists.table, _ANY_NUMBER),
    "expand": _rewriting(polynomials.expand),
    "factor": _rewriting(polynomials.factorise),
    "t_cdf": _chance(distributions.t_cdf, 2),
    "chi2_cdf": _chance(distributions.chi2_cdf, 2),
    "f_cdf": _chance(distributions.f_cdf, 3),
    "binomial_pmf": _chance(distributions.binomial_pmf, 3, cost=3),
    "binomial_cdf": _chance(distributions.binomial_cdf, 3),
    "poisson_pmf": _chance(distributions.poisson_pmf, 2, cost=3),
    "poisson_cdf": _chance(distributions.poisson_cdf, 2),
    "t_quantile": _quantile(distributions.t_quantile, 2),
    "chi2_quantile": _quantile(distributions.chi2_quantile, 2),
    "f_quantile": _quantile(distributions.f_quantile, 3),
}
# The evaluator works these out itself, since they name a variable or compare formulas.
CALCULUS_ARITIES = {"diff": 2, "integral": 4, "at": 3, "iterate": 4, "equal": 2}
FUNCTION_NAMES = frozenset(FUNCTIONS.keys() | CALCULUS_ARITIES.keys())
OPERATOR_NAMES = frozenset(_OPERATORS)
YIELDING_NAMES = FUNCTION_NAMES.difference(_FIRST_FUNCTIONS)
