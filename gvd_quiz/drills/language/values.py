"""Expressions as trees, and the values that they have. A formula is both."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Self

from msgspec import Struct

from gvd_quiz.drills.errors import ExpressionError, FaultyGiven

MAX_SIZE = 2000
MAX_DEPTH = 100
MAX_STEPS = 1_000_000

Interval = tuple[float, float]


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


class Calculated(float):
    """A result that remembers its calculation, so that it can be shown as √2/2."""

    __slots__ = ("arguments", "function")
    function: str
    arguments: tuple["Value", ...]

    @classmethod
    def of(cls, value: float, function: str, arguments: tuple["Value", ...]) -> Self:
        number = cls(value)
        number.function, number.arguments = function, arguments
        return number


class TypedDecimal(float):
    """A number that was written with a decimal point, and so may be rounded."""


class Probability(float):
    """A number that a function vouches is a probability."""


class Given(float):
    """A drawn number, which is always shown in full."""

    text: str

    @classmethod
    def written(cls, text: str, value: float) -> Self:
        number = cls(value)
        number.text = text
        return number


class GivenText(str):
    """A drawn value that is no number."""

    name: str

    @classmethod
    def of(cls, name: str, text: str) -> Self:
        given = cls(text)
        given.name = name
        return given


class Points(Struct, frozen=True):
    """A set of numbers, in order."""

    members: tuple[float, ...] = ()

    @classmethod
    def of(cls, numbers: Iterable[float]) -> "Points":
        members: list[float] = []
        for number in sorted(numbers):
            if not (members and same(members[-1], number)):
                members.append(number)
        return cls(tuple(members))


class Region(Struct, frozen=True):
    """Disjoint intervals, in order. Open and closed ends are alike."""

    intervals: tuple[Interval, ...] = ()

    @classmethod
    def of(cls, intervals: Iterable[Interval]) -> "Region":
        merged: list[Interval] = []
        for low, high in sorted(piece for piece in intervals if piece[0] < piece[1]):
            if merged and low <= merged[-1][1]:
                merged[-1] = (merged[-1][0], max(high, merged[-1][1]))
            else:
                merged.append((low, high))
        return cls(tuple(merged))

    @property
    def ends(self) -> tuple[float, ...]:
        return tuple(end for interval in self.intervals for end in interval)

    def __or__(self, other: "Region") -> "Region":
        return Region.of(self.intervals + other.intervals)

    def __and__(self, other: "Region") -> "Region":
        return ~(~self | ~other)

    def __invert__(self) -> "Region":
        ends = (-math.inf, *self.ends, math.inf)
        return Region.of(zip(ends[0::2], ends[1::2], strict=True))


class Constant(Struct, frozen=True):
    value: "Value"


class Name(Struct, frozen=True):
    name: str


class Variable(Struct, frozen=True):
    """A name that stays a letter in a formula. With no range it is positive unless signs matter."""

    name: str
    range: Interval | None = None
    is_integer: bool = False


class Call(Struct, frozen=True):
    """An operator is a call like any other."""

    function: str
    arguments: tuple["Node", ...]


Node = Constant | Name | Variable | Call
Formula = Variable | Call
# A tuple is a list: of numbers a vector, and of vectors a matrix.
Value = float | bool | str | Points | Region | Formula | tuple["Value", ...]

EVERYWHERE = Region(((-math.inf, math.inf),))

_DESCRIPTIONS = {
    Points: "a set",
    Region: "a region",
    tuple: "a list",
    bool: "true or false",
    Call: "a formula",
    Variable: "a variable",
}
_PLAIN_NUMBERS = (
    "Under `given`, write a number as 9.81 or 3e8, without a unit, and a range as "
    "{from: 1, to: 5}. Calculations go under `let`."
)


def same(left: float, right: float) -> bool:
    """Equal but for rounding error, as 0.1 + 0.2 and 0.3 are."""
    return math.isclose(left, right, rel_tol=1e-13)


def size(value: Value) -> int:
    match value:
        case tuple():
            return 1 + sum(map(size, value))
        case str():
            return 1 + len(value) // 10
        case Points():
            return 1 + len(value.members)
        case Region():
            return 1 + len(value.intervals)
        case Call():
            return _formula_size(value)
    return 1


def _formula_size(formula: Call) -> int:
    level: list[Node] = [formula]
    count = 0
    for _ in range(MAX_DEPTH):
        count += len(level)
        level = [part for node in level if isinstance(node, Call) for part in node.arguments]
        if not level or count > MAX_SIZE:
            return count
    raise ExpressionError(f"A formula can nest at most {MAX_DEPTH} deep.")


def is_whole(number: float) -> bool:
    return abs(number) < 1e15 and same(number, round(number))


def flattened(value: Value) -> tuple[Value, ...]:
    """The entries of a list, a matrix or a set. Anything else is its own one entry."""
    if isinstance(value, tuple):
        return tuple(entry for item in value for entry in flattened(item))
    return value.members if isinstance(value, Points) else (value,)


def mapped(value: Value, change: Callable[[Any], Value]) -> Value:
    if isinstance(value, tuple):
        return tuple(mapped(item, change) for item in value)
    return as_points(mapped(value.members, change)) if isinstance(value, Points) else change(value)


def has_formula(value: Value) -> bool:
    return any(map(has_formula, value)) if isinstance(value, tuple) else isinstance(value, Formula)


def as_tree(value: Value) -> Node:
    if isinstance(value, tuple):
        return Call("list", tuple(map(as_tree, value)))
    return value if isinstance(value, Formula) else Constant(value)


def mismatch(wanted: str, value: Value) -> ExpressionError:
    if isinstance(value, GivenText):
        message = f"“{value}” is text, but {value.name} is used as {wanted}. {_PLAIN_NUMBERS}"
        return FaultyGiven(message, value.name)
    found = _DESCRIPTIONS.get(type(value), "a number")
    if isinstance(value, str):
        found = f"the text “{value}”"
    return ExpressionError(f"This needs {wanted}, not {found}.")


def as_number(value: Value) -> float:
    if isinstance(value, Points) and len(value.members) == 1:
        return value.members[0]
    if not isinstance(value, float):
        raise mismatch("one number", value)
    return value


def as_numbers(value: Value) -> list[float]:
    """Of a list or a matrix. True counts as 1, so that a sum of conditions is a count."""
    entries = flattened(as_list(value))
    return [float(each) if isinstance(each, bool) else as_number(each) for each in entries]


def as_truth(value: Value) -> bool:
    if not isinstance(value, bool):
        raise mismatch("a condition, such as a < b", value)
    return value


def as_list(value: Value) -> tuple[Value, ...]:
    if isinstance(value, Points):
        return value.members
    if not isinstance(value, tuple):
        raise mismatch("a list", value)
    return value


def as_points(value: Value) -> Points:
    if isinstance(value, tuple):
        return Points.of(member for item in value for member in as_points(item).members)
    if isinstance(value, float):
        return Points((value,))
    if not isinstance(value, Points):
        raise mismatch("a set of numbers", value)
    return value


def as_region(value: Value) -> Region:
    match value:
        case Region():
            return value
        case (float(low), float(high)) if low < high:
            return Region(((low, high),))
        case (float(), float()):
            raise ExpressionError("An interval starts with its smaller end.")
        case () | Points(()):
            return Region()
    raise mismatch("a region, such as x < 2 or (1, 3)", value)


def walk(tree: Node) -> Iterator[Node]:
    yield tree
    if isinstance(tree, Call):
        for argument in tree.arguments:
            yield from walk(argument)


def names_in(tree: Node) -> set[str]:
    return {node.name for node in walk(tree) if isinstance(node, Name)}


def variables_in(*trees: Node) -> list[Variable]:
    found = {node for tree in trees for node in walk(tree) if isinstance(node, Variable)}
    return sorted(found, key=lambda variable: variable.name)


def decimals_in(tree: Node) -> list[float]:
    numbers = (node.value for node in walk(tree) if isinstance(node, Constant))
    return [each for each in numbers if isinstance(each, TypedDecimal) and not is_whole(each)]


def functions_in(tree: Node) -> set[str]:
    return {node.function for node in walk(tree) if isinstance(node, Call)}


def substitute(tree: Node, replacements: Mapping[Node, Node]) -> Node:
    if not replacements:
        return tree
    if tree in replacements:
        return replacements[tree]
    if isinstance(tree, Call):
        return Call(tree.function, tuple(substitute(each, replacements) for each in tree.arguments))
    return tree
