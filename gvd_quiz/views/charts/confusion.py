"""Which label was picked when which was right."""

from rich.text import Text

from gvd_quiz.render.text import one_line
from gvd_quiz.study.score import Score
from gvd_quiz.study.statistics import Statistics
from gvd_quiz.study.weak_spots import Confusion
from gvd_quiz.textfile import without_controls
from gvd_quiz.views.charts.area import GAP, Cell, ChartArea, fitted, remark, table, widest

_MOST_MATRICES = 4
_MOST_PAIRS = 6


def confusion(stats: Statistics, area: ChartArea) -> list[Text]:
    if not stats.confusion:
        return remark("Answer classify cards to see which labels you mix up.", area.width)
    blocks = [_first_that_fits(each, area) for each in stats.confusion[:_MOST_MATRICES]]
    if unshown := stats.confusion[_MOST_MATRICES:]:
        blocks.append(remark(f"and {len(unshown)} more, in stats --json", area.width))
    return [line for block in blocks for line in (Text(), *block)][1:]


def _first_that_fits(matrix: Confusion, area: ChartArea) -> list[Text]:
    """Columns headed by name, or else by number, or else only the commonest mix-ups."""
    names = [one_line(without_controls(label), area.appearance) for label in matrix.labels]
    numbers = [Text(str(number)) for number in range(1, len(names) + 1)]
    longest = min(widest(names), area.width // 3)
    numbered = [
        Text.assemble((f"{number} ", "dim"), fitted(name, longest))
        for number, name in zip(numbers, names, strict=True)
    ]
    for rows, columns in ((names, names), (numbered, numbers)):
        lines = _grid(matrix, rows, columns, area)
        if widest(lines) <= area.width:
            return lines
    return _mix_ups(matrix, names, area)


def _grid(matrix: Confusion, names: list[Text], heads: list[Text], area: ChartArea) -> list[Text]:
    rows: list[list[Cell]] = [[Text("you said →", "dim"), *heads, Text("right", "dim")]]
    for right, (name, counts) in enumerate(zip(names, matrix.counts, strict=True)):
        cells = (
            Text(f"{count:,}", f"bold {area.ink('green' if picked == right else 'red')}")
            if count
            else Text("0", "dim")
            for picked, count in enumerate(counts)
        )
        rows.append([name, *cells, Score(counts[right], sum(counts)).percent()])
    heading, *lines = table(rows)
    return [heading, Text("─" * heading.cell_len, area.ink("grey", 0)), *lines]


def _mix_ups(matrix: Confusion, names: list[Text], area: ChartArea) -> list[Text]:
    pairs = [
        (count, right, picked)
        for right, counts in enumerate(matrix.counts)
        for picked, count in enumerate(counts)
        if count and picked != right
    ]
    lines = [
        Text.assemble(
            (f"{count:>4,}×{GAP}", "bold"), names[right], (" taken for ", "dim"), names[picked]
        )
        for count, right, picked in sorted(pairs, key=lambda pair: -pair[0])[:_MOST_PAIRS]
    ]
    heading = "the commonest mix-ups" if pairs else "none mixed up"
    return [*remark(f"{len(names)} labels, {heading}", area.width), *lines]
