"""What every answer type does, and how close a number has to be."""

import math
import re
from abc import ABC, abstractmethod
from decimal import ROUND_HALF_DOWN, ROUND_HALF_UP
from itertools import pairwise
from typing import Generic, TypeVar

from msgspec import Struct

from gvd_quiz.drills.errors import ExpressionError
from gvd_quiz.drills.language.display import number_text, significant
from gvd_quiz.drills.language.evaluator import Scope
from gvd_quiz.drills.language.parser import NUMBER
from gvd_quiz.drills.language.values import (
    Node,
    Points,
    Region,
    Value,
    Variable,
    as_tree,
    is_whole,
    same,
)

READING_DIGITS = 6  # of an answer that is shown back to the learner
INCOMPLETE = "That is right as far as it goes, but there is more."
_EDGE = 1e-12  # keeps an answer exactly on the edge inside it

T = TypeVar("T")
Numeric = TypeVar("Numeric", float, Points, Region)


class Tolerance(Struct, frozen=True):
    amount: float = 0.01
    relative: bool = True
    counts_exactly: bool = False  # a whole number is then no measurement: 197 is not 198

    @classmethod
    def written(cls, text: str) -> "Tolerance":
        found = re.fullmatch(rf"\s*±?({NUMBER})\s*(%?)\s*", text)
        if not found or math.isinf(amount := float(found[1])):
            raise ExpressionError(f"“{text}” is no tolerance. Write it as 2% or as 0.01.")
        return cls(amount / 100) if found[2] else cls(amount, relative=False)

    def allows(self, given: float, key: float) -> bool:
        if math.isinf(given) or math.isinf(key):
            return given == key
        margin = self.amount * abs(key) if self.relative else self.amount
        if abs(given - key) > margin + _EDGE * abs(key):
            return False
        is_count = self.counts_exactly and is_whole(key)
        return not is_count or math.isclose(given, key, rel_tol=_EDGE) or is_rounding(given, key)

    @property
    def wanted(self) -> str:
        if self.amount == 0:
            return "exactly"
        if not self.relative:
            return f"to within {number_text(self.amount)}"
        # Rounding to n digits is off by at most 5 parts in 10^n.
        return f"to {max(2, math.ceil(math.log10(5 / self.amount)))} significant digits"


def is_rounding(given: float, key: float, fewest: int = 2) -> bool:
    """Whether `given` is the key to that many digits or more, halves going either way."""
    return math.isclose(given, key, rel_tol=0.6 / 10 ** (fewest - 1)) and any(
        same(given, float(significant(key, digits, rounding)))
        for digits in range(fewest, 15)
        for rounding in (ROUND_HALF_UP, ROUND_HALF_DOWN)
    )


class Reading(Struct, Generic[T], frozen=True):
    value: T
    latex: str  # how it was understood
    trees: tuple[Node, ...] = ()  # each number or formula in it, as it was typed
    doubt: str = ""  # how else the input could be meant; asked before it is called wrong
    other: T | None = None  # that other meaning, if known: when it is wrong too, no need to ask


class Rules(Struct, frozen=True):
    """A part's settings."""

    tolerance: Tolerance = Tolerance()
    variables: tuple[Variable, ...] = ()
    constants: tuple[str, ...] = ()  # the letters that may stand for a constant of integration
    options: tuple[str, ...] = ()


class Answer(ABC, Generic[T]):
    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    @property
    @abstractmethod
    def kind(self) -> str:
        """What to type, such as "a number". It gives nothing away about the key."""

    @property
    def precision(self) -> str:
        return ""

    def authored(self, source: str, scope: Scope) -> Node:
        """The deck's `answer`, or a mistake's `value`."""
        return scope.parse(source)

    @abstractmethod
    def expected(self, tree: Node, scope: Scope) -> T: ...

    @abstractmethod
    def read(self, typed: str) -> Reading[T]:
        """Raises ExpressionError, with an explanation for the learner."""

    @abstractmethod
    def matches(self, given: T, key: T) -> bool: ...

    @abstractmethod
    def as_tree(self, value: T) -> Node:
        """To show it, and to carry it into a later part."""

    def check_key(self, key: T) -> None:
        """Raises Undefined for a value that a mistake may have, but a right answer may not."""

    def is_rough(self, given: T, key: T, fewest_digits: int = 2) -> bool:
        """Whether the answer is the key, rounded too far."""
        return False

    def query(self, given: T, key: T) -> str:
        """Why an answer that misses the key should be asked again and not counted."""
        return ""

    def remark(self, given: T, key: T) -> str:
        """What is plainly amiss with a wrong answer that no named mistake explains."""
        return ""


class NumericAnswer(Answer[Numeric]):
    """An answer that comes down to numbers in rising order."""

    @property
    def precision(self) -> str:
        return self.rules.tolerance.wanted

    @abstractmethod
    def numbers(self, value: Numeric) -> tuple[float, ...]: ...

    def is_close(self, given: float, key: float) -> bool:
        return self.rules.tolerance.allows(given, key)

    def matches(self, given: Numeric, key: Numeric) -> bool:
        return self._agrees(given, key, fewest_digits=None)

    def is_rough(self, given: Numeric, key: Numeric, fewest_digits: int = 2) -> bool:
        if self.rules.tolerance.amount == 0 and all(map(is_whole, self.numbers(key))):
            return False  # 230 for a count of 231 is a miscount, not a rounding
        return self._agrees(given, key, fewest_digits)

    def as_tree(self, value: Numeric) -> Node:
        stored: Value = value
        return as_tree(stored)

    def _agrees(self, given: Numeric, key: Numeric, fewest_digits: int | None) -> bool:
        givens, keys = self.numbers(given), self.numbers(key)
        # 1% of 100 would blur 99.6 with 100.4.
        reach = min((high - low for low, high in pairwise(keys)), default=math.inf) / 10
        return len(givens) == len(keys) and all(
            (self.is_close(one, other) and (one == other or abs(one - other) <= reach * (1 + 1e-9)))
            or (fewest_digits is not None and is_rounding(one, other, fewest_digits))
            for one, other in zip(givens, keys, strict=True)
        )
