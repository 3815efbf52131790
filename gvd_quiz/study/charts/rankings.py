"""Lists with a bar to a row: topics, named mistakes and past quizzes."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial

from rich.text import Text

from gvd_quiz.render.text import one_line
from gvd_quiz.study.charts.sheet import (
    GAP,
    SHORTEST_BAR,
    Cell,
    Sheet,
    fitted,
    remark,
    table,
    widest,
)
from gvd_quiz.study.score import Score
from gvd_quiz.study.statistics import Statistics
from gvd_quiz.study.words import single_line
from gvd_quiz.textfile import without_controls

MOST_MISTAKES = 9  # a digit for each
_MOST_TOPICS = 20
_MOST_QUIZZES = 10

Row = tuple[Text, Callable[[int], Text], Sequence[Cell]]  # a name, a bar of any length, figures


def topics(stats: Statistics, sheet: Sheet) -> list[Text]:
    if not stats.topics:
        return remark("Your answers are counted here by tag, weakest first.", sheet.width)
    shown = stats.topics[:_MOST_TOPICS]
    rows = [_scored(Text(single_line(each.name)), each.score, sheet) for each in shown]
    return _ranking(rows, len(stats.topics), "stronger", sheet)


def mistakes(stats: Statistics, sheet: Sheet) -> list[Text]:
    if not stats.mistakes:
        return remark("When a drill can name the mistake you made, it is counted.", sheet.width)
    rows: list[Row] = [
        (
            Text.assemble((f"{rank} ", "dim"), one_line(without_controls(each.name), sheet.look)),
            partial(sheet.bar, each.count / stats.mistakes[0].count, hue="red"),
            [Text(f"{each.count:,}×", "bold"), Text(_ago(each.last_made, stats.today), "dim")],
        )
        for rank, each in enumerate(stats.mistakes[:MOST_MISTAKES], 1)
    ]
    return _ranking(rows, len(stats.mistakes), "rarer", sheet)


def quizzes(stats: Statistics, sheet: Sheet) -> list[Text]:
    if not stats.quizzes:
        return remark("The score of each quiz that you take is kept here.", sheet.width)
    rows = [
        _scored(
            Text.assemble((f"{each.started.date()}{GAP}", "dim"), single_line(each.title)),
            each.score,
            sheet,
        )
        for each in stats.quizzes[:_MOST_QUIZZES]
    ]
    return _ranking(rows, len(stats.quizzes), "earlier", sheet)


def _scored(name: Text, score: Score, sheet: Sheet) -> Row:
    figures = Text(score.percent(), "bold"), Text(f"{score.right:,}/{score.total:,}", "dim")
    return name, partial(sheet.score_bar, score), figures


def _ranking(rows: Sequence[Row], total: int, others: str, sheet: Sheet) -> list[Text]:
    figures = table([["", *row[2]] for row in rows])
    room = sheet.width - figures[0].cell_len - len(GAP)
    name_width = max(1, min(widest([row[0] for row in rows]), room - SHORTEST_BAR))
    lines = [
        Text.assemble(fitted(name, name_width), GAP, bar(room - name_width), tail)
        for (name, bar, _), tail in zip(rows, figures, strict=True)
    ]
    unshown = total - len(rows)
    return lines + (remark(f"and {unshown:,} {others}", sheet.width) if unshown else [])


def _ago(day: date, today: date) -> str:
    days = (today - day).days
    return f"{days}d ago" if days > 0 else "today"
