"""Finds the unit at the end of an answer, and converts it to the key's."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from gvd_quiz.drills.answers.notation import tidy
from gvd_quiz.drills.errors import ExpressionError

_WORD = r"(?:°\s?)?[^\W\d]+|[°%]"
_POWER = r"(?:\^|\*\*)\s*[({]?\s*[-+]?\d{1,2}(?:\.\d)?\s*[)}]?"
# Nothing else reaches pint, which would work out any calculation.
_UNIT = re.compile(rf"(?:1?\s*/\s*)?(?:\(*(?>{_WORD})\)*(?:\s*{_POWER})?\)*[\s*/.-]*){{1,8}}")
_START = re.compile(r"(?<=[\d)\]}.\s*])(?<!°\s)(?=[^\W\d]|[°%/(]|(?<=\s)1/)")
_SPELLINGS = (
    (r"(?i)°\s*(?:C|celsius)\b|\bcelsius\b", "degC"),
    (r"(?i)°\s*(?:F|fahrenheit)\b|\bfahrenheit\b", "degF"),
    (r"°\s*K\b", "K"),
    (r"(?<![^\W\d])([kmM]?N|J|Pa)(m|s)\b", r"\1 \2"),  # pint's Nm is a count of yarn
    (r"(?<=[^\W\d])[-.](?=[^\W\d])", " "),
    (r"\^\s*[({]\s*([-+\d.]+)\s*[)}]", r"^\1"),
    (r"\bper\b", "/"),
    (r"^\s*/", "1/"),
    (r"/\s*([^/*()]+)", r"/(\1)"),  # J/kg K is J/(kg K)
    (r"[A-Z][a-z]{3,}", lambda word: word[0].lower()),  # Newtons
)


def splits(text: str) -> Iterator[tuple[str, str]]:
    """Each way to read the text as a value and then a unit, the longest value first."""
    for found in reversed(list(_START.finditer(text))):
        value, unit = text[: found.start()].rstrip(" *"), text[found.start() :]
        if value and _UNIT.fullmatch(unit):
            yield value, unit


def is_spelling_of(typed: str, unit: str) -> bool:
    """m/s² is m/s^2, N·m is N m, and 1 widget is one of the widgets."""
    one, other = (re.sub(r"[\s()*{}]", "", tidy(each)) for each in (typed, unit))
    is_word = len(other) > 3 and other.isalpha()
    return one == other or (is_word and one.lower().rstrip("s") == other.lower().rstrip("s"))


def converter(typed: str, unit: str) -> Callable[[float], float]:
    source, target = _parsed(typed), _parsed(tidy(unit))
    if source is None or target is None:
        raise ExpressionError(f"“{typed}” is not known here. Give it in {unit}.")
    registry = _registry()
    # Root units tell rad/s from Hz, and bits from per cent, which dimensions do not.
    if registry.get_root_units(source)[1] != registry.get_root_units(target)[1]:
        raise ExpressionError(f"“{typed}” cannot be converted to {unit}. Give it in {unit}.")

    def converted(number: float) -> float:
        try:
            return float(registry.convert(float(number), source, target))
        except (ArithmeticError, TypeError, ValueError) as error:
            raise ExpressionError(f"That cannot be converted. Give it in {unit}.") from error

    return converted


@cache
def _registry() -> Any:
    import pint  # takes most of a second

    return pint.UnitRegistry()


def _parsed(text: str) -> Any:
    if not _UNIT.fullmatch(text) or text.count("(") != text.count(")"):
        return None
    text = unicodedata.normalize("NFKC", text).strip(" */.-")
    for pattern, replacement in _SPELLINGS:
        text = re.sub(pattern, replacement, text)
    try:
        unit = _registry().parse_units(text.replace("°", " degree "))
        _registry().get_root_units(unit)
    except Exception:  # noqa: BLE001 - pint raises errors of a dozen unrelated types
        return None
    return unit
