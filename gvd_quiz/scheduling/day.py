"""The study day: the one definition behind queue, limits, streaks and statistics."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime, timedelta

from gvd_quiz.errors import UserError, excerpt

Day = int  # a date's ordinal, so that intervals are plain sums
Clock = Callable[[], datetime]  # the local time, with its offset


_DATE_FORMS = (
    *("%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%d.%m.%Y"),
    *("%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y"),
)


def local_now() -> datetime:
    return datetime.now().astimezone()


def study_day(moment: datetime, starts_at_hour: int) -> Day:
    """Goes by the wall clock, so a change to or from summer time moves no review."""
    return (moment.replace(tzinfo=None) - timedelta(hours=starts_at_hour)).toordinal()


def iso_date(day: Day) -> str:
    return date.fromordinal(day).isoformat()


def read_date(text: str, today: Day) -> date:
    """As people write one. `3/4/2027` is refused, since it is another day in another country."""
    words = " ".join(re.sub(r"(?<=\d)(st|nd|rd|th)\b|,", " ", text.lower()).split())
    if found := re.fullmatch(r"(today)|(tomorrow)|(?:\+|in )(\d{1,4}) ?(?:d|days?)?", words):
        return date.fromordinal(today + (int(found[3]) if found[3] else bool(found[2])))
    now = date.fromordinal(today)
    for form in _DATE_FORMS:
        with suppress(ValueError):
            return datetime.strptime(words, form).date()
        with suppress(ValueError):
            day = datetime.strptime(f"{words} {now.year}", form).date()
            return day if day >= now else day.replace(year=now.year + 1)
    raise UserError(
        f"{excerpt(text)} is not a clear date. Write it as {now}, as {now.day} {now:%B} or as +14."
    )
