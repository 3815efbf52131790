"""Days, durations and amounts, as both faces word them."""

from datetime import date

from gvd_quiz.scheduling.day import Day
from gvd_quiz.study.queue import Outlook


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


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


def outlook_lines(outlook: Outlook, today: Day) -> list[str]:
    lines = [f"The next card is due {when(outlook.next_day, today)}."] if outlook.next_day else []
    held = ((outlook.held_due, "due card"), (outlook.held_new, "new card"))
    if amounts := [counted(number, noun) for number, noun in held if number]:
        lines.append(f"The daily limits hold back {' and '.join(amounts)}.")
    return lines
