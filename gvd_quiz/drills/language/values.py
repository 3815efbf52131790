"""What an expression can evaluate to."""

import math
from collections.abc import Iterable
from typing import Self

from msgspec import Struct

from gvd_quiz.drills.errors import ExpressionError, FaultyGiven

MAX_SIZE = 2000

Interval = tuple[float, float]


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


Value = float | bool | str | Points | Region | tuple["Value", ...]

EVERYWHERE = Region(((-math.inf, math.inf),))

_DESCRIPTIONS = {Points: "a set", Region: "a region", tuple: "a list", bool: "true or false"}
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
    return 1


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
