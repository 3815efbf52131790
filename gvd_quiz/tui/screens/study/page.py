"""A scrolling page of Rich renderables that changes without mounting anything."""

from collections.abc import Sequence

from msgspec import Struct
from rich.console import RenderableType
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from gvd_quiz.tui.screens.study.buttons import Pressed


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

    @property
    def overflows(self) -> bool:
        return len(self._lines) > self.size.height

    def show(self, blocks: Sequence[Block], keep_place: bool = False) -> None:
        self._blocks = blocks
        self._lay_out(keep_place)

    def on_resize(self) -> None:
        self._lay_out(keep_place=self._width == self.scrollable_content_region.width)

    def on_click(self, event: events.Click) -> None:
        if offset := event.get_content_offset(self):
            for _, action in self._lines[self.scroll_offset.y + offset.y :][:1]:
                self.post_message(Pressed(action))

    def render_line(self, y: int) -> Strip:
        index = self.scroll_offset.y + y
        below = len(self._lines) - index
        line = self._lines[index][0] if below > 0 else Strip([])
        if below > 1 and y == self.size.height - 1:
            cue = f"↓ {below} more lines".rjust(self._width)
            line = Strip([Segment(cue, Style(color="blue"))])
        return line.adjust_cell_length(self.size.width).apply_style(self.rich_style)

    def _lay_out(self, keep_place: bool) -> None:
        self._width = self.scrollable_content_region.width
        if self._width < 1:
            return
        console, news = self.app.console, 0
        options = console.options.update(width=self._width, highlight=False, markup=False)
        self._lines = []
        for block in self._blocks:
            if self._lines and not block.joined:
                self._lines.append((Strip([]), ""))
            news = len(self._lines) if block.is_news else news
            lines = console.render_lines(block.view, options, pad=False)
            self._lines += [(Strip(line), block.action) for line in lines]
        # A size that stays the same while cards fit spares the screen a new layout.
        self.virtual_size = Size(0, len(self._lines) if self.overflows else 0)
        self.scroll_to(y=self.scroll_y if keep_place else news, animate=False, force=True)
        self.refresh()
