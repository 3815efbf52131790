"""The card at the cursor, with its answer, schedule and history."""

from collections.abc import Callable

from rich.console import Group, RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from gvd_quiz.cards import Card
from gvd_quiz.drills.errors import DrillError
from gvd_quiz.render.look import Look
from gvd_quiz.store.catalogue import Entry
from gvd_quiz.study.card_facts import facts_view, history_view
from gvd_quiz.study.collection import Collection
from gvd_quiz.study.exercises.table import exercise_for, seeded
from gvd_quiz.study.preview import preview_view
from gvd_quiz.study.views import NOTE, heading_view
from gvd_quiz.textfile import without_controls


class CardPane(VerticalScroll):
    def __init__(self, collection: Collection, look: Callable[[str | None], Look]) -> None:
        super().__init__()
        self._collection = collection
        self._look = look
        self._shown: object = None

    def compose(self) -> ComposeResult:
        yield Static()

    def show(self, entry: Entry) -> None:
        card, collection = entry.card, self._collection
        look = self._look(card.deck)
        if (wanted := (entry, look, collection.today())) == self._shown:
            return
        self._shown = wanted
        self.border_title = Content(without_controls(f"{card.kind} · {card.deck}"))
        self.query_one(Static).update(
            Group(
                _preview(card, look),
                *(Text(), heading_view("Schedule", look), facts_view(collection, card)),
                *(Text(), heading_view("History", look), history_view(collection, card, look)),
            )
        )
        self.scroll_home(animate=False)


def _preview(card: Card, look: Look) -> RenderableType:
    try:
        return preview_view(exercise_for(card, seeded(card, 0)), look)
    except DrillError as fault:
        return Text(without_controls(f"This drill cannot be drawn. {fault}"), NOTE)
