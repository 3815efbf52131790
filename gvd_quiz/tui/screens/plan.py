"""A deck's plan: its own limits, a pause and an exam, with estimates that follow the typing."""

from datetime import date
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Grid, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Input, Label, Static

from gvd_quiz.cards import Deck
from gvd_quiz.errors import UserError
from gvd_quiz.scheduling.day import iso_date, read_date
from gvd_quiz.scheduling.decisions import planned
from gvd_quiz.scheduling.events import Planned
from gvd_quiz.study.planning import (
    change_plan,
    check_plan,
    fit_to_learner,
    plan_report,
    read_allowance,
)
from gvd_quiz.tui.screens.base import BaseScreen
from gvd_quiz.tui.widgets.fields import Debounced
from gvd_quiz.views.plan import PlanView, fit_summary

_FIELDS = {"Exam": "such as 14 June", "New a day": "automatic", "Reviews a day": "automatic"}


class PlanScreen(BaseScreen):
    TITLE = "Plan"
    AUTO_FOCUS = "Input"
    HELP = (
        "With an **exam**, new cards are spread over the first days, and each day's reviews are "
        "those that most raise your recall on that date.\n\n"
        "A deck with its own limits does not use the shared ones. Empty a field to remove it."
    )
    DEFAULT_CSS = """
    PlanScreen {
        align-horizontal: center;
        Grid { grid-size: 3 2; grid-gutter: 0 2; height: 2; padding: 0 2; }
        Label { color: $text-muted; }
        Input { background: $surface; padding: 0 1; }
        Input:focus { background: $primary 25%; }
        .panel { padding: 0 1; }
        &.-tall .panel { padding: 1 2; margin-top: 1; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,ctrl+s", "save", "Save", priority=True),
        Binding("f2", "pause", "Pause or resume"),
        Binding("f4", "fit", "Fit the model", tooltip="Fit the memory model to your own reviews"),
    ]

    def __init__(self, deck: Deck) -> None:
        super().__init__()
        self._deck, self.sub_title = deck, deck.title
        self._view = Static()
        self._estimating = Debounced(self, self._estimate, pause=0.2)

    def body(self) -> ComposeResult:
        plan = self.collection.decisions().plan(self._deck.id)
        exam = plan.exam_ahead(self.collection.today())
        values = (exam and iso_date(exam), plan.new, plan.reviews)
        with Vertical(id="desk"):
            with Grid():
                yield from map(Label, _FIELDS)
                for value, example in zip(values, _FIELDS.values(), strict=True):
                    yield Input("" if value is None else str(value), example, compact=True)
            with VerticalScroll(classes="panel"):
                yield self._view

    def on_mount(self) -> None:
        self.call_later(self._estimate)

    @on(Input.Changed)
    def refresh_data(self) -> None:
        self._estimating.request()

    def action_save(self) -> None:
        change_plan(self.collection, self._change())
        self.dismiss()

    def action_pause(self) -> None:
        is_paused = self.collection.decisions().plan(self._deck.id).paused
        change_plan(self.collection, Planned(self._deck.id, paused=not is_paused))
        self.refresh_data()

    def action_fit(self) -> None:
        self.work_on(fit_to_learner, lambda found: self.notify(fit_summary(found), timeout=15))

    def _change(self) -> Planned:
        exam, new, reviews = (box.value.strip() or "none" for box in self.query(Input))
        day: date | None = None if exam == "none" else read_date(exam, self.collection.today())
        return Planned(self._deck.id, read_allowance(new), read_allowance(reviews), exam=day)

    async def _estimate(self) -> None:
        collection, deck_id = self.collection, self._deck.id
        try:
            change = self._change()
            check_plan(collection, change)
        except UserError as error:
            self._view.update(Content.styled(str(error), "$text-warning"))
            return
        saved = collection.decisions().plan(deck_id)
        plan = planned(saved, change, collection.today())
        self.show_status(Content.styled("● unsaved" if plan != saved else "", "$text-warning"))
        self.work_on(
            lambda own: plan_report(own, deck_id, plan),
            lambda report: self._view.update(PlanView(report, self.appearance())),
        )
