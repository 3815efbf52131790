"""Printing. Whatever a deck or a file name holds, no control character reaches the terminal."""

import shutil
import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import click
import msgspec

from gvd_quiz.textfile import without_controls

if TYPE_CHECKING:
    from rich.console import Console

WIDEST_TEXT = 100


def say(text: str = "") -> None:
    click.echo(without_controls(text))


def warn(text: str) -> None:
    click.echo(without_controls(text), err=True)


def as_json(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value), indent=2)


def say_json(value: object) -> None:
    click.echo(as_json(value).decode())


def say_columns(rows: Iterable[Sequence[str]], right_aligned: Sequence[int] = ()) -> None:
    """An aligned table that keeps each row on one line, for `grep`."""
    from rich.cells import cell_len

    rows = list(rows)
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)]
        cells = (
            gap + cell if at in right_aligned else cell + gap
            for at, (cell, gap) in enumerate(zip(row, gaps, strict=True))
        )
        lines.append("  ".join(cells).rstrip())
    say("\n".join(lines))


def console() -> "Console":
    """It honours NO_COLOR, and reads no markup in what it prints."""
    from rich.console import Console

    width = min(shutil.get_terminal_size().columns, WIDEST_TEXT) if sys.stdout.isatty() else 80
    return Console(width=width, markup=False, emoji=False, highlight=False)
