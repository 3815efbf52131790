"""The signs and brackets that make a number in a text read as if written by hand."""

import re

from gvd_quiz.drills.language.display import latex

_LOOK_BEHIND = 40

# Each matches the end of the text before the number.
_OPERATOR = re.compile(r"([-−+±*×·]|\\times|\\cdot|\\pm|\\div|/)\s*$")
_BULLET_OR_EMPHASIS = re.compile(r"(^|\n)\s*[-+*] +$|\*\*$|\s\*$")
_FACTOR = re.compile(r"(?:[\d)]|(?<![\\a-zA-Z])[a-zA-Z])\s*$")
_EQUALS = re.compile(r"(?<![<>!=:\\])=(?=\s*$)")
_TERM_THEN_SIGN = re.compile(r"(?:[)}\]]|(?<![\\\w])\w+|\\mu\w*)\s*([-+])\s*$")


def with_approximately(before: str) -> str:
    """An `=` at the end of the LaTeX becomes `≈`."""
    return before[:-_LOOK_BEHIND] + _EQUALS.sub(r"\\approx ", before[-_LOOK_BEHIND:])


def with_number(before: str, number: str, after: str, in_maths: bool) -> str:
    """`x - -2` becomes `x + 2`, and `-2^2` becomes `(-2)^2`."""
    tail = before[-_LOOK_BEHIND:]
    negative = number.startswith("-") and "," not in number
    compound = bool(re.search(r"/|\de", number))
    raised = after.lstrip().startswith(("^", "²", "³")) or (in_maths and after.startswith("!"))
    follows_operator = _OPERATOR.search(tail) and not _BULLET_OR_EMPHASIS.search(tail)
    is_operand = follows_operator or (in_maths and _FACTOR.search(tail))
    is_divisor = tail.rstrip().endswith("/")
    if negative and in_maths and not raised and (sign := _TERM_THEN_SIGN.search(tail)):
        before = before[: len(before) - len(tail) + sign.start(1)]
        before += "+ " if sign[1] == "-" else "- "
        number = number[1:]
    elif (negative and (raised or is_operand)) or (compound and (raised or is_divisor)):
        number = f"({number})"

    if not in_maths:
        return before + re.sub(r"(?<!e)-", "−", number)
    return before + (f"{{{latex(number)}}}" if tail.endswith(("^", "_")) else latex(number))
