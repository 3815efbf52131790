"""Today's review: grades, putting cards away, editing, and the summary."""

from collections import Counter
from collections.abc import Iterator
from typing import ClassVar

from rich.text import Text
from textual.binding import BindingType
from textual.content import Content

from gvd_quiz.scheduling.schedule import Grade
from gvd_quiz.study.phrasing import later_cards_lines, standing, work_done
from gvd_quiz.study.review import MORE_CARDS, Review
from gvd_quiz.study.turn import Turn
from gvd_quiz.tui.screens.base import key
from gvd_quiz.tui.screens.study.controls import Button
from gvd_quiz.tui.screens.study.page import Block
from gvd_quiz.tui.screens.study.screen import StudyScreen
from gvd_quiz.tui.themes import SECTION_TONES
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
        key("m", "more", "More", "In the summary: study held-back cards", False),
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
        style = "bold" if review.remaining else "bold green"
        yield Block(Text(standing(review.remaining, bool(answered)), style))
        if answered:
            yield Block(Text(work_done(answered)))
            grades = Counter(turn.grade for turn in answered)
            yield Block(
                tally_view(
                    Share(grade.label, grades[grade] / len(answered), f"{grades[grade]:,}", colour)
                    for grade, colour in _COLOURS.items()
                )
            )
        if not review.remaining:
            lines = later_cards_lines(review.later_cards(), self.collection.today())
            yield Block(Text("\n".join(lines)))

    def summary_buttons(self) -> list[Button]:
        if self.has_paused:
            carry_on = Button("space", "Carry on", "carry_on", is_default=True)
            return [carry_on, Button("esc", "Home", "back")]
        home = Button("enter", "Home", "back", is_default=True)
        more = min(MORE_CARDS, self.session.later_cards().held)
        return [home, Button("m", f"Study {more} more", "more")] if more else [home]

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
