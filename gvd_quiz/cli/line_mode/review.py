"""A review in line mode."""

import sys
from contextlib import suppress

from rich.text import Text

from gvd_quiz.cli.line_mode.face import Face, Quit
from gvd_quiz.scheduling.schedule import Grade
from gvd_quiz.study.review import Review
from gvd_quiz.study.turn import Turn
from gvd_quiz.study.words import counted, duration, outlook_lines


class ReviewFace(Face[Review]):
    def __init__(self, session: Review) -> None:
        super().__init__(session)
        self.grade_words = {word: g for g in Grade for word in (str(g.value), g.label.lower())}
        self.commands |= {":bury": self._bury, ":suspend": self._suspend}

    def study(self) -> None:
        if self.session.turn:
            self.console.print(Text(f"At any prompt: {' '.join(self.commands)}", "dim"))
        while self.run() and self._takes_back_last_answer():
            pass
        self._summarise()

    def heading(self, turn: Turn) -> str:
        return f"{turn.card.deck} · {self.session.lane(turn)} · {self.session.remaining} left"

    def grade_prompt(self, turn: Turn) -> str:
        prospects = self.session.prospects(turn).items()
        return "  ".join(
            f"{grade.value} {grade.label} ({leads_to})" for grade, leads_to in prospects
        )

    def after_marking(self, turn: Turn) -> None:
        if turn.grade:
            leads_to = self.session.prospects(turn)[turn.grade]
            self.show(Text(f"Graded {turn.grade.label} ({leads_to})", "dim"))

    def _bury(self) -> None:
        self.session.bury()
        self.console.print("Buried until tomorrow.")

    def _suspend(self) -> None:
        self.session.suspend()
        self.console.print("Suspended.")

    def _takes_back_last_answer(self) -> bool:
        """The last card has no next prompt at which to type `:undo`, so a person gets one."""
        if self.session.answered and sys.stdin.isatty():
            self.console.print()
            with suppress(Quit, KeyboardInterrupt):
                if (
                    self.read("That was the last card. Enter ends, :undo goes back").lower()
                    == ":undo"
                ):
                    return self.session.undo() is not None
        return False

    def _summarise(self) -> None:
        session, lines = self.session, []
        if answered := session.answered:
            right = sum(turn.is_correct for turn in answered)
            spent = duration(sum(turn.milliseconds for turn in answered) / 1000)
            lines.append(f"{counted(len(answered), 'answer')} in {spent}, {right} right.")
        if session.remaining:
            lines.append(f"{counted(session.remaining, 'card')} left today.")
        else:
            outlook = session.outlook()
            lines.append("Done for today." if answered else "Nothing is due.")
            lines += outlook_lines(outlook, session.collection.today())
            if outlook.held_new or outlook.held_due:
                lines.append("`gvd-quiz review --more 10` studies ten of them now.")
        self.show(Text("\n".join(lines)))
