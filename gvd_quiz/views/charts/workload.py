"""Bars by day: the cards that fall due, and the time that was spent."""

from datetime import date, timedelta

from rich.text import Text

from gvd_quiz.study.phrasing import duration
from gvd_quiz.study.statistics import FORECAST_DAYS, Statistics
from gvd_quiz.views.charts.area import ChartArea, axis, figure, flowed, margin, remark

_HEIGHT = 5
_WEEK = 7


def forecast(stats: Statistics, area: ChartArea) -> list[Text]:
    due = [day.due for day in stats.forecast]
    due[0] += stats.overdue
    if not any(due):
        return remark(f"No card falls due in the next {FORECAST_DAYS} days.", area.width)
    shown = due[: area.most_columns(f"{max(due):,}")]
    top = f"{max(shown):,}"
    pitch = area.pitch(len(shown), top)
    labels = {
        margin(top) + pitch * at: _short(stats.forecast[at].date) if at else "today"
        for at in range(0, len(shown), _WEEK)
    }
    overdue = f" ({stats.overdue:,} overdue)" if stats.overdue else ""
    phrases = [
        figure(f"{due[0]:,}", f"today{overdue}"),
        figure(f"{due[1]:,}", "tomorrow"),
        figure(f"{sum(due):,}", f"in {len(due)} days"),
    ]
    bars = area.columns(shown, top, "blue", _HEIGHT)
    return [*bars, axis(labels, area.width), *flowed(phrases, area.width)]


def time_spent(stats: Statistics, area: ChartArea) -> list[Text]:
    ever, month = stats.periods["all"], stats.periods["month"]
    if not ever.seconds:
        return remark("The time that you spend on each answer adds up here.", area.width)
    seconds = {day.date: day.seconds for day in stats.days}
    count = min(FORECAST_DAYS, area.most_columns(_rough(max(seconds.values()))))
    dates = [stats.today - timedelta(days=ago) for ago in reversed(range(count))]
    shown = [seconds.get(day, 0) for day in dates]
    top = _rough(max(shown))
    pitch = area.pitch(count, top)
    labels = {margin(top) + pitch * at: _short(dates[at]) for at in range(0, count - 5, _WEEK)}
    labels[margin(top) + pitch * count - len("today") - 1] = "today"
    phrases = [
        figure(_rough(stats.periods["today"].seconds), "today"),
        figure(_rough(month.seconds), "in 30 days"),
        figure(_rough(ever.seconds), "in all"),
        figure(duration(ever.seconds / ever.answers), "an answer"),
    ]
    bars = area.columns(shown, top, "yellow", _HEIGHT)
    return [*bars, axis(labels, area.width), *flowed(phrases, area.width)]


def _short(day: date) -> str:
    return f"{day.day} {day:%b}"


def _rough(seconds: float) -> str:
    if seconds < 100:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 6000 else f"{seconds / 3600:,.1f} h"
