"""Whether a typed answer is a card's text. Case, spacing and a final full stop do not count."""

import re
import unicodedata
from collections.abc import Iterable

# Signs that a keyboard lacks, and what is typed for them.
_KEYBOARD = str.maketrans("−–‐‘’“”ς", "---''\"\"σ")
_SPACE_BETWEEN_DIGITS = re.compile(r"(?<=\d)([.,]?)\s+(?=[.,]?\d)")
_FULL_STOP = re.compile(r"(?<=[^.。])[.。]$")
_MATHS = re.compile(r"\$+([^$]+)\$+")
# Not the marks of Japanese or of Indian scripts, which make other letters.
_ACCENT = re.compile("[\u0300-\u036f\u0591-\u05c7\u064b-\u0652]")
_STROKED = str.maketrans("øØłŁđĐħĦı", "oOlLdDhHi")
_TURKISH_PAIRS = ({"I", "ı"}, {"İ", "i"})


def is_same_text(typed: str, accepted: Iterable[str], ignore_accents: bool) -> bool:
    """Each accepted text counts as written, as shown, and as LaTeX without its dollars."""
    from gvd_quiz.cardtext.plain import plain_line

    given = _letters(typed, ignore_accents)
    spellings = (s for text in accepted for s in (text, plain_line(text), _MATHS.sub(r"\1", text)))
    keys = (_letters(spelling, ignore_accents) for spelling in spellings)
    return any(len(key) == len(given) and all(map(_is_same_letter, key, given)) for key in keys)


def _letters(text: str, ignore_accents: bool) -> str:
    text = "".join(sign for sign in text if unicodedata.category(sign) != "Cf")  # invisible
    if ignore_accents:
        text = _ACCENT.sub("", unicodedata.normalize("NFD", text)).translate(_STROKED)
    text = unicodedata.normalize("NFC", text).translate(_KEYBOARD)
    # `1 2` is not `12`.
    return _FULL_STOP.sub("", "".join(_SPACE_BETWEEN_DIGITS.sub(r"\1_", text).split()))


def _is_same_letter(one: str, other: str) -> bool:
    """Letter by letter, since folding a whole text would make Maße into Masse."""
    return one.casefold() == other.casefold() or {one, other} in _TURKISH_PAIRS
