"""Lists with a bar to a row: topics, named mistakes and past quizzes."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial

from rich.text import Text

from gvd_quiz.render.text import one_line
from gvd_quiz.study.phrasing import single_line
from gvd_quiz.study.score import Score
from gvd_quiz.study.statistics import Statistics
from gvd_quiz.textfile import without_controls
from gvd_quiz.views.charts.area import (
    GAP,
    SHORTEST_BAR,
    Cell,
    ChartArea,
    fitted,
    remark,
    table,
    widest,
)

MOST_MISTAKES = 9  # a digit for each
_MOST_TOPICS = 20
_MOST_QUIZZES = 10

Row = tuple[Text, Callable[[int], Text], Sequence[Cell]]  # a name, a bar of any length, figures


def topics(stats: Statistics, area: ChartArea) -> list[Text]:
    if not stats.topics:
        return remark("Your answers are counted here by tag, weakest first.", area.width)
    shown = stats.topics[:_MOST_TOPICS]
    rows = [_scored(Text(single_line(each.name)), each.score, area) for each in shown]
    return _ranking(rows, len(stats.topics), "stronger", area)


def mistakes(stats: Statistics, area: ChartArea) -> list[Text]:
    if not stats.mistakes:
        return remark("When a drill can name the mistake you made, it is counted.", area.width)
    rows: list[Row] = [
        (
            Text.assemble(
                (f"{rank} ", "dim"), one_line(without_controls(each.name), area.appearance)
            ),
            partial(area.bar, each.count / stats.mistakes[0].count, hue="red"),
            [Text(f"{each.count:,}×", "bold"), Text(_ago(each.last_made, stats.today), "dim")],
        )
        for rank, each in enumerate(stats.mistakes[:MOST_MISTAKES], 1)
    ]
    return _ranking(rows, len(stats.mistakes), "rarer", area)


def quizzes(stats: Statistics, area: ChartArea) -> list[Text]:
    if not stats.quizzes:
        return remark("The score of each quiz that you take is kept here.", area.width)
    rows = [
        _scored(
            Text.assemble((f"{each.started.date()}{GAP}", "dim"), single_line(each.title)),
            each.score,
            area,
        )
        for each in stats.quizzes[:_MOST_QUIZZES]
    ]
    return _ranking(rows, len(stats.quizzes), "earlier", area)


def _scored(name: Text, score: Score, area: ChartArea) -> Row:
    figures = Text(score.percent(), "bold"), Text(f"{score.right:,}/{score.total:,}", "dim")
    return name, partial(area.score_bar, score), figures


def _ranking(rows: Sequence[Row], total: int, others: str, area: ChartArea) -> list[Text]:
    figures = table([["", *row[2]] for row in rows])
    room = area.width - figures[0].cell_len - len(GAP)
    name_width = max(1, min(widest([row[0] for row in rows]), room - SHORTEST_BAR))
    lines = [
        Text.assemble(fitted(name, name_width), GAP, bar(room - name_width), tail)
        for (name, bar, _), tail in zip(rows, figures, strict=True)
    ]
    unshown = total - len(rows)
    return lines + (remark(f"and {unshown:,} {others}", area.width) if unshown else [])


def _ago(day: date, today: date) -> str:
    days = (today - day).days
    return f"{days}d ago" if days > 0 else "today"
