"""A card's place, schedule and history."""

from datetime import date
from typing import ClassVar

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widgets import Static

from gvd_quiz.cards import Card
from gvd_quiz.study.card_history import card_history
from gvd_quiz.study.words import counted, interval, when
from gvd_quiz.textfile import without_controls
from gvd_quiz.tui.screens.base import Dialog


class CardInfo(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("i,f3,q", "dismiss")]

    def __init__(self, card: Card) -> None:
        super().__init__()
        self._card = card

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog") as box:
            box.border_title, box.border_subtitle = "Card info", "esc closes"
            yield Static(self._facts(), classes="paragraph")
            yield Static(self._history())

    def _facts(self) -> Table:
        card, collection = self._card, self.collection
        deck = collection.library.deck(card.deck)
        schedule = collection.catalogue.schedule(card.key)
        facts = {
            "Card": card.key,
            "File": f"{deck.path}:{card.line}" if deck else "",
            "Tags": ", ".join(card.tags),
            "Due": when(schedule.due, collection.today()) if schedule.due else "new",
        }
        if schedule.due:
            facts |= {
                "Interval": counted(schedule.interval, "day"),
                "Ease": f"{schedule.ease / 100:.2f}",
                "Lapses": f"{schedule.lapses}{', a leech' if schedule.is_leech else ''}",
            }
        grid = Table.grid(padding=(0, 2))
        grid.add_column(style="bold", no_wrap=True)
        grid.add_column(overflow="fold")
        for name, fact in facts.items():
            if fact:
                grid.add_row(name, Text(without_controls(fact)))
        return grid

    def _history(self) -> Table | Text:
        grid = Table.grid(padding=(0, 2))
        for each in reversed(card_history(self.collection, self._card.key)):
            grid.add_row(
                Text(date.fromordinal(each.day).isoformat(), "dim"),
                Text(each.what),
                interval(each.interval) if each.interval else "",
                Text(without_controls("; ".join(each.mistakes))),
            )
        return grid if grid.row_count else Text("Not studied yet.", "dim")
