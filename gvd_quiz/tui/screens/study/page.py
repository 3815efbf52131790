"""A scrolling page of Rich renderables that changes without mounting anything."""

from collections.abc import Sequence

from msgspec import Struct
from rich.console import RenderableType
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from gvd_quiz.tui.screens.study.controls import Pressed

_BESIDE_THE_TEXT = 2  # columns: a gap and the scrollbar
_LEAST_SCROLLING = 6  # lines that a pinned block must leave


class Block(Struct, frozen=True):
    view: RenderableType
    joined: bool = False  # no empty line parts it from the block above
    is_news: bool = False  # the last such block is scrolled into view
    is_pinned: bool = False  # of the first block: it stays, if there is room, as the rest scroll
    action: str = ""  # run by a click


class Page(ScrollView, can_focus=False):
    def __init__(self) -> None:
        super().__init__()
        self._blocks: Sequence[Block] = ()
        self._lines: list[tuple[Strip, str]] = []
        self._pinned = 0  # lines
        self._width = 0
        self._labels = ("", "")
        self._base = Style()

    def show(self, blocks: Sequence[Block], keep_place: bool = False) -> None:
        self._blocks = blocks
        self._lay_out(keep_place)

    def label(self, title: str, remark: str) -> None:
        """Setting either repaints every line, so it is done only for a change."""
        if (title, remark) != self._labels:
            self.border_title, self.border_subtitle = self._labels = title, remark

    def move(self, direction: int, by_page: bool) -> None:
        page = max(1, self.size.height - self._pinned - 2)  # a cue covers a line at each end
        self.scroll_to(y=self.scroll_y + direction * (page if by_page else 1), animate=False)

    def on_resize(self) -> None:
        self._lay_out(keep_place=True)

    def on_click(self, event: events.Click) -> None:
        if offset := event.get_content_offset(self):
            _, action = self._line_at(offset.y)
            self.post_message(Pressed(action))

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._width != self._room():  # so that the very first paint has the card in it
            self._lay_out(keep_place=False)
        self._base = self.rich_style  # slow to work out, so not for each line
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        line, _ = self._line_at(y)
        return line.adjust_cell_length(self._width + _BESIDE_THE_TEXT).apply_style(self._base)

    def _line_at(self, y: int) -> tuple[Strip, str]:
        """With the action of a click on it."""
        scrolled = self.scroll_offset.y
        index = y if y < self._pinned else y + scrolled
        below = len(self._lines) - index
        if scrolled and y == self._pinned:
            return self._cue(f"↑ {scrolled + 1} more lines"), ""
        if below > 1 and y == self.size.height - 1:
            return self._cue(f"↓ {below} more lines"), ""
        return self._lines[index] if below > 0 else (Strip([]), "")

    def _cue(self, words: str) -> Strip:
        return Strip([Segment(words.rjust(self._width), Style(color="blue"))])

    def _room(self) -> int:
        return self.size.width - _BESIDE_THE_TEXT

    def _lay_out(self, keep_place: bool) -> None:
        if self._width != self._room():
            self._width, keep_place = self._room(), False
        if self._width < 1:
            return
        console, news = self.app.console, 0
        options = console.options.update(width=self._width, highlight=False, markup=False)
        before, self._lines, self._pinned = len(self._lines), [], 0
        for block in self._blocks:
            if self._lines and not block.joined:
                self._lines.append((Strip([]), ""))
            news = len(self._lines) if block.is_news else news
            lines = console.render_lines(block.view, options, pad=False)
            self._lines += [(Strip(line), block.action) for line in lines]
            if block.is_pinned and len(lines) <= self.size.height - _LEAST_SCROLLING:
                self._pinned = len(lines)
        overflows = len(self._lines) > self.size.height
        # A size that stays the same while cards fit spares the screen a new layout.
        self.virtual_size = Size(0, len(self._lines) if overflows else 0)
        top = self.scroll_y if keep_place else max(0, news - self._pinned - 1)
        self.scroll_to(y=top, animate=False, force=True)
        changed = min(max(before, len(self._lines)), self.size.height)
        self.refresh(Region(0, 0, self.size.width, changed))
