"""How well the cards are known: true retention, and the stages that they have reached."""

from rich.text import Text

from gvd_quiz.scheduling.schedule import MATURE_DAYS
from gvd_quiz.study.phrasing import counted
from gvd_quiz.study.score import Score
from gvd_quiz.study.statistics import Statistics
from gvd_quiz.views.charts.area import GAP, SHORTEST_BAR, Cell, ChartArea, remark, table

_PERIODS = {"today": "Today", "week": "7 days", "month": "30 days", "year": "Year", "all": "All"}
_STAGE_HUES = {"new": "blue", "young": "yellow", "mature": "green", "suspended": "grey"}


def retention(stats: Statistics, area: ChartArea) -> list[Text]:
    if not stats.periods["all"].retention.overall.total:
        return remark("The share of due cards that you recall shows from day two.", area.width)
    rows: list[list[Cell]] = [[Text(h, "dim") for h in ("", "young", "mature", "reviews", "both")]]
    kept = [stats.periods[name].retention for name in _PERIODS]
    for title, each in zip(_PERIODS.values(), kept, strict=True):
        reviews, both = Text(f"{each.overall.total:,}", "dim"), each.overall.percent(1)
        young, mature = each.young.percent(1), each.mature.percent(1)
        rows.append([title, young, mature, reviews, Text(both, "bold")])
    heading, *lines = table(rows)
    room = area.width - heading.cell_len - len(GAP)
    if room >= SHORTEST_BAR:
        for line, each in zip(lines, kept, strict=True):
            line.append(GAP).append(area.score_bar(each.overall, room))
    return [heading, *lines]


def maturity(stats: Statistics, area: ChartArea) -> list[Text]:
    total = sum(stats.cards.values())
    if not total:
        return remark("There are no cards yet.", area.width)
    shares = {stage: Score(count, total) for stage, count in stats.cards.items()}
    lines = table(
        [
            [stage.title(), Text(f"{share.right:,}", "bold"), Text(share.percent(), "dim")]
            for stage, share in shares.items()
        ]
    )
    room = max(SHORTEST_BAR, area.width - lines[0].cell_len - len(GAP))
    for line, (stage, share) in zip(lines, shares.items(), strict=True):
        line.append(GAP).append(area.bar(share.share, room, _STAGE_HUES[stage]))
    meaning = f"{counted(total, 'card')}. Mature from an interval of {MATURE_DAYS} days."
    return [*lines, Text(), *remark(meaning, area.width)]
