"""The list of a deck's problems."""

from collections.abc import Sequence

from rich.text import Text
from textual.widgets import OptionList

from gvd_quiz.errors import Problem
from gvd_quiz.study.phrasing import single_line
from gvd_quiz.tui.widgets.card_preview import problem_mark

_MOST_LISTED = 200


class ProblemPane(OptionList):
    """A line for each; the preview has the whole message. It takes no room while it is empty."""

    problems: Sequence[Problem] = ()

    def show(self, problems: Sequence[Problem]) -> None:
        if list(problems) != list(self.problems):
            self.problems = problems
            self.set_options(map(_row, problems[:_MOST_LISTED]))
            self.border_title = f"Problems · {len(problems):,}"
            self.set_class(bool(problems), "-filled")

    def after(self, line: int, column: int) -> Problem | None:
        """The next one beyond a place, and then the first again."""
        later = (each for each in self.problems if (each.line, each.column) > (line, column))
        return next(later, self.problems[0] if self.problems else None)


def _row(problem: Problem) -> Text:
    message = single_line(problem.message)
    return Text.assemble(problem_mark(problem), (f" line {problem.line}  ", "dim"), message)
