"""The decks with their counts. Only the visible rows are drawn."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec import Struct
from rich.style import Style
from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from gvd_quiz.study.phrasing import single_line
from gvd_quiz.study.queue import Counts

_HEADINGS = ("New", "Due", "Repeat", "Cards")
_COLOURS = ("bold blue", "bold green", "bold red", "")
_COLUMN = 8


class DeckRow(Struct, frozen=True):
    deck_id: str | None  # None: all decks
    title: str
    description: str
    counts: Counts
    size: int


class DeckList(ScrollView, can_focus=True):
    COMPONENT_CLASSES: ClassVar[set[str]] = {"deck-list--cursor"}
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,k", "move(-1)", "Previous deck", show=False, priority=True),
        Binding("down,j", "move(1)", "Next deck", show=False, priority=True),
        Binding("pageup", "page(-1)", show=False, priority=True),
        Binding("pagedown", "page(1)", show=False, priority=True),
        Binding("home", "page(-1000000)", show=False, priority=True),
        Binding("end", "page(1000000)", show=False, priority=True),
    ]

    class Moved(Message):
        pass

    class Chosen(Message):
        pass

    _rows: Sequence[DeckRow] = ()
    _cursor = 0

    @property
    def row(self) -> DeckRow:
        return self._rows[self._cursor]

    def show(self, rows: Sequence[DeckRow]) -> None:
        """The cursor stays on its deck."""
        deck_id = self.row.deck_id if self._rows else None
        self._rows = rows
        self._cursor = next((at for at, row in enumerate(rows) if row.deck_id == deck_id), 0)
        self.virtual_size = Size(0, len(rows) + 1)
        self.post_message(self.Moved())
        self.refresh()

    def action_move(self, rows: int) -> None:
        self._cursor = max(0, min(len(self._rows) - 1, self._cursor + rows))
        # Two lines high, because the headings cover the first.
        self.scroll_to_region(Region(0, self._cursor, 1, 2), animate=False, immediate=True)
        self.post_message(self.Moved())
        self.refresh()

    def action_page(self, pages: int) -> None:
        self.action_move(pages * (self.size.height - 1))

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset and offset.y and (index := self.scroll_offset.y + offset.y - 1) < len(self._rows):
            if index == self._cursor:
                self.post_message(self.Chosen())
            self.action_move(index - self._cursor)

    def render_line(self, y: int) -> Strip:
        index, style = self.scroll_offset.y + y - 1, self.rich_style
        if y == 0:
            line = self._line(Text("  Deck", "dim"), [Text(name, "dim") for name in _HEADINGS])
        elif index < len(self._rows):
            line = self._deck_line(self._rows[index], index == self._cursor)
            if index == self._cursor:
                style = self.get_component_rich_style("deck-list--cursor")
        else:
            line = Text()
        strip = Strip(line.render(self.app.console)).adjust_cell_length(self.size.width)
        return strip.apply_style(style)

    def _deck_line(self, row: DeckRow, is_current: bool) -> Text:
        title = single_line(row.title)
        numbers = (row.counts.new, row.counts.due, row.counts.repeat, row.size)
        return self._line(
            Text(f"{'›' if is_current else ' '} {title}", Style(bold=row.deck_id is None)),
            [
                Text(f"{number:,}", colour if number else "dim")
                for number, colour in zip(numbers, _COLOURS, strict=True)
            ],
        )

    def _line(self, name: Text, figures: list[Text]) -> Text:
        room = self.scrollable_content_region.width - _COLUMN * len(figures) - 1
        name.truncate(max(1, room), overflow="ellipsis", pad=True)
        for figure in figures:
            figure.align("right", _COLUMN)
        return Text.assemble(name, *figures)
