"""What every answer type does."""

from abc import ABC, abstractmethod
from typing import Generic, TypeVar

from msgspec import Struct

from gvd_quiz.drills.answers.tolerance import Tolerance, is_rounding
from gvd_quiz.drills.language.display import DIGITS, value_text
from gvd_quiz.drills.language.evaluator import Scope
from gvd_quiz.drills.language.parser import parse
from gvd_quiz.drills.language.tree import Constant, Node
from gvd_quiz.drills.language.values import Points, Region

READING_DIGITS = 6  # of an answer that is shown back to the learner
INCOMPLETE = "That is right as far as it goes, but there is more."

T = TypeVar("T")
Numeric = TypeVar("Numeric", float, Points, Region)


class Reading(Struct, Generic[T], frozen=True):
    value: T
    text: str
    doubt: str = ""  # how else the input could be meant; asked before it is called wrong
    other: T | None = None  # that other meaning, if known: when it is wrong too, no need to ask


class Rules(Struct, frozen=True):
    """A part's settings."""

    tolerance: Tolerance = Tolerance()
    variables: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    unit: str = ""


class Answer(ABC, Generic[T]):
    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    @property
    @abstractmethod
    def form(self) -> str:
        """The form and precision wanted. It gives nothing away about the key."""

    def authored(self, source: str, scope: Scope) -> Node:
        """The deck's `answer`, or a mistake's `value`."""
        return parse(source)

    @abstractmethod
    def expected(self, tree: Node, scope: Scope) -> T: ...

    @abstractmethod
    def read(self, typed: str) -> Reading[T]:
        """Raises ExpressionError, with an explanation for the learner."""

    @abstractmethod
    def matches(self, given: T, key: T) -> bool: ...

    @abstractmethod
    def text(self, value: T, digits: int = DIGITS) -> str: ...

    @abstractmethod
    def as_tree(self, value: T) -> Node:
        """What stands in for this answer when it is carried into a later part."""

    def check_key(self, key: T) -> None:
        """Raises Undefined for a value that a mistake may have, but a right answer may not."""

    def is_rough(self, given: T, key: T) -> bool:
        """Whether the answer is the key, rounded too far."""
        return False

    def query(self, given: T, key: T) -> str:
        """Why an answer that misses the key should be asked again and not counted."""
        return ""

    def remark(self, given: T, key: T) -> str:
        """What is plainly amiss with a wrong answer that no named mistake explains."""
        return ""


class NumericAnswer(Answer[Numeric]):
    """An answer that comes down to numbers in order."""

    @abstractmethod
    def numbers(self, value: Numeric) -> tuple[float, ...]: ...

    def is_close(self, given: float, key: float) -> bool:
        return self.rules.tolerance.allows(given, key)

    def matches(self, given: Numeric, key: Numeric) -> bool:
        givens, keys = self.numbers(given), self.numbers(key)
        return len(givens) == len(keys) and all(map(self.is_close, givens, keys))

    def is_rough(self, given: Numeric, key: Numeric) -> bool:
        givens, keys = self.numbers(given), self.numbers(key)
        if self.rules.tolerance.amount == 0 and all(each.is_integer() for each in keys):
            return False  # 230 for a count of 231 is a miscount, not a rounding
        return len(givens) == len(keys) and all(
            self.is_close(*pair) or is_rounding(*pair) for pair in zip(givens, keys, strict=True)
        )

    def text(self, value: Numeric, digits: int = DIGITS) -> str:
        return value_text(value, digits)

    def as_tree(self, value: Numeric) -> Node:
        return Constant(value)
