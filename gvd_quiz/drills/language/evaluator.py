"""Tree to value, within fixed limits. What depends on a variable comes out as a formula."""

import math
from collections.abc import Iterable, Mapping
from difflib import get_close_matches

from msgspec import Struct, field
from msgspec.structs import replace

from gvd_quiz.drills.errors import ExpressionError
from gvd_quiz.drills.language import polynomials
from gvd_quiz.drills.language.calculus import definite_integral, derivative
from gvd_quiz.drills.language.comparison import Comparison, Likeness
from gvd_quiz.drills.language.functions import (
    CALCULUS_ARITIES,
    FUNCTION_NAMES,
    OPERATOR_NAMES,
    YIELDING_NAMES,
    apply,
    check_call,
    within_limit,
)
from gvd_quiz.drills.language.operators import aligned, whole
from gvd_quiz.drills.language.parser import parse
from gvd_quiz.drills.language.values import (
    EVERYWHERE,
    Budget,
    Call,
    Constant,
    Formula,
    Name,
    Node,
    Points,
    Region,
    Value,
    Variable,
    as_list,
    as_number,
    as_tree,
    as_truth,
    flattened,
    has_formula,
    mapped,
    names_in,
    variables_in,
    walk,
)

MAX_ITERATIONS = 1000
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
_COMPARING_COST = 2000


class Scope(Struct, frozen=True):
    values: Mapping[str, Value] = {}
    budget: Budget = field(default_factory=Budget)
    point: Mapping[str, Value] = {}  # values for variables, also inside the named formulas
    makes_regions: bool = True  # of `x < 2`, which is otherwise a condition on x
    tolerance: float = 0  # of `equal`, for a formula with decimals

    def including(self, values: Mapping[str, Value]) -> "Scope":
        return replace(self, values={**self.values, **values})

    def at(self, point: Mapping[str, Value]) -> "Scope":
        return replace(self, point={**self.point, **point})

    def parse(self, source: str) -> Node:
        return parse(source, YIELDING_NAMES.intersection(self.values))

    def value_of(self, source: str) -> Value:
        return self.evaluate(self.parse(source))

    def evaluate(self, tree: Node) -> Value:
        self.budget.spend(1)
        match tree:
            case Constant(value):
                return value
            case Name(name):
                return self._look_up(name)
            case Variable(name):
                return self.point.get(name, tree)
            case Call("if", (condition, then, otherwise)):
                return self._choose(condition, then, otherwise)
            case Call("and" | "or" as joint, (left, right)):
                return self._join(joint, self.evaluate(left), right)
            case Call(sign, (left, right)) if sign in _REVERSED and self._has_unknown(tree):
                return self._solve(sign, left, right)
            case Call(name, arguments) if name in CALCULUS_ARITIES:
                check_call(name, len(arguments))
                return self._calculus(name, *arguments)
        if tree.function not in FUNCTION_NAMES and tree.function not in OPERATOR_NAMES:
            raise ExpressionError(
                f"There is no function “{tree.function}”.{_advice(tree.function)}"
            )
        return apply(tree.function, tuple(map(self.evaluate, tree.arguments)), self.budget)

    def _look_up(self, name: str) -> Value:
        if name in self.point:
            return self.point[name]
        for table in (self.values, CONSTANTS):
            if name in table:
                value = table[name]
                return self._substituted(value) if self.point else value
        if name in FUNCTION_NAMES:
            raise ExpressionError(f"“{name}” is a function: write {name}(…).")
        raise ExpressionError(f"“{name}” is not defined.{_advice(name, self.values)}")

    def _substituted(self, value: Value) -> Value:
        if not has_formula(value):
            return value
        return replace(self, makes_regions=False).evaluate(as_tree(value))

    def _choose(self, condition: Node, then: Node, otherwise: Node) -> Value:
        """Works out only the branch that it takes, if that is known."""
        verdict = replace(self, makes_regions=False).evaluate(condition)
        if isinstance(verdict, tuple | Formula):
            return apply(
                "if", (verdict, self.evaluate(then), self.evaluate(otherwise)), self.budget
            )
        return self.evaluate(then if as_truth(verdict) else otherwise)

    def _join(self, joint: str, left: Value, right: Node) -> Value:
        if not isinstance(left, bool):
            return apply(joint, (left, self.evaluate(right)), self.budget)
        if left == (joint == "or"):
            return left
        other = self.evaluate(right)
        return other if isinstance(other, Formula) else as_truth(other)

    def _has_unknown(self, tree: Node) -> bool:
        is_free = isinstance(self.values.get(UNKNOWN, Variable(UNKNOWN)), Variable)
        is_bound = UNKNOWN in self.point or any(
            isinstance(node, Call) and node.function in CALCULUS_ARITIES for node in walk(tree)
        )
        return self.makes_regions and is_free and not is_bound and UNKNOWN in names_in(tree)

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

    def _calculus(self, function: str, body: Node, second: Node, *others: Node) -> Value:
        inner = replace(self, makes_regions=False)
        if function == "equal":
            return self._equal(inner.evaluate(body), inner.evaluate(second))
        names, values = bound_names(second), tuple(map(self.evaluate, others))
        if function in ("at", "iterate"):
            count = whole(as_number(values[1])) if function == "iterate" else 1
            return inner.iterated(body, names, second, values[0], count)
        variables = tuple(map(self._variable, names))
        formula = inner.at({each.name: each for each in variables}).evaluate(body)
        if function == "integral":
            if len(variables) > 1:
                raise ExpressionError("An integral is over one variable. Put one inside another.")
            return mapped(formula, lambda each: self._integral(each, variables[0], *values))
        slopes = mapped(formula, lambda each: tuple(self._slope(each, v) for v in variables))
        return self._substituted(slopes if isinstance(second, Call) else _only_items(slopes))

    def _variable(self, name: str) -> Variable:
        known = self.values.get(name)
        return known if isinstance(known, Variable) else Variable(name)

    def iterated(
        self, step: Node, names: list[str], target: Node, value: Value, count: int
    ) -> Value:
        if not 0 <= count <= MAX_ITERATIONS:
            raise ExpressionError(f"iterate takes from 0 to {MAX_ITERATIONS} steps.")
        for _ in range(count):
            items = as_list(value) if isinstance(target, Call) else (value,)
            if len(items) != len(names):
                raise ExpressionError(f"{len(names)} variables need as many values.")
            value = self.at(dict(zip(names, items, strict=True))).evaluate(step)
        return value

    def _slope(self, formula: Value, variable: Variable) -> Value:
        def filled(rule: Node, arguments: tuple[Value, ...]) -> Value:
            return Scope(dict(zip("uv", arguments, strict=False)), self.budget).evaluate(rule)

        slope = derivative(formula, variable, filled)
        self.budget.spend(within_limit(slope))
        return slope

    def _integral(self, formula: Value, variable: Variable, low: Value, high: Value) -> Value:
        """Exact for a polynomial, which may then hold other variables too."""
        tree = as_tree(formula)
        if not (has_formula((low, high)) or set(variables_in(tree)) - {variable}):
            return definite_integral(
                tree, variable.name, as_number(low), as_number(high), self.budget
            )
        self.budget.spend(_COMPARING_COST)
        terms = polynomials.polynomial(tree)
        if any(variable in variables_in(b) for b in polynomials.bases_in(terms) if b != variable):
            raise ExpressionError("With other variables left, only a polynomial is integrated.")
        primitive = as_tree(polynomials.formula(polynomials.antiderivative(terms, variable)))
        ends = (self.at({variable.name: end}).evaluate(primitive) for end in (high, low))
        return polynomials.expand(as_tree(apply("-", tuple(ends), self.budget)))

    def _equal(self, left: Value, right: Value) -> bool:
        if isinstance(left, tuple) and isinstance(right, tuple) and len(left) != len(right):
            return False
        if isinstance(left, tuple) or isinstance(right, tuple):
            return all(self._equal(*pair) for pair in aligned((left, right)))
        self.budget.spend(_COMPARING_COST)
        one, other = as_tree(left), as_tree(right)
        return Likeness.SAME in (
            Comparison.of(*pair).likeness(self.tolerance) for pair in ((one, other), (other, one))
        )


def bound_names(target: Node) -> list[str]:
    """The second argument of diff, integral, at or iterate."""
    is_list = isinstance(target, Call) and target.function == "list"
    items = target.arguments if isinstance(target, Call) and is_list else (target,)
    names = [each.name for each in items if isinstance(each, Name | Variable)]
    if len(names) != len(items) or not names:
        raise ExpressionError("The second argument must be a variable, such as x, or [x, y].")
    return names


def _only_items(slopes: Value) -> Value:
    """Without the innermost lists, which each hold one item."""
    items = as_list(slopes)
    return tuple(map(_only_items, items)) if isinstance(items[0], tuple) else flattened(items)[0]


def _advice(name: str, known: Iterable[str] = ()) -> str:
    names = list(known)
    nearest = (
        [each for each in names if each.lower() == name.lower()]
        or ([" * ".join(name)] if set(name) <= set(names) else [])
        or get_close_matches(name, [*names, *FUNCTION_NAMES], n=1, cutoff=0.7)
        or (get_close_matches(name.lower(), FUNCTION_NAMES, n=1, cutoff=0.4) if name[2:] else [])
    )
    return f" Did you mean “{nearest[0]}”?" if nearest else ""
