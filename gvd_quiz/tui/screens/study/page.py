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

from gvd_quiz.tui.screens.study.buttons import Pressed

_BESIDE_THE_TEXT = 2  # columns: a gap and the scrollbar


class Block(Struct, frozen=True):
    view: RenderableType
    joined: bool = False  # no empty line parts it from the block above
    is_news: bool = False  # the last such block is scrolled into view
    action: str = ""  # run by a click


class Page(ScrollView, can_focus=False):
    def __init__(self) -> None:
        super().__init__()
        self._blocks: Sequence[Block] = ()
        self._lines: list[tuple[Strip, str]] = []
        self._width = 0
        self._labels = ("", "")
        self._base = Style()

    @property
    def overflows(self) -> bool:
        return len(self._lines) > self.size.height

    def show(self, blocks: Sequence[Block], keep_place: bool = False) -> None:
        self._blocks = blocks
        self._lay_out(keep_place)

    def label(self, title: str, remark: str) -> None:
        """Setting either repaints every line, so it is done only for a change."""
        if (title, remark) != self._labels:
            self.border_title, self.border_subtitle = self._labels = title, remark

    def on_resize(self) -> None:
        self._lay_out(keep_place=True)

    def on_click(self, event: events.Click) -> None:
        if offset := event.get_content_offset(self):
            for _, action in self._lines[self.scroll_offset.y + offset.y :][:1]:
                self.post_message(Pressed(action))

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._width != self._room():  # so that the very first paint has the card in it
            self._lay_out(keep_place=False)
        self._base = self.rich_style  # slow to work out, so not for each line
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        index = self.scroll_offset.y + y
        below = len(self._lines) - index
        line = self._lines[index][0] if below > 0 else Strip([])
        if below > 1 and y == self.size.height - 1:
            cue = f"↓ {below} more lines".rjust(self._width)
            line = Strip([Segment(cue, Style(color="blue"))])
        return line.adjust_cell_length(self._width + _BESIDE_THE_TEXT).apply_style(self._base)

    def _room(self) -> int:
        return self.size.width - _BESIDE_THE_TEXT

    def _lay_out(self, keep_place: bool) -> None:
        keep_place, self._width = keep_place and self._width == self._room(), self._room()
        if self._width < 1:
            return
        console, news = self.app.console, 0
        options = console.options.update(width=self._width, highlight=False, markup=False)
        before, self._lines = len(self._lines), []
        for block in self._blocks:
            if self._lines and not block.joined:
                self._lines.append((Strip([]), ""))
            news = len(self._lines) if block.is_news else news
            lines = console.render_lines(block.view, options, pad=False)
            self._lines += [(Strip(line), block.action) for line in lines]
        # A size that stays the same while cards fit spares the screen a new layout.
        self.virtual_size = Size(0, len(self._lines) if self.overflows else 0)
        self.scroll_to(y=self.scroll_y if keep_place else news, animate=False, force=True)
        self.refresh(
            Region(0, 0, self.size.width, min(max(before, len(self._lines)), self.size.height))
        )
