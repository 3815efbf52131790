"""Labelled bars, for the grades of a review and the topics of a quiz."""

from collections.abc import Iterable

from msgspec import Struct
from rich.table import Table
from rich.text import Text

from gvd_quiz.textfile import without_controls

_COLUMNS = 28


class Share(Struct, frozen=True):
    name: str
    fraction: float
    figure: str
    colour: str


def tally_view(shares: Iterable[Share]) -> Table:
    grid = Table.grid(padding=(0, 2))
    grid.add_column(no_wrap=True, max_width=28)
    grid.add_column(no_wrap=True)
    grid.add_column(justify="right", no_wrap=True)
    for share in shares:
        filled = max(round(share.fraction * _COLUMNS), share.fraction > 0)
        bar = Text.assemble(("━" * filled, share.colour), ("·" * (_COLUMNS - filled), "dim"))
        grid.add_row(Text(without_controls(share.name)), bar, share.figure)
    return grid
