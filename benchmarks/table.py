"""Medians of the runs, as a Markdown table."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from statistics import median

from msgspec import Struct

_SCALES = {"ms": 1000, "s": 1, "MiB": 1}


class Row(Struct, frozen=True):
    """One run of one measure. Times are in seconds, whatever the unit that they are shown in."""

    name: str
    unit: str
    ours: float
    anki: float | None = None


def markdown(rows: Iterable[Row]) -> str:
    runs = defaultdict(list)
    for row in rows:
        runs[row.name].append(row)
    has_peer = any(first.anki for first, *_ in runs.values())
    heading = ["Measure", "gvd-quiz", "Anki", "Ratio"][: 4 if has_peer else 2]
    lines = [heading, ["---"] + ["--:"] * 3, *([*_cells(each), "", ""] for each in runs.values())]
    return "\n".join(f"| {' | '.join(line[: len(heading)])} |" for line in lines)


def _cells(runs: list[Row]) -> Iterator[str]:
    first, ours = runs[0], median(run.ours for run in runs)
    yield from (first.name, _figure(ours, first.unit))
    if first.anki:
        anki = median(run.anki for run in runs)
        yield from (_figure(anki, first.unit), f"{ours / anki:.2f}")


def _figure(value: float, unit: str) -> str:
    value *= _SCALES[unit]
    return f"{value:.{0 if value >= 20 else 1 if value >= 2 else 2}f} {unit}"
