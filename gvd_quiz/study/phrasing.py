"""Days, durations, amounts and states, as both faces word them."""

from collections.abc import Sequence
from datetime import date
from typing import TYPE_CHECKING

from gvd_quiz.scheduling.day import Day
from gvd_quiz.scheduling.schedule import Schedule
from gvd_quiz.study.queue import LaterCards
from gvd_quiz.textfile import without_controls

if TYPE_CHECKING:
    from gvd_quiz.study.turn import Turn


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def single_line(text: str) -> str:
    """A user's plain text, fit for one row of a list."""
    return " ".join(without_controls(text).split())


def interval(days: int) -> str:
    if days < 100:
        return f"{days}d"
    return f"{days / 30.44:.1f}mo" if days < 365 else f"{days / 365.25:.1f}y"


def duration(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    if minutes >= 60:
        return f"{minutes // 60} h {minutes % 60} min"
    return f"{minutes} min {rest} s" if minutes else f"{rest} s"


def when(day: Day, today: Day) -> str:
    if day <= today + 1:
        return "tomorrow" if day > today else "today"
    moment = date.fromordinal(day)
    return f"in {day - today} days, on {moment:%A} {moment.day} {moment:%B %Y}"


def put_away(schedule: Schedule, today: Day) -> str:
    """Why no review shows the card, or else nothing."""
    if schedule.suspended:
        return "suspended"
    return "buried" if schedule.buried_on == today else ""


def standing(left: int, has_answered: bool) -> str:
    if left:
        return f"{counted(left, 'card')} left today"
    return "Done for today" if has_answered else "Nothing is due"


def work_done(answered: Sequence["Turn"]) -> str:
    right = sum(turn.is_correct for turn in answered)
    spent = duration(sum(turn.milliseconds for turn in answered) / 1000)
    return f"{counted(len(answered), 'answer')} in {spent}, {right} right."


def later_cards_lines(later_cards: LaterCards, today: Day) -> list[str]:
    lines = (
        [f"The next card is due {when(later_cards.next_day, today)}."]
        if later_cards.next_day
        else []
    )
    return [*lines, held_back(later_cards)] if later_cards.held else lines


def held_back(later_cards: LaterCards) -> str:
    held = ((later_cards.held_due, "due card"), (later_cards.held_new, "new card"))
    amounts = [counted(number, noun) for number, noun in held if number]
    return f"The daily limits hold back {' and '.join(amounts)}."
