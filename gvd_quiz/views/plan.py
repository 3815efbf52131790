"""A deck's plan, with the memory model's estimates for its exam."""

from math import ceil

from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from gvd_quiz.render.appearance import Appearance
from gvd_quiz.render.text import segments
from gvd_quiz.scheduling.fitting import Fit
from gvd_quiz.study.phrasing import counted, single_line
from gvd_quiz.study.planning import ExamEstimate, PlanReport
from gvd_quiz.views.charts.area import (
    Cell,
    ChartArea,
    axis,
    figure,
    fitted,
    flowed,
    margin,
    remark,
    table,
)

_PLOT_HEIGHT, _BAR = 5, 12


class PlanView:
    def __init__(self, report: PlanReport, appearance: Appearance) -> None:
        self._report, self._appearance = report, appearance

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        area, report = ChartArea(options.max_width, self._appearance), self._report
        lines = (
            _estimate(report, report.estimate, area) if report.estimate else _limits(report, area)
        )
        if report.paused:
            lines[:0] = [Text("Paused: nothing in this deck is due.", "yellow"), Text()]
        return segments(lines, console)


def fit_summary(found: Fit) -> str:
    verdict = (
        "The new parameters are better, and are now in use."
        if found.kept
        else "The parameters in use are no worse, so they stay."
    )
    return (
        f"Fitted to {counted(found.reviews, 'review')}. On the latest fifth, which the fit did not "
        f"see, the log loss went from {found.loss_before:.4f} to {found.loss_after:.4f}. {verdict}"
    )


def _limits(report: PlanReport, area: ChartArea) -> list[Text]:
    def limit(number: int | None) -> str:
        return "shared limit" if number is None else f"{number:,}"

    today = report.today
    rows = {
        "New a day": limit(report.new),
        "Reviews a day": limit(report.reviews),
        "Exam": f"{report.exam}" if report.exam else "none",
        "Today": f"{today.new} new, {today.due} due, {today.repeat} to repeat",
    }
    return [Text.assemble((name.ljust(15), "dim"), value) for name, value in rows.items()]


def _estimate(report: PlanReport, estimate: ExamEstimate, area: ChartArea) -> list[Text]:
    assert report.exam
    when = f"{report.exam:%A} {report.exam.day} {report.exam:%B %Y}"
    headline = [
        figure(f"{estimate.expected_recall:.0%}", "expected recall on the day"),
        figure(f"{estimate.recall_without_study:.0%}", "if you stop now"),
    ]
    daily = [
        figure(f"{estimate.new_per_day:,}", "new"),
        figure(f"{estimate.reviews_per_day:,}", "reviews"),
        figure(f"{ceil(estimate.minutes_per_day)} min", "a day"),
    ]
    budgets: list[list[Cell]] = [[Text(h, "dim") for h in ("reviews a day", "minutes", "recall")]]
    for each in estimate.budgets:
        style = "bold" if each.reviews == estimate.reviews_per_day else ""
        cells = (f"{each.reviews:,}", f"{ceil(each.minutes)}", f"{each.recall:.0%}")
        budgets.append([Text(cell, style) for cell in cells])
    return [
        Text.assemble(
            (f"Exam on {when}", "bold"), (f"  in {counted(estimate.days_left, 'day')}", "dim")
        ),
        *flowed(headline, area.width),
        *flowed(daily, area.width),
        Text(),
        *_plot(estimate.recall_by_day, area),
        Text(),
        *_side_by_side(table(budgets), _topics(estimate, area), area.width),
        Text(),
        *remark("These are a model's estimates (FSRS), if you study every day.", area.width),
    ]


def _plot(recall: list[float], area: ChartArea) -> list[Text]:
    top = f"{max(recall):.0%}"
    count = min(len(recall), area.most_columns(top))
    shown = [recall[round(at * (len(recall) - 1) / max(1, count - 1))] for at in range(count)]
    end = margin(top) + area.pitch(count, top) * count
    labels = {margin(top): "today", max(0, end - len("exam") - 1): "exam"}
    return [*area.columns(shown, top, "green", _PLOT_HEIGHT), axis(labels, area.width)]


def _topics(estimate: ExamEstimate, area: ChartArea) -> list[Text]:
    lines = [
        Text.assemble(
            fitted(single_line(topic.name), 21),
            " ",
            area.bar(topic.recall, _BAR, "yellow"),
            f" {topic.recall:4.0%}",
        )
        for topic in estimate.weakest_topics
    ]
    return [Text("weakest topics today", "dim"), *lines] if lines else []


def _side_by_side(left: list[Text], right: list[Text], width: int) -> list[Text]:
    edge = left[0].cell_len + 4
    if not right or edge + max(line.cell_len for line in right) > width:
        return [*left, Text(), *right] if right else left
    rows = max(len(left), len(right))
    left, right = (side + [Text()] * (rows - len(side)) for side in (left, right))
    return [Text.assemble(fitted(one, edge), other) for one, other in zip(left, right, strict=True)]
