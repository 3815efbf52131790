"""Shows a session's first card at once, where the app will show it once Textual has loaded."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from rich import box
from rich.console import Console
from rich.control import Control
from rich.panel import Panel
from rich.segment import Segment, Segments
from rich.style import Style
from rich.text import Text

from gvd_quiz.study.session import Session
from gvd_quiz.views.card_page import card_blocks, fitted_to
from gvd_quiz.views.common import PALETTES, appearance_for
from gvd_quiz.views.page import lay_out

# These repeat study.tcss, and a test holds the two together.
_WIDEST_DESK, _TALL_FROM, _BUTTON_WIDTH = 88, 30, 24
_ENTER, _LEAVE = "\x1b[?1049h\x1b[?25l", "\x1b[?1049l\x1b[?25h"


@contextmanager
def first_card_shown(session: Session | None) -> Iterator[bool]:
    """Says whether it was. Keys typed meanwhile wait, unechoed, for the app."""
    if sys.platform == "win32" or not (session and session.turn):
        yield False
        return
    import termios

    before, quiet = termios.tcgetattr(sys.stdin), termios.tcgetattr(sys.stdin)
    quiet[0] &= ~(termios.ICRNL | termios.IXON)
    quiet[3] &= ~(termios.ECHO | termios.ICANON | termios.ISIG)
    termios.tcsetattr(sys.stdin, termios.TCSANOW, quiet)
    try:
        console = Console(markup=False, emoji=False, highlight=False)
        painted = _painted(session, console, *shutil.get_terminal_size())
        sys.stdout.write(_ENTER)
        console.print(Segments(painted), end="", crop=False)
        yield True
    except BaseException:
        sys.stdout.write(_LEAVE)
        raise
    finally:
        termios.tcsetattr(sys.stdin, termios.TCSANOW, before)


def card_lines(
    session: Session, console: Console, columns: int, rows: int
) -> Iterator[tuple[int, int, list[Segment]]]:
    """Each line's column, row and text."""
    assert session.turn
    collection, is_tall = session.collection, rows >= _TALL_FROM
    desk, padding = min(columns, _WIDEST_DESK), 6 if is_tall else 4
    width, height = desk - 2 * padding, rows - (12 if is_tall else 8)
    deck = collection.library.deck(session.turn.card.deck)
    appearance = fitted_to(appearance_for(collection.settings, deck), rows)
    blocks = list(card_blocks(session.turn, appearance, session.exam, (), ""))
    lines = lay_out(blocks, console, width, height).lines if width > 1 else []
    left, top = (columns - desk) // 2, 5 if is_tall else 3
    if min(width, height) <= 1:
        return
    margin, frame_top, frame_height = 1 + is_tall, top - 1 - is_tall, height + 2 + 2 * is_tall
    title = Text(session.turn.exercise.title, "bold blue")
    frame = Panel("", title=title, title_align="left", border_style="dim", height=frame_height)
    yield from _placed(frame, console, left + margin, frame_top, desk - 2 * margin)
    if not session.turn.prompt and width > _BUTTON_WIDTH:
        label = Text.assemble(("space", "blue"), " Show answer", style="bold", justify="center")
        button = Panel(label, box.HEAVY, border_style="blue", padding=0)
        column = left + (desk - _BUTTON_WIDTH) // 2
        yield from _placed(button, console, column, frame_top + frame_height, _BUTTON_WIDTH)
    for row, (line, _) in enumerate(lines[: height - (len(lines) > height)], top):
        yield left + padding, row, line


def _placed(
    panel: Panel, console: Console, column: int, top: int, width: int
) -> Iterator[tuple[int, int, list[Segment]]]:
    lines = console.render_lines(panel, console.options.update_width(width))
    return ((column, row, line) for row, line in enumerate(lines, top))


def _painted(session: Session, console: Console, columns: int, rows: int) -> list[Segment]:
    palette = PALETTES.get(session.collection.settings.theme, {})
    ground = Style(color=palette.get("foreground"), bgcolor=palette.get("background"))
    segments = []
    for row in range(rows):
        segments += [Control.move_to(0, row).segment, Segment(" " * columns, ground)]
    for column, row, line in card_lines(session, console, columns, rows):
        fitting = Segment.adjust_line_length(line, columns - column, pad=False)
        segments += [Control.move_to(column, row).segment, *Segment.apply_style(fitting, ground)]
    return segments
