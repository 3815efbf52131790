"""The tree of decks and topics, with their counts. Only the visible rows are drawn."""

from collections.abc import Sequence
from typing import ClassVar

from rich.style import Style
from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from gvd_quiz.search import Scope
from gvd_quiz.study.collection import Collection
from gvd_quiz.study.overview import Branch, deck_branches, topic_branches
from gvd_quiz.study.phrasing import plan_summary, single_line
from gvd_quiz.study.queue import Counts

_HEADINGS = ("New", "Due", "Repeat", "Cards")
_COLOURS = ("bold blue", "bold green", "bold red", "dim")
_COLUMN, _NARROW_BELOW = 8, 60
_OPEN_UP_TO_ROWS, _OPEN_UP_TO_CARDS = 30, 5000  # a small library starts with its topics showing


class DeckList(ScrollView, can_focus=True):
    COMPONENT_CLASSES: ClassVar[set[str]] = {"deck-list--cursor"}
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,k", "move(-1)", "Previous deck", show=False, priority=True),
        Binding("down,j", "move(1)", "Next deck", show=False, priority=True),
        Binding("right", "unfold(True)", "Show its topics", show=False, priority=True),
        Binding("left", "unfold(False)", "Hide its topics", show=False, priority=True),
        Binding("pageup", "page(-1)", show=False, priority=True),
        Binding("pagedown", "page(1)", show=False, priority=True),
        Binding("home", "page(-1000000)", show=False, priority=True),
        Binding("end", "page(1000000)", show=False, priority=True),
    ]

    class Moved(Message):
        pass

    class Chosen(Message):
        pass

    def __init__(self, collection: Collection) -> None:
        super().__init__()
        self._collection = collection
        self._decks: list[Branch] = []  # after the row for all of them
        self._topics: dict[Scope, list[Branch]] = {}  # by deck, once they have been needed
        self._chosen_open: dict[Scope, bool] = {}
        self._starts_open = False
        self._rows: Sequence[Branch] = ()
        self._cursor = 0

    @property
    def row(self) -> Branch:
        return self._rows[self._cursor]

    def reload(self, everything: Counts) -> None:
        decks = deck_branches(self._collection)
        size = sum(deck.size for deck in decks)
        self._decks, self._topics = [Branch("All decks", everything, size), *decks], {}
        self._starts_open = (
            size <= _OPEN_UP_TO_CARDS
            and len(decks) <= _OPEN_UP_TO_ROWS
            and sum(1 + len(self._topics_of(deck)) for deck in decks) <= _OPEN_UP_TO_ROWS
        )
        self._arrange()

    def action_unfold(self, is_open: bool) -> None:
        row = self.row
        if not is_open and not (self._is_open(row) and self._has_children(row)):
            above = (at for at in range(self._cursor, 0, -1) if self._rows[at].depth < row.depth)
            self.action_move(next(above, self._cursor) - self._cursor)
        else:
            self._chosen_open[row.scope] = is_open
            self._arrange()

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
            was_current = index == self._cursor
            self.action_move(index - self._cursor)
            if self._has_children(self.row) and offset.x < 4 + 2 * self.row.depth:
                self.action_unfold(not self._is_open(self.row))
            elif was_current:
                self.post_message(self.Chosen())

    def render_line(self, y: int) -> Strip:
        index, style = self.scroll_offset.y + y - 1, self.rich_style
        if y == 0:
            line = self._line(Text("  Deck", "dim"), Text(), [Text(n, "dim") for n in _HEADINGS])
        elif index < len(self._rows):
            line = self._branch_line(self._rows[index], index == self._cursor)
            if index == self._cursor:
                style = self.get_component_rich_style("deck-list--cursor")
        else:
            line = Text()
        strip = Strip(line.render(self.app.console)).adjust_cell_length(self.size.width)
        return strip.apply_style(style)

    def _arrange(self) -> None:
        """The cursor stays on its row."""
        scope = self.row.scope if self._rows else None
        rows = self._decks[:1]
        for deck in self._decks[1:]:
            rows.append(deck)
            deepest = 1
            for topic in self._topics_of(deck) if self._is_open(deck) else ():
                if topic.depth <= deepest:
                    rows.append(topic)
                    deepest = topic.depth + self._is_open(topic)
        self._rows = rows
        self._cursor = next((at for at, row in enumerate(rows) if row.scope == scope), 0)
        self.virtual_size = Size(0, len(rows) + 1)
        self.post_message(self.Moved())
        self.refresh()

    def _topics_of(self, deck: Branch) -> list[Branch]:
        if deck.scope not in self._topics:
            self._topics[deck.scope] = topic_branches(self._collection, deck)
        return self._topics[deck.scope]

    def _is_open(self, row: Branch) -> bool:
        return self._chosen_open.get(row.scope, self._starts_open)

    def _has_children(self, row: Branch) -> bool:
        topics = self._topics.get(Scope(row.scope.decks))
        if row.deck is None or topics is None:
            return row.deck is not None and self._collection.catalogue.has_tags(row.deck.id)
        return any(each.topic.startswith(f"{row.topic}/" if row.topic else "") for each in topics)

    def _branch_line(self, row: Branch, is_current: bool) -> Text:
        fold = ("▾ " if self._is_open(row) else "▸ ") if self._has_children(row) else "  "
        name = Text.assemble(
            "› " if is_current else "  ",
            ("  " * row.depth + fold if row.deck else "", "dim"),
            (single_line(row.title), Style(bold=not row.topic)),
        )
        plan = "" if row.topic else plan_summary(row.plan, self._collection.today())
        numbers = (row.counts.new, row.counts.due, row.counts.repeat, row.size)
        figures = [
            Text(f"{number:,}", colour if number else "dim")
            for number, colour in zip(numbers, _COLOURS, strict=True)
        ]
        return self._line(name, Text(plan and f" {plan}", "yellow"), figures)

    def _line(self, name: Text, plan: Text, figures: list[Text]) -> Text:
        width = self.scrollable_content_region.width
        if width < _NARROW_BELOW:
            figures, plan = figures[:2], Text()
        room = width - _COLUMN * len(figures) - plan.cell_len - 1
        name.truncate(max(1, room), overflow="ellipsis", pad=True)
        for figure in figures:
            figure.align("right", _COLUMN)
        return Text.assemble(name, plan, *figures)
