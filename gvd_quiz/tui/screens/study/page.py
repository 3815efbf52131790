"""A scrolling page of Rich renderables that changes without mounting anything."""

from collections.abc import Sequence

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from gvd_quiz.tui.screens.study.controls import Pressed
from gvd_quiz.views.page import Block, lay_out

_BESIDE_THE_TEXT = 2  # columns: a gap and the scrollbar


class Page(ScrollView, can_focus=False):
    def __init__(self) -> None:
        super().__init__()
        self._blocks: Sequence[Block] = ()
        self._lines: list[tuple[Strip, str]] = []
        self._pinned = 0  # lines
        self._width = self._height = 0
        self._labels = ("", "")
        self._base = Style()

    def show(self, blocks: Sequence[Block], keep_place: bool = False) -> None:
        self._blocks = blocks
        self._lay_out(keep_place)

    def label(self, title: str, remark: str) -> None:
        """Setting either repaints every line, so it is done only for a change."""
        if (title, remark) != self._labels:
            self.border_title, self.border_subtitle = self._labels = title, remark

    def show_verdict(self, is_right: bool | None) -> None:
        """In the colour of the frame."""
        for name, is_on in (("-right", is_right is True), ("-wrong", is_right is False)):
            if self.has_class(name) != is_on:
                self.set_class(is_on, name)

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
        if (self._width, self._height) != (self._room(), self.size.height):  # as at the first paint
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
        self._height = self.size.height
        if self._width < 1:
            return
        page = lay_out(self._blocks, self.app.console, self._width, self._height)
        before, news, self._pinned = len(self._lines), page.news, page.pinned
        self._lines = [(Strip(line), action) for line, action in page.lines]
        overflows = len(self._lines) > self.size.height
        # A size that stays the same while cards fit spares the screen a new layout.
        self.virtual_size = Size(0, len(self._lines) if overflows else 0)
        top = self.scroll_y if keep_place else max(0, news - self._pinned - 1)
        self.scroll_to(y=top, animate=False, force=True)
        changed = min(max(before, len(self._lines)), self.size.height)
        self.refresh(Region(0, 0, self.size.width, changed))
