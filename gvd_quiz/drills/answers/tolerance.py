"""How close a number has to be."""

import math
import re
from decimal import ROUND_HALF_DOWN, ROUND_HALF_UP

from msgspec import Struct

from gvd_quiz.drills.errors import ExpressionError
from gvd_quiz.drills.language.display import number_text, significant
from gvd_quiz.drills.language.parser import NUMBER

ZERO = 1e-12  # a key this small is the rounding error of a zero
_EDGE = 1e-12  # keeps an answer exactly on the edge inside it


class Tolerance(Struct, frozen=True):
    amount: float = 0.01
    relative: bool = True
    zero: float = ZERO

    @classmethod
    def written(cls, text: str) -> "Tolerance":
        if not text:
            return cls()
        found = re.fullmatch(rf"\s*±?({NUMBER})\s*(%?)\s*", text)
        if not found or math.isinf(amount := float(found[1])):
            raise ExpressionError(f"“{text}” is no tolerance. Write it as 2% or as 0.01.")
        return cls(amount / 100) if found[2] else cls(amount, relative=False)

    def allows(self, given: float, key: float) -> bool:
        if math.isinf(given) or math.isinf(key):
            return given == key
        margin = self.amount * abs(key) if self.relative else self.amount
        if abs(key) <= self.zero:
            return abs(given) <= max(margin, self.zero)
        return abs(given - key) <= margin + _EDGE * abs(key)

    def cleaned(self, key: float) -> float:
        return 0.0 if abs(key) <= self.zero else key

    @property
    def wanted(self) -> str:
        if self.amount == 0:
            return "exactly"
        if not self.relative:
            return f"to within {number_text(self.amount)}"
        # Rounding to n digits is off by at most 5 parts in 10^n.
        return f"to {max(2, math.ceil(math.log10(5 / self.amount)))} significant digits"


def is_rounding(given: float, key: float) -> bool:
    """Whether `given` is the key to two or more significant digits, halves going either way."""
    return math.isclose(given, key, rel_tol=0.06) and any(
        given == float(significant(key, digits, rounding))
        for digits in range(2, 15)
        for rounding in (ROUND_HALF_UP, ROUND_HALF_DOWN)
    )
