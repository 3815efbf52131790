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
        return _verdict(part, typed, carried, exam)
    except ExpressionError as error:
        return Verdict(Outcome.UNREADABLE, without_controls(str(error)))


def _verdict(
    part: PosedPart, typed: str, carried: Callable[[], CarriedKey | None], exam: bool
) -> Verdict:
    answer = part.answer
    reading = answer.read(typed)
    given = reading.value
    if answer.matches(given, part.value):
        return Verdict(Outcome.RIGHT)
    if answer.is_rough(given, part.value):
        if exam:
            return Verdict(Outcome.WRONG, "That is rounded too far.")
        return Verdict(Outcome.UNREADABLE, "That is rounded too far. Give more digits.")

    mistake = part.mistake_behind(given)
    own = carried()
    follows = own is not None and answer.matches(given, own.value)
    if own and follows and not own.from_error and not mistake:
        return Verdict(Outcome.RIGHT, "Right, given how you rounded earlier.")
    if own and own.from_error and (follows or answer.is_rough(given, own.value)):
        message = f"{mistake.say} {_FOLLOWS}" if mistake else _FOLLOWS
        return Verdict(Outcome.WRONG, message, mistake.name if mistake else "", follows=True)

    if not mistake and (query := _doubt(reading, part) or answer.query(given, part.value)):
        return Verdict(Outcome.UNREADABLE, query)
    rounded = (each for each in part.mistakes if answer.is_rough(given, each.value))
    if mistake := mistake or next(rounded, None):
        return Verdict(Outcome.WRONG, mistake.say, mistake.name)
    return Verdict(Outcome.WRONG, answer.remark(given, part.value))


def _doubt(reading: Reading[Any], part: PosedPart) -> str:
    other, answer = reading.other, part.answer
    could_be_right = (
        other is None or answer.matches(other, part.value) or answer.is_rough(other, part.value)
    )
    return reading.doubt if could_be_right else ""
