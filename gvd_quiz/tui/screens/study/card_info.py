"""A card's place, schedule and history."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widgets import Static

from gvd_quiz.cards import Card
from gvd_quiz.tui.screens.base import Dialog
from gvd_quiz.views.card_facts import facts_view, history_view


class CardInfo(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("i,f3,q", "dismiss")]

    def __init__(self, card: Card) -> None:
        super().__init__()
        self._card = card

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog") as box:
            box.border_title, box.border_subtitle = "Card info", "esc closes"
            yield Static(facts_view(self.collection, self._card), classes="paragraph")
            yield Static(
                history_view(self.collection, self._card, self.appearance(self._card.deck))
            )
