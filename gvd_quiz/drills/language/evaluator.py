"""Tree to value, within fixed limits."""

import math
from collections.abc import Mapping
from difflib import get_close_matches
from textwrap import shorten

from msgspec import Struct, field

from gvd_quiz.drills.errors import ExpressionError, Undefined
from gvd_quiz.drills.language.display import value_text
from gvd_quiz.drills.language.functions import FUNCTIONS
from gvd_quiz.drills.language.operators import OPERATORS, Operation
from gvd_quiz.drills.language.parser import parse
from gvd_quiz.drills.language.printer import expression_text
from gvd_quiz.drills.language.tree import Call, Constant, Name, Node, names_in
from gvd_quiz.drills.language.values import (
    EVERYWHERE,
    MAX_SIZE,
    Points,
    Region,
    Value,
    as_number,
    as_truth,
    size,
)

MAX_STEPS = 1_000_000
UNKNOWN = "x"  # what an inequality describes, and what a curve is a function of
CONSTANTS: dict[str, Value] = {
    "pi": math.pi,
    "e": math.e,
    "inf": math.inf,
    "true": True,
    "false": False,
    "none": Points(),
}

_REVERSED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "!=": "!="}


class Budget(Struct):
    """The work left for one job, however many expressions it evaluates."""

    steps: int = MAX_STEPS

    @property
    def is_low(self) -> bool:
        return self.steps < MAX_STEPS // 2

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise ExpressionError("This takes too much work to calculate.")


class Scope(Struct, frozen=True):
    values: Mapping[str, Value] = {}
    budget: Budget = field(default_factory=Budget)

    def including(self, values: Mapping[str, Value]) -> "Scope":
        return Scope({**self.values, **values}, self.budget)

    def value_of(self, source: str) -> Value:
        return self.evaluate(parse(source))

    def evaluate(self, tree: Node) -> Value:
        self.budget.spend(1)
        match tree:
            case Constant(value):
                return value
            case Name(name):
                return self._look_up(name)
            case Call("if", (condition, then, otherwise)):
                return self.evaluate(then if as_truth(self.evaluate(condition)) else otherwise)
            case Call("and" | "or" as joint, (left, right)):
                return self._join(joint, self.evaluate(left), right)
            case Call(sign, (left, right)) if sign in _REVERSED and self._has_unknown(tree):
                return self._solve(sign, left, right)
        return self._apply(tree.function, tuple(map(self.evaluate, tree.arguments)))

    def _look_up(self, name: str) -> Value:
        for table in (self.values, CONSTANTS):
            if name in table:
                return table[name]
        if name in FUNCTIONS:
            raise ExpressionError(f"“{name}” is a function: write {name}(…).")
        nearest = (
            [known for known in self.values if known.lower() == name.lower()]
            or ([" * ".join(name)] if set(name) <= self.values.keys() else [])
            or get_close_matches(name, [*self.values, *FUNCTIONS], n=1, cutoff=0.7)
        )
        advice = f" Did you mean “{nearest[0]}”?" if nearest else ""
        raise ExpressionError(f"“{name}” is not defined.{advice}")

    def _join(self, joint: str, left: Value, right: Node) -> Value:
        if not isinstance(left, bool):
            return self._apply(joint, (left, self.evaluate(right)))
        if joint == "or":
            return left or as_truth(self.evaluate(right))
        return left and as_truth(self.evaluate(right))

    def _has_unknown(self, tree: Node) -> bool:
        return UNKNOWN not in self.values and UNKNOWN in names_in(tree)

    def _solve(self, sign: str, left: Node, right: Node) -> Region:
        """Where an inequality holds that has x, x², |x| or |x - c| alone on one side."""
        if self._has_unknown(right):
            sign, left, right = _REVERSED[sign], right, left
        unsolved = ExpressionError(f"Put {UNKNOWN} alone on one side, as in {UNKNOWN} < 2.")
        if self._has_unknown(right):
            raise unsolved
        bound = as_number(self.evaluate(right))
        match left:
            case Name():
                centre, low = 0.0, -math.inf
            case Call("abs", (Name(),)):
                centre, low = 0.0, -bound
            case Call("^", (Name(), Constant(2))):
                bound = math.sqrt(max(bound, 0))
                centre, low = 0.0, -bound
            case Call("abs", (Call("+" | "-" as step, (Name("x"), shift)),)):
                centre, low = as_number(self.evaluate(shift)) * (1 if step == "-" else -1), -bound
            case _:
                raise unsolved
        if sign == "!=":
            return EVERYWHERE  # a region has no single points, and so lacks none
        below = Region.of([(centre + low, centre + bound)])
        return below if "<" in sign else ~below

    def _apply(self, name: str, arguments: tuple[Value, ...]) -> Value:
        operation = OPERATORS.get(name) or _function(name, len(arguments))
        cost = FUNCTIONS[name].cost if name in FUNCTIONS else 1
        self.budget.spend(cost * _within_limit(arguments))
        try:
            result = operation(*arguments)
            _check_finite(result, arguments)
        except ZeroDivisionError as error:
            raise Undefined("Division by zero has no value.") from error
        except ArithmeticError as error:
            raise Undefined("The result is too large to work with.") from error
        except ValueError as error:
            raise Undefined(_no_value(name, arguments, error)) from error
        self.budget.spend(_within_limit(result))
        return result


def _function(name: str, count: int) -> Operation:
    function = FUNCTIONS[name]
    if count not in function.arities:
        wanted = " or ".join(map(str, function.arities[:2]))
        plural = "" if wanted == "1" else "s"
        raise ExpressionError(f"{name} takes {wanted} argument{plural}, not {count}.")
    return function.apply


def _within_limit(value: Value) -> int:
    if (count := size(value)) > MAX_SIZE:
        raise ExpressionError(f"A calculation can hold at most {MAX_SIZE} items.")
    return count


def _check_finite(result: Value, arguments: tuple[Value, ...]) -> None:
    """Float arithmetic overflows in silence. Only an infinity that was put in may come out."""
    if isinstance(result, tuple | Points):
        for item in result if isinstance(result, tuple) else result.members:
            _check_finite(item, arguments)
    elif isinstance(result, float) and not math.isfinite(result):
        if math.isnan(result):
            raise ValueError
        if math.inf not in arguments and -math.inf not in arguments:
            raise OverflowError


def _no_value(name: str, arguments: tuple[Value, ...], error: ValueError) -> str:
    if name in OPERATORS:
        return f"“{name}” has no value for {' and '.join(map(value_text, arguments))}."
    reason = "" if FUNCTIONS[name].for_learners else f": {error}"
    call = expression_text(Call(name, tuple(map(Constant, arguments))))
    return f"{shorten(call, 120, placeholder=' …)')} has no value{reason}."
