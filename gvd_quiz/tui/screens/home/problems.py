"""The faults in the library's files, each a key away from the editor."""

from collections.abc import Sequence
from pathlib import Path

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import OptionList

from gvd_quiz.errors import Problem
from gvd_quiz.study.phrasing import single_line
from gvd_quiz.textfile import without_controls
from gvd_quiz.tui.screens.base import Dialog

_MOST_LISTED = 200


def problem_line(problem: Problem) -> Content:
    place = without_controls(f"{Path(problem.path).name}:{problem.line}")
    tone = "$text-error" if problem.severity == "error" else "$text-warning"
    message = single_line(problem.message)
    return Content.assemble((place, f"bold {tone}"), " ", message)


class ProblemList(Dialog[Problem]):
    def __init__(self, problems: Sequence[Problem]) -> None:
        super().__init__()
        self._problems = problems

    def compose(self) -> ComposeResult:
        lines = map(problem_line, self._problems[:_MOST_LISTED])
        options = OptionList(*(each for line in lines for each in (line, None)), classes="dialog")
        is_cut = len(self._problems) > _MOST_LISTED
        options.border_title = f"The first {_MOST_LISTED} problems" if is_cut else "Problems"
        options.border_subtitle = "enter edits · esc closes"
        yield options

    def on_option_list_option_selected(self, selected: OptionList.OptionSelected) -> None:
        self.dismiss(self._problems[selected.option_index])
