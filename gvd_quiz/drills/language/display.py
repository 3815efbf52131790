"""Values as people write them."""

import math
import re
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from gvd_quiz.drills.language.values import EVERYWHERE, Given, Points, Region, Value, mismatch, same

DIGITS = 4
_SHORT_DIGITS = 6
_LATEX = (
    (r"(\d)e(-?\d+)", r"\1 \\times 10^{\2}"),
    ("%", r"\\%"),
    ("±", r"\\pm "),
    (r"\binf\b", r"\\infty"),
    (" or ", r" \\text{ or } "),
    ("none", r"\\emptyset"),
    ("all x", r"\\text{all } x"),
    (", ", r",\\ "),
)


def decimal(number: float) -> Decimal:
    """The number without its binary noise: 0.1 + 0.2 gives 0.3."""
    return Decimal(f"{number:.15g}")


def significant(number: float, digits: int, rounding: str = ROUND_HALF_UP) -> Decimal:
    return Context(prec=digits, rounding=rounding).create_decimal(decimal(number))


def is_short(number: float) -> bool:
    """Whether the number can be written out in full without being a nuisance."""
    whole = abs(number) < 1e15 and number == round(number)
    return whole or same(float(significant(number, _SHORT_DIGITS)), number)


def as_fraction(number: float, largest_denominator: int = 10_000) -> Fraction | None:
    if not abs(number) < 1e15:
        return None
    fraction = Fraction(number).limit_denominator(largest_denominator)
    return fraction if same(float(fraction), number) else None


def number_text(number: float, digits: int = DIGITS) -> str:
    """Short numbers in full and others rounded, though never before the decimal point."""
    if isinstance(number, Given):
        return number.text
    if math.isinf(number):
        return "inf" if number > 0 else "-inf"
    if number == 0:
        return "0"
    magnitude = decimal(number).adjusted()
    if is_short(number):
        digits = max(digits, _SHORT_DIGITS)
    if -6 <= magnitude < 15:
        return f"{significant(number, max(digits, magnitude + 1)).normalize():f}"
    return f"{significant(number, digits).normalize():e}".replace("e+", "e")


def value_text(value: Value, digits: int = DIGITS) -> str:
    """Plain text that a learner could type."""
    match value:
        case bool():
            return "yes" if value else "no"
        case str():
            return value
        case tuple():
            return ", ".join(value_text(item, digits) for item in value)
        case Points((low, high)) if same(-low, high):
            return f"±{number_text(high, digits)}"
        case Points():
            return value_text(value.members, digits) or "none"
        case Region():
            pieces = (_inequality(low, high, digits) for low, high in value.intervals)
            return "all x" if value == EVERYWHERE else " or ".join(pieces) or "none"
        case float():
            return number_text(value, digits)
    raise mismatch("a number or a text", value)


def polynomial_text(coefficients: Sequence[float]) -> str:
    """LaTeX, highest power first, with no `0x` and no `1x`."""
    text = ""
    for index, coefficient in enumerate(coefficients):
        power = len(coefficients) - 1 - index
        unknown = {0: "", 1: "x"}.get(power, f"x^{{{power}}}")
        factor = "" if unknown and abs(coefficient) == 1 else number_text(abs(coefficient))
        if coefficient:
            text += f" {'-' if coefficient < 0 else '+'} {latex(factor)}{unknown}"
    return text.removeprefix(" + ").strip() or "0"


def latex(text: str) -> str:
    """The text of a number, set or region, for use in maths."""
    for pattern, replacement in _LATEX:
        text = re.sub(pattern, replacement, text)
    return text


def _inequality(low: float, high: float, digits: int) -> str:
    start, stop = number_text(low, digits), number_text(high, digits)
    if math.isinf(low):
        return f"x < {stop}"
    return f"x > {start}" if math.isinf(high) else f"{start} < x < {stop}"
