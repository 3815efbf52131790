"""A formula, compared with the key at fixed, irregular points."""

import math
import random
from functools import cache, lru_cache

from gvd_quiz.drills.answers.base import Answer, Reading
from gvd_quiz.drills.answers.notation import decimal_commas, last_step, tidy
from gvd_quiz.drills.answers.tolerance import ZERO
from gvd_quiz.drills.answers.vocabulary import UnknownWord, parse_typed
from gvd_quiz.drills.errors import ExpressionError, Undefined
from gvd_quiz.drills.language.display import DIGITS, is_short
from gvd_quiz.drills.language.evaluator import Budget, Scope
from gvd_quiz.drills.language.functions import FUNCTIONS
from gvd_quiz.drills.language.printer import expression_text
from gvd_quiz.drills.language.tree import Call, Constant, Name, Node, functions_in, names_in, walk
from gvd_quiz.drills.language.values import as_number, same

# Most quantities in formulas are positive, so that sqrt(sigma^2) is sigma.
_POSITIVE_RANGES = ((0.05, 0.95), (0.5, 4.0), (1.0, 30.0))
_SIGNED_RANGES = ((-0.95, 0.95), (-5.0, 5.0), (-30.0, 30.0))
_SIGN_MATTERS = {"abs", "sign", "min", "max", "if"}
_POINTS_PER_RANGE = 8
_POSITIVE_POINTS = len(_POSITIVE_RANGES) * _POINTS_PER_RANGE
_FEWEST_POINTS = 4
_EXACT = 1e-9
_STEPS = 50_000  # of work on one formula, at all the points together

Point = dict[str, float]


class FormulaAnswer(Answer[Node]):
    @property
    def form(self) -> str:
        return f"a formula in {', '.join(self.rules.variables)}"

    def expected(self, tree: Node, scope: Scope) -> Node:
        if not self.rules.variables:
            raise ExpressionError("A formula needs `variables`, such as [x, y].")
        key = self._with_values(tree, scope)
        for name in functions_in(key) & FUNCTIONS.keys():
            if not FUNCTIONS[name].for_learners:
                raise ExpressionError(f"A learner could not type {name}(…) of a variable.")
        scope.budget.spend(sum(1 for _ in walk(key)) * _POSITIVE_POINTS)
        if not self._samples(key, signed=False):
            raise Undefined("The formula has no value at too many of the points that test it.")
        return key

    def read(self, typed: str) -> Reading[Node]:
        variables = self.rules.variables
        text = decimal_commas(last_step(tidy(typed)))
        try:
            tree, doubt = parse_typed(text, {name: name for name in variables})
        except UnknownWord as error:
            known = ", ".join(variables)
            raise ExpressionError(f"“{error.word}” is not known here. Use {known}.") from error
        budget = Budget(_STEPS)
        if all(_at(point, tree, budget) is None for point in _points(variables, signed=True)):
            raise ExpressionError("That formula has no value. Does it divide by zero?")
        return Reading(tree, expression_text(tree, 15), doubt)

    def matches(self, given: Node, key: Node) -> bool:
        signed = bool((functions_in(given) | functions_in(key)) & _SIGN_MATTERS)
        samples = self._samples(key, signed)
        # Where the key passes through zero, a rounded coefficient is judged by its usual size.
        usual = sorted(abs(value) for _, value in samples)[len(samples) // 4]
        tolerance = self.rules.tolerance
        last_point, _ = samples[-1]
        values = _values(
            given, self.rules.variables, signed=signed or last_point >= _POSITIVE_POINTS
        )
        may_be_rounded = _has_decimals(given)
        compared = 0
        for point, expected in samples:
            if (value := values[point]) is None:
                continue
            scale = max(abs(expected), usual)
            margin = _EXACT * scale or ZERO
            if may_be_rounded:
                margin += tolerance.amount * (scale if tolerance.relative else 1)
            if abs(value - expected) > margin:
                return False
            compared += 1
        return compared >= max(_FEWEST_POINTS, len(samples) // 3)

    def text(self, value: Node, digits: int = DIGITS) -> str:
        return expression_text(value, digits)

    def as_tree(self, value: Node) -> Node:
        return value

    def remark(self, given: Node, key: Node) -> str:
        return "The sign is reversed." if self.matches(Call("negative", (given,)), key) else ""

    def _samples(self, key: Node, signed: bool) -> list[tuple[int, float]]:
        """The key's values by test point; at negative points too if it needs them."""
        values = enumerate(_values(key, self.rules.variables, signed))
        samples = [(point, value) for point, value in values if value is not None]
        if len(samples) >= _FEWEST_POINTS:
            return samples
        return [] if signed else self._samples(key, signed=True)

    def _with_values(self, tree: Node, scope: Scope) -> Node:
        """The formula with this attempt's numbers in it."""
        if names_in(tree).isdisjoint(self.rules.variables):
            value = scope.evaluate(tree)
            if not (isinstance(value, float) and not is_short(value) and _is_typeable(tree, scope)):
                return Constant(value)
        if not isinstance(tree, Call):
            return tree
        arguments = tuple(self._with_values(each, scope) for each in tree.arguments)
        return _neater(Call(tree.function, arguments))


def _is_typeable(tree: Node, scope: Scope) -> bool:
    """Whether it is better left as it stands, like pi or ln(3), than turned into a decimal."""
    if isinstance(tree, Call):
        return tree.function in ("+", "-", "*", "/", "^", "negative", "ln", "sqrt", "exp")
    return isinstance(tree, Name) and tree.name not in scope.values


def _neater(call: Call) -> Node:
    match call.function, call.arguments:
        case ("+" | "-", (other, Constant(0))) | ("+", (Constant(0), other)):
            return other
        case ("*" | "/" | "^", (other, Constant(1))) | ("*", (Constant(1), other)):
            return other
        case "+" | "-" as sign, (other, Constant(float(number))) if number < 0:
            return Call("-" if sign == "+" else "+", (other, Constant(-number)))
        case "+" | "-" as sign, (other, Call("*", (Constant(float(number)), rest))) if number < 0:
            product = _neater(Call("*", (Constant(-number), rest)))
            return Call("-" if sign == "+" else "+", (other, product))
    return call


def _has_decimals(tree: Node) -> bool:
    numbers = (node.value for node in walk(tree) if isinstance(node, Constant))
    return any(isinstance(each, float) and not same(each, round(each)) for each in numbers)


@lru_cache(maxsize=256)  # the key and each mistake are compared with all the others
def _values(tree: Node, variables: tuple[str, ...], signed: bool) -> list[float | None]:
    budget = Budget(_STEPS)
    return [_at(point, tree, budget) for point in _points(variables, signed)]


def _at(point: Point, tree: Node, budget: Budget) -> float | None:
    try:
        value = as_number(Scope(point, budget).evaluate(tree))
    except Undefined:
        return None
    return value if math.isfinite(value) else None


@cache
def _points(variables: tuple[str, ...], signed: bool) -> list[Point]:
    rng = random.Random(0)  # an answer gets the same verdict every time
    return [
        {name: rng.uniform(low, high) for name in variables}
        for low, high in _POSITIVE_RANGES + (_SIGNED_RANGES if signed else ())
        for _ in range(_POINTS_PER_RANGE)
    ]
