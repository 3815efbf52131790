"""From what was typed to a verdict."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from gvd_quiz.drills.answers.base import Reading
from gvd_quiz.drills.errors import ExpressionError
from gvd_quiz.drills.parts import PosedPart
from gvd_quiz.textfile import without_controls
from gvd_quiz.verdict import Outcome, Verdict

_FOLLOWS = "That follows correctly from your earlier answer: the method here is right."


class CarriedKey(Struct, frozen=True):
    """What a part's answer would be if the learner's earlier answers were true."""

    value: Any
    from_error: bool  # False: they were right, and at most rounded


def mark(
    part: PosedPart, typed: str, carried: Callable[[], CarriedKey | None], exam: bool
) -> Verdict:
    try:
        reading = part.marker.read(typed)
        return _for_right_value(part, reading, exam) or _for_other(part, reading, carried(), exam)
    except ExpressionError as error:
        return Verdict(Outcome.UNREADABLE, without_controls(str(error)))


def _for_right_value(part: PosedPart, reading: Reading[Any], exam: bool) -> Verdict | None:
    marker, is_right = part.marker, part.is_right(reading.value)
    if not (is_right or part.is_rough(reading.value)):
        return None
    if marker.is_only_near(reading, part.value):
        return Verdict(Outcome.WRONG, "That is close, but the answer must be exact.")
    if fault := marker.form_fault(reading, part.value):
        return Verdict(Outcome.UNREADABLE, f"The value is right, but not the form. {fault}")
    return Verdict(Outcome.RIGHT) if is_right else _too_rough(exam)


def _for_other(
    part: PosedPart, reading: Reading[Any], own: CarriedKey | None, exam: bool
) -> Verdict:
    marker, given = part.marker, reading.value
    mistake = part.mistake_behind(given)
    follows = own is not None and marker.matches(given, own.value)
    if (
        own
        and follows
        and not (own.from_error or mistake or marker.form_fault(reading, part.value))
    ):
        return Verdict(Outcome.RIGHT, "Right, given your earlier answer.")
    if own and own.from_error and (follows or marker.is_rough(given, own.value)):
        message = f"{mistake.say} {_FOLLOWS}" if mistake else _FOLLOWS
        return Verdict(Outcome.WRONG, message, mistake.name if mistake else "", follows=True)

    if not mistake and (query := _doubt(reading, part) or marker.answer.query(given, part.value)):
        return Verdict(Outcome.UNREADABLE, query)
    if not mistake and part.is_rough(given, fewest_digits=1):
        return _too_rough(exam)
    rounded = (each for each in part.mistakes if marker.is_rough(given, each.value))
    if mistake := mistake or next(rounded, None):
        return Verdict(Outcome.WRONG, mistake.say, mistake.name)
    has_one_answer = not (marker.part.right_if or marker.part.up_to)
    return Verdict(Outcome.WRONG, marker.answer.remark(given, part.value) if has_one_answer else "")


def _too_rough(exam: bool) -> Verdict:
    if exam:
        return Verdict(Outcome.WRONG, "That is rounded too far.")
    return Verdict(Outcome.UNREADABLE, "That is rounded too far. Give more digits.")


def _doubt(reading: Reading[Any], part: PosedPart) -> str:
    other = reading.other
    could_be_right = other is None or part.is_right(other) or part.is_rough(other)
    return reading.doubt if could_be_right else ""
