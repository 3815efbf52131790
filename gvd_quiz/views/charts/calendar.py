"""The heat map of answers by day, with the streak."""

from bisect import bisect_right
from datetime import date, timedelta

from rich.text import Text

from gvd_quiz.study.phrasing import counted
from gvd_quiz.study.statistics import Statistics
from gvd_quiz.views.charts.area import ChartArea, axis, figure, flowed

_WEEKDAYS = ("Mon", "", "Wed", "", "Fri", "", "Sun")
_MARGIN = 4
_MOST_WEEKS = 53
_SHADES = "░▒▓█"


def calendar(stats: Statistics, area: ChartArea) -> list[Text]:
    weeks = max(1, min(_MOST_WEEKS, (area.width - _MARGIN + 1) // 2))
    first = stats.today - timedelta(days=stats.today.weekday(), weeks=weeks - 1)
    mondays = [first + timedelta(weeks=week) for week in range(weeks)]
    levels = _levels({day.date: day.answers for day in stats.days if day.date >= first})
    lines = [_months(mondays, area.width)]
    for weekday, name in enumerate(_WEEKDAYS):
        dates = (monday + timedelta(days=weekday) for monday in mondays)
        cells = (_cell(levels.get(day, 0), area) for day in dates if day <= stats.today)
        lines.append(Text.assemble((name.ljust(_MARGIN), "dim"), Text(" ").join(cells)))
    key = Text(" ").join(_cell(level, area) for level in range(len(_SHADES) + 1))
    phrases = [
        figure(counted(stats.streak.current, "day"), "in a row"),
        figure(f"{stats.streak.longest:,}", "at best"),
        figure(f"{stats.periods['today'].answers:,}", "answered today"),
        Text.assemble(("less ", "dim"), key, (" more", "dim")),
    ]
    return [*lines, Text(), *flowed(phrases, area.width)]


def _levels(answers: dict[date, int]) -> dict[date, int]:
    """By quartile, so that one day of cramming does not wash out the rest."""
    ranked = sorted(answers.values())
    return {
        day: -(-len(_SHADES) * bisect_right(ranked, count) // len(ranked))
        for day, count in answers.items()
    }


def _cell(level: int, area: ChartArea) -> Text:
    if not level:
        return Text("·", area.ink("grey", 0.3))
    if not area.in_colour:
        return Text(_SHADES[level - 1])
    return Text("■", area.ink("green", (level - 0.6) / (len(_SHADES) - 0.6)))


def _months(mondays: list[date], width: int) -> Text:
    starts = {week: monday for week, monday in enumerate(mondays) if monday.day <= 7}
    return axis({_MARGIN + 2 * week: f"{monday:%b}" for week, monday in starts.items()}, width)
