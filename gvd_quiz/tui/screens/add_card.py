"""A form that adds a card to a deck and stays open for the next, or edits a card."""

import asyncio
from pathlib import Path
from typing import ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Horizontal, VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Button, Input, Label, Select

from gvd_quiz.cards import Deck
from gvd_quiz.deckfile.entries import EntryValues, key_for
from gvd_quiz.errors import Problem, UserError
from gvd_quiz.kinds.classify import Classify
from gvd_quiz.kinds.form import EmptyFieldError, Form, editing_form
from gvd_quiz.kinds.table import KINDS
from gvd_quiz.library.authoring import create_deck
from gvd_quiz.library.check import try_entry
from gvd_quiz.library.editing import add_cards
from gvd_quiz.library.sources import is_bundled
from gvd_quiz.search import Scope, Search
from gvd_quiz.study import card_changes
from gvd_quiz.study.collection import Collection
from gvd_quiz.study.phrasing import counted, single_line
from gvd_quiz.textfile import without_controls
from gvd_quiz.tui.screens.dialogs import Question
from gvd_quiz.tui.screens.writing import Step, WritingScreen
from gvd_quiz.tui.widgets.card_preview import CardPreview
from gvd_quiz.tui.widgets.fields import Debounced, TextBox, TickBox

FORMS = {name: kind.form for name, kind in KINDS.items() if kind.form}
_NEW_DECK = ""  # no deck has this id
_FIELDS = ("question", "labels", "answer", "wrong", "why", "tags")
_FLAGS = ("reverse", "type_in")
_CLEARED_AFTER_ADDING = ("question", "answer", "wrong", "why")


class AddCardScreen(WritingScreen):
    TITLE = "Add a card"
    CSS_PATH = "add_card.tcss"
    AUTO_FOCUS = ""
    HELP = (
        "Tab moves to the next field. The deck, the kind, the labels and the tags stay for the "
        "next card.\n\nAdding to a bundled deck makes your own copy, with the same progress. "
        "Drills are written in the editor."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+s,ctrl+enter", "add", "Save"),
        Binding("ctrl+n", "next_kind", "Next kind"),
        Binding("ctrl+d", "choose_deck", "Deck", priority=True),
        Binding("tab", "move(1)", "Next field", show=False),
        Binding("shift+tab", "move(-1)", "Previous field", show=False),
        Binding("ctrl+r", "redraw", "Redraw", tooltip="Preview the other direction or gap"),
    ]

    def __init__(self, deck_id: str | None = None, card_key: str = "") -> None:
        super().__init__()
        self._card_key = card_key  # of the card that is being edited
        self._editing_form: Form | None = None
        self._first_texts: dict[str, str] = {}
        self._first_deck = deck_id
        kinds = [(kind.title(), kind) for kind in FORMS]
        self._kind = Select(kinds, allow_blank=False, value="flashcard", compact=True)
        self._deck_name = Input(placeholder="Name of the new deck", compact=True)
        self._boxes = {name: TextBox(compact=True, highlight_cursor_line=False) for name in _FIELDS}
        self._flags = {name: TickBox(compact=True) for name in _FLAGS}
        self._preview = CardPreview()
        self._previewing = Debounced(self, self._show_card, pause=0.08)
        self._added = 0

    def body(self) -> ComposeResult:
        decks = self.collection.library.decks()
        asked_for = [deck.id for deck in decks if deck.id == self._first_deck]
        own = [deck.id for deck in decks if not is_bundled(deck.path)]
        first = (asked_for or own or [_NEW_DECK])[0]
        self._choices = self._deck_choices()
        self._deck = Select(self._choices, value=first, allow_blank=False, compact=True)
        with Container(id="panes"):
            with VerticalScroll(id="form", can_focus=False):
                yield _row("deck", self._deck, "Deck")
                yield _row("name", self._deck_name, "Name")
                yield _row("kind", self._kind, "Kind")
                yield from (_row(name, box) for name, box in self._boxes.items())
                yield from (_row(name, flag) for name, flag in self._flags.items())
                yield _row(
                    "add", Button("Save" if self._card_key else "Add card", "primary", compact=True)
                )
            yield self._preview

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not (self._card_key and action in ("next_kind", "choose_deck"))

    def on_mount(self) -> None:
        if self._card_key:
            self._take_card()
        self._lay_out()
        self.set_focus(self._first_empty())

    async def take_input(self, event: events.Key | events.Paste) -> bool:
        if self.focused is self._deck_name and getattr(event, "key", "") == "enter":
            self.set_focus(self._boxes["question"])
            return True
        return await super().take_input(event)

    def refresh_data(self) -> None:
        if (choices := self._deck_choices()) != self._choices:
            chosen, self._choices = self._deck.value, choices
            self._deck.set_options(choices)
            self._deck.value = chosen if chosen in dict(choices).values() else _NEW_DECK
        self._previewing.request()

    async def on_button_pressed(self) -> None:
        await self.run_action("add")

    def action_add(self) -> None:
        try:
            entry = self._form.entry(self._texts())
        except EmptyFieldError as unfinished:
            self.set_focus(self._boxes[unfinished.field])
            raise
        if self._card_key:
            key = self._card_key
            self.work_on(
                lambda own: card_changes.rewrite(own, key, lambda *_: entry),
                lambda _: self.dismiss(),
            )
            return
        cards, problems = try_entry(entry, None)
        if not cards:
            raise UserError(problems[0].message)
        deck = self._chosen_deck or self._create_deck()
        texts = self._texts()

        def add(own: Collection) -> Path:
            return add_cards(own.library, Path(deck.path), [entry])

        def added(path: Path) -> None:
            if is_bundled(deck.path):
                self.notify(f"Added to your own copy, {path}. Its progress is kept.")
            self._added += len(cards)
            self.show_status(
                Content.styled(f"✓ {counted(self._added, 'card')} added", "$text-success")
            )
            for name in _CLEARED_AFTER_ADDING if self._texts() == texts else ():
                self._boxes[name].clear()
            self.set_focus(self._boxes["question"])

        self.work_on(add, added)

    def _take_card(self) -> None:
        [(_, [entry])] = card_changes.opened(self.collection, [self._card_key])
        kind, values = KINDS[entry.cards[0].kind], entry.values
        keys = {"question": key_for(values, kind.key), "answer": key_for(values, kind.answer_key)}
        self._editing_form = editing_form(
            values, keys | {name: name for name in _FLAGS}, FORMS[kind.name]
        )
        texts = {name: str(values.get(key, "")) for name, key in {**keys, "why": "why"}.items()}
        for name, text in (texts | {"tags": ", ".join(entry.own_tags)}).items():
            self._boxes[name].text = text
        for name, flag in self._flags.items():
            flag.value = str(values.get(name, "")).lower() in ("true", "yes", "on")
        self.title, self._first_texts = "Edit the card", self._texts()
        self.query_one("#deck").display = self.query_one("#kind").display = False

    def _duplicates(self, entry: EntryValues) -> list[Problem]:
        question = str(next(iter(entry.values())))
        if question == self._first_texts.get("question"):
            return []
        return [
            Problem("", 1, 1, f"The deck {card.deck} already has this question.", "warning")
            for card in self.collection.catalogue.with_question(question)[:1]
        ]

    def action_next_kind(self) -> None:
        kinds = list(FORMS)
        self._kind.value = kinds[(kinds.index(str(self._kind.value)) + 1) % len(kinds)]
        self._lay_out()
        self.set_focus(self._first_empty())

    def action_move(self, step: int) -> None:
        """By the form's order: a row that has only just been shown has no place on screen yet."""
        controls = [row.children[1] for row in self.query(".row") if row.display]
        if self.focused in controls:
            self.set_focus(controls[(controls.index(self.focused) + step) % len(controls)])

    def action_choose_deck(self) -> None:
        self._deck.focus()
        self._deck.action_show_overlay()

    def action_redraw(self) -> None:
        self._preview.draws += 1
        self._previewing.request()

    @on(Select.Changed)
    def _chosen(self, event: Select.Changed) -> None:
        self._lay_out()
        if event.select.has_focus_within:
            self.set_focus(self._first_empty())

    @on(TextBox.Changed)
    @on(TickBox.Changed)
    def _typed(self) -> None:
        self._previewing.request()

    @property
    def _form(self) -> Form:
        return self._editing_form or FORMS[str(self._kind.value)]

    @property
    def _chosen_deck(self) -> Deck | None:
        return self.collection.library.deck(str(self._deck.value))

    @property
    def has_edits(self) -> bool:
        if self._card_key:
            return self._texts() != self._first_texts
        return any(self._boxes[name].text.strip() for name in _CLEARED_AFTER_ADDING)

    def _texts(self) -> dict[str, str]:
        texts = {name: without_controls(box.text).strip() for name, box in self._boxes.items()}
        return texts | {name: "true" if flag.value else "" for name, flag in self._flags.items()}

    def _deck_choices(self) -> list[tuple[Content, str]]:
        decks = self.collection.library.decks()
        titles = [(single_line(deck.title), deck.id) for deck in decks]
        return [(Content(title), value) for title, value in (*titles, ("New deck…", _NEW_DECK))]

    def _lay_out(self) -> None:
        self.query_one("#name").display = self._deck.value == _NEW_DECK
        for name in (*_FIELDS, *_FLAGS):
            row, field = self.query_one(f"#{name}"), self._form.fields.get(name)
            row.display = field is not None
            if field and name in _FLAGS:
                self._flags[name].label = field.label
            elif field:
                row.query_one(Label).update(field.label)
                self._boxes[name].placeholder = Content(field.placeholder)
        if "labels" in self._form.fields and not self._boxes["labels"].text:
            self._boxes["labels"].insert(", ".join(self._last_labels()))
        self._previewing.request()

    def _last_labels(self) -> list[str]:
        scope = Scope((str(self._deck.value),), kinds=("classify",))
        tasks = (found.card.task for found in self.collection.find(Search(scope))[-1:])
        return [label.name for task in tasks if isinstance(task, Classify) for label in task.labels]

    def _first_empty(self) -> Widget:
        if self._deck.value == _NEW_DECK and not self._deck_name.value.strip():
            return self._deck_name
        texts, fields = self._texts(), self._form.fields
        empty = (name for name, field in fields.items() if field.required and not texts[name])
        return self._boxes[next(empty, "question")]

    def _create_deck(self) -> Deck:
        self.set_focus(self._deck_name)
        if not (name := self._deck_name.value.strip()):
            raise UserError("Give the new deck a name.")
        deck = create_deck(self.collection.library, name, with_examples=False)
        self.refresh_data()
        self._deck.value = deck.id
        self._deck_name.clear()
        return deck

    async def _show_card(self) -> None:
        appearance = self.appearance(str(self._deck.value))
        try:
            entry = self._form.entry(self._texts())
        except EmptyFieldError:
            needed = [field.label for field in self._form.fields.values() if field.required]
            await self._preview.show((), (), appearance, f"Fill in: {', '.join(needed)}.")
        else:
            cards, problems = await asyncio.to_thread(try_entry, entry, self._chosen_deck)
            await self._preview.show(cards, [*self._duplicates(entry), *problems], appearance, "")

    def ask_about_edits(self, leave: Step) -> None:
        def answered(answer: str | None) -> None:
            if answer == "Discard":
                leave()

        message = "What you have typed is not saved."
        question = Question("Unfinished card", message, "Keep writing", "Discard")
        self.app.push_screen(question, answered)


def _row(name: str, control: Widget, label: str = "") -> Horizontal:
    return Horizontal(Label(label), control, id=name, classes="row")
