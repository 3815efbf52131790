"""Today's review: grades, putting cards away, editing, and the summary."""

from collections import Counter
from collections.abc import Iterator
from typing import ClassVar

from rich.console import RenderableType
from rich.text import Text
from textual.binding import BindingType
from textual.content import Content

from gvd_quiz.scheduling.schedule import Grade
from gvd_quiz.study.card_actions import Undo
from gvd_quiz.study.phrasing import later_cards_lines, standing, work_done
from gvd_quiz.study.review import MORE_CARDS, Review
from gvd_quiz.study.turn import Turn
from gvd_quiz.tui.screens.base import key
from gvd_quiz.tui.screens.study.controls import Button
from gvd_quiz.tui.screens.study.screen import StudyScreen
from gvd_quiz.tui.themes import SECTION_TONES
from gvd_quiz.views.page import Block
from gvd_quiz.views.summary import Share, tally_view

_TONES = {Grade.AGAIN: "error", Grade.HARD: "warning", Grade.GOOD: "success", Grade.EASY: "primary"}
_COLOURS = {Grade.AGAIN: "red", Grade.HARD: "yellow", Grade.GOOD: "green", Grade.EASY: "blue"}


class ReviewScreen(StudyScreen[Review]):
    TITLE = "Review"
    HELP = """
        Recall the answer, show it, and grade yourself. Each button says when the card will \
return; after Again or Hard it also comes back today.

        A card that you answer grades itself. Space accepts that grade, and 1 to 4 overrule it. \
While a letter types or picks an answer, use the Ctrl or F key of an action.
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        *(
            key(f"{each:d}", f"grade({each:d})", "Again, Hard, Good, Easy", show=False)
            for each in Grade
        ),
        key("e,ctrl+e", "edit", "Edit", "Edit the card, then carry on"),
        key("minus,f7", "bury", "Bury", "Bury the card until tomorrow"),
        key("at,f8", "suspend", "Suspend", "Suspend the card until you bring it back"),
        key("c,f4", "change", "Change", "Edit, tag, move, reschedule or delete the card"),
        key("m", "more", "More", "In the summary: study held-back cards", False),
        key("d", "ahead", "Ahead", "In the summary: study the next days' cards", False),
    ]

    def refresh_data(self) -> None:
        self.session.resume()
        super().refresh_data()

    def status(self) -> Content:
        section = self.session.section(self.turn) if self.turn and not self.turn.grade else ""
        return Content("  ").join(
            Content.styled(
                f"{getattr(self.session.counts, name):,} {name}",
                f"$text-{tone}{' bold underline' if name == section else ''}",
            )
            for name, tone in SECTION_TONES.items()
        )

    def usual_grade(self) -> Grade:
        return Grade.GOOD

    def grade_buttons(self, turn: Turn) -> list[Button]:
        return [
            Button(
                str(grade.value),
                grade.label,
                f"grade({grade.value})",
                _TONES[grade],
                str(outcome),
                is_default=grade is (turn.grade or self.usual_grade()),
            )
            for grade, outcome in self.session.outcomes(turn).items()
        ]

    def summary(self) -> Iterator[Block]:
        review, answered = self.session, self.session.answered
        later = None if review.remaining else review.later_cards()
        headline = standing(review.remaining, bool(answered), later.held if later else 0)
        views: list[RenderableType] = [
            Text(f"✓ {headline}", "bold green") if later else Text(headline, "bold")
        ]
        if answered:
            grades = Counter(turn.grade for turn in answered)
            shares = (
                Share(grade.label, grades[grade] / len(answered), f"{grades[grade]:,}", colour)
                for grade, colour in _COLOURS.items()
            )
            views += [Text(work_done(answered)), tally_view(shares)]
        if later:
            views += map(Text, later_cards_lines(later, self.collection.today()))
        return (Block(view, is_centred=True) for view in views)

    def summary_buttons(self) -> list[Button]:
        if self.has_paused:
            carry_on = Button("space", "Carry on", "carry_on", is_default=True)
            return [carry_on, Button("esc", "Home", "back")]
        home = Button("enter", "Home", "back", is_default=True)
        later = self.session.later_cards()
        if later.held:
            return [home, Button("m", f"Study {min(MORE_CARDS, later.held)} more", "more")]
        return [home, Button("d", "Study ahead", "ahead")] if later.next_day else [home]

    def action_ahead(self) -> None:
        if self.session.turn is None:
            self.ask_days_ahead(self.session.study_ahead)

    def action_change(self) -> None:
        from gvd_quiz.tui.screens.card_menu import CardMenu

        def done(message: str, undo: Undo) -> None:
            self.session.note_change(undo)
            self.draw(remark=f"{message} u undoes it.")

        if self.turn:
            CardMenu(self, [self.turn.card.key], done).open()

    def action_more(self) -> None:
        if self.session.turn is None:
            self.session.study_more()
            self.draw()

    def action_bury(self) -> None:
        self.session.bury()
        self.draw(remark="Buried until tomorrow.")

    def action_suspend(self) -> None:
        self.session.suspend()
        self.draw(remark="Suspended. The browser brings it back.")

    def action_edit(self) -> None:
        if self.turn:
            self.edit_in_file(self.turn.card.key)
