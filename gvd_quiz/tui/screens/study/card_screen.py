"""Drawing a session: its turn, or else its summary."""

import random
from abc import abstractmethod
from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module
from threading import Thread
from typing import Generic, TypeVar

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content

from gvd_quiz.cards import Card
from gvd_quiz.drills.errors import DrillError
from gvd_quiz.kinds.exercise import Option, Prompt
from gvd_quiz.kinds.table import exercise_for
from gvd_quiz.render.text import one_line
from gvd_quiz.study.session import Session
from gvd_quiz.study.turn import Phase, Turn
from gvd_quiz.tui.screens.base import BaseScreen
from gvd_quiz.tui.screens.study.controls import AnswerBox, Button, Buttons
from gvd_quiz.tui.screens.study.page import Page
from gvd_quiz.tui.widgets.bars import ProgressLine
from gvd_quiz.views import card_page
from gvd_quiz.views.page import Block

SessionType = TypeVar("SessionType", bound=Session)


class CardScreen(BaseScreen, Generic[SessionType]):
    """Draws. `StudyScreen` adds the keys."""

    CSS_PATH = "study.tcss"
    AUTO_FOCUS = ""

    def __init__(self, session: SessionType) -> None:
        super().__init__()
        self.session = session
        self.has_paused = False  # the summary shows although cards are left
        self.picked: set[Option] = set()
        self.complaint = ""
        self.page, self.answer_box = Page(), AnswerBox()
        self._buttons, self._progress = Buttons(), ProgressLine()
        self._shown: tuple[Turn | None, int] = (None, 0)
        self._warm_up = WarmUp()

    @property
    def turn(self) -> Turn | None:
        """None while the summary shows."""
        return None if self.has_paused else self.session.turn

    @property
    def prompt(self) -> Prompt | None:
        return self.turn.prompt if self.turn else None

    @property
    def is_typing(self) -> bool:
        return self.prompt is not None and card_page.is_typed(self.prompt)

    @abstractmethod
    def status(self) -> Content: ...

    @abstractmethod
    def grade_buttons(self, turn: Turn) -> list[Button]: ...

    @abstractmethod
    def summary(self) -> Iterable[Block]: ...

    @abstractmethod
    def summary_buttons(self) -> list[Button]: ...

    def body(self) -> ComposeResult:
        with Vertical(id="desk"):
            yield from (self._progress, self.page, self.answer_box, self._buttons)

    def on_mount(self) -> None:
        self.draw()

    def refresh_data(self) -> None:
        self.draw(keep_place=True)

    def draw(self, keep_place: bool = False, remark: str = "") -> None:
        """The remark stays on the page's edge until the next drawing, and covers nothing."""
        session = self.session
        self.page.label(self.turn.exercise.title if self.turn else "Summary", remark)
        self.page.show_verdict(self.turn.is_correct if self.turn and self.turn.grade else None)
        place = (session.turn, len(session.turn.responses) if session.turn else 0)
        if place != self._shown:
            self._shown, keep_place = place, False
            self.picked, self.complaint = set(), ""
            self.answer_box.clear()
        if turn := self.turn:
            self._draw_turn(turn, keep_place)
        else:
            self.sub_title = ""
            self.page.show(list(self.summary()), keep_place)
            self._buttons.show(self.summary_buttons())
        done = len(session.answered)
        self._progress.show(done, done + session.remaining)
        self.show_status(self.status())
        self.refresh_bindings()
        for notice in session.take_notices():
            self.notify(notice, severity="warning", timeout=10)
        self.app.call_after_refresh(self._warm_up.for_session, session)

    def on_input_changed(self) -> None:
        typed = self.answer_box.value
        reading = self.turn.reading(typed) if self.turn and typed else ""
        self.answer_box.show_reading(one_line(reading, self.appearance()).plain)

    def _draw_turn(self, turn: Turn, keep_place: bool) -> None:
        deck, appearance = (
            self.collection.library.deck(turn.card.deck),
            card_page.fitted_to(self.appearance(turn.card.deck), self.app.size.height),
        )
        self.sub_title = deck.title if deck else turn.card.deck
        blocks = card_page.card_blocks(
            turn, appearance, self.session.exam, self.picked, self.complaint
        )
        self.page.show(list(blocks), keep_place)
        prompt = turn.prompt
        if turn.phase is not Phase.ASKING:
            self._buttons.show(self.grade_buttons(turn))
        elif not prompt:
            self._buttons.show([Button("space", "Show answer", "go_on", is_default=True)])
        elif self.is_typing:
            self.answer_box.border_title = Content(prompt.instruction)
            self._buttons.give_way(self.answer_box)
        elif prompt.pick_all:
            note = "pick all that apply"
            self._buttons.show([Button("enter", "Check", "go_on", note=note, is_default=True)])
        elif card_page.fits_buttons(turn):
            self._buttons.show(
                [
                    Button(option.key, one_line(option.text, appearance).plain, f"pick({index})")
                    for index, option in enumerate(prompt.options)
                ]
            )
        else:
            self._buttons.show([], "Press the key of your answer, or click it.")


class WarmUp:
    def __init__(self) -> None:
        self._has_started = False

    def for_session(self, session: Session) -> None:
        if self._has_started:
            return
        for card in session.upcoming():
            if card.kind == "drill" or card.plots:
                self._has_started = True
                Thread(target=_rehearse, args=(card,)).start()
                return


def _rehearse(card: Card) -> None:
    with suppress(DrillError):  # the session reports it when the card's turn comes
        exercise_for(card, random.Random()).figures(())
    import_module("gvd_quiz.render.plot")
