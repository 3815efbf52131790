"""The study day: the one definition behind queue, limits, streaks and statistics."""

from collections.abc import Callable
from datetime import date, datetime, timedelta

Day = int  # a date's ordinal, so that intervals are plain sums
Clock = Callable[[], datetime]  # the local time, with its offset


def local_now() -> datetime:
    return datetime.now().astimezone()


def study_day(moment: datetime, starts_at_hour: int) -> Day:
    """Goes by the wall clock, so a change to or from summer time moves no review."""
    return (moment.replace(tzinfo=None) - timedelta(hours=starts_at_hour)).toordinal()


def iso_date(day: Day) -> str:
    return date.fromordinal(day).isoformat()
