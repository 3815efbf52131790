"""A review in line mode."""

from rich.text import Text

from gvd_quiz.cli.line_mode.session import LineSession
from gvd_quiz.scheduling.schedule import Grade
from gvd_quiz.study.phrasing import MORE_IN_LINE_MODE, later_cards_lines, standing, work_done
from gvd_quiz.study.review import Review
from gvd_quiz.study.turn import Turn


class LineReview(LineSession[Review]):
    def __init__(self, session: Review) -> None:
        super().__init__(session)
        self.grade_words = {
            word: grade for grade in Grade for word in (str(grade.value), grade.label.lower())
        }
        self.commands |= {":bury": self._bury, ":suspend": self._suspend}

    def study(self) -> None:
        if self.session.turn:
            self.console.print(Text(f"At any prompt: {' '.join(self.commands)}", "dim"))
        while self.run() and self._takes_back_last_answer():
            pass
        self._summarise()

    def heading(self, turn: Turn) -> str:
        return f"{turn.card.deck} · {self.session.section(turn)} · {self.session.remaining} left"

    def grade_prompt(self, turn: Turn) -> str:
        outcomes = self.session.outcomes(turn).items()
        return "  ".join(
            f"{grade.value} {grade.label} ({leads_to})" for grade, leads_to in outcomes
        )

    def after_marking(self, turn: Turn) -> None:
        if turn.grade:
            leads_to = self.session.outcomes(turn)[turn.grade]
            self.show(Text(f"Graded {turn.grade.label} ({leads_to})", "dim"))

    def _bury(self) -> None:
        self.session.bury()
        self.console.print("Buried until tomorrow.")

    def _suspend(self) -> None:
        self.session.suspend()
        self.console.print("Suspended.")

    def _takes_back_last_answer(self) -> bool:
        """The last card has no next prompt at which to type `:undo`, so a person gets one."""
        if not self.session.answered:
            return False
        reply = self.ask_a_person("That was the last card. Enter ends, :undo goes back")
        return reply == ":undo" and self.session.undo() is not None

    def _summarise(self) -> None:
        review, answered = self.session, self.session.answered
        lines = [work_done(answered)] if answered else []
        later = None if review.remaining else review.later_cards()
        lines.append(f"{standing(review.remaining, bool(answered), later.held if later else 0)}.")
        if later:
            lines += later_cards_lines(later, review.collection.today())
            lines += [MORE_IN_LINE_MODE] * bool(later.held)
        self.show(Text("\n".join(lines)))
