"""The end of a session, as both faces show it."""

from collections.abc import Iterable

from msgspec import Struct
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from gvd_quiz.render.appearance import Appearance
from gvd_quiz.render.text import CardText
from gvd_quiz.study.quiz import Quiz
from gvd_quiz.study.turn import Score, Turn
from gvd_quiz.textfile import without_controls
from gvd_quiz.views.common import NOTE, labelled
from gvd_quiz.views.turn import answer_views, prompt_view, response_view

_COLUMNS = 28


class Share(Struct, frozen=True):
    name: str
    fraction: float
    figure: str
    colour: str


def tally_view(shares: Iterable[Share]) -> Table:
    grid = Table.grid(padding=(0, 2))
    grid.add_column(no_wrap=True, max_width=28)
    grid.add_column(no_wrap=True)
    grid.add_column(justify="right", no_wrap=True)
    for share in shares:
        filled = max(round(share.fraction * _COLUMNS), share.fraction > 0)
        bar = Text.assemble(("━" * filled, share.colour), ("·" * (_COLUMNS - filled), "dim"))
        grid.add_row(Text(without_controls(share.name)), bar, share.figure)
    return grid


def score_view(quiz: Quiz) -> Text:
    """The percentage is of all the questions, so that stopping early flatters nobody."""
    right, answered = quiz.score.right, quiz.score.total
    overall = Score(right, quiz.length)
    score = Text.assemble((f"Score: {right}/{answered}", "bold"))
    if not quiz.remaining:
        return score.append(f" ({overall.percent()})", "bold").append(_by_parts(quiz), "dim")
    score.append(f", with {quiz.remaining:,} unanswered", f"bold {NOTE}")
    score.append(f" ({overall.percent()} of all {overall.total:,})", "bold")
    return Text.assemble(("Time is up. ", NOTE), score) if quiz.timed_out else score


def _by_parts(quiz: Quiz) -> str:
    parts = quiz.score_by_parts
    return f"\nBy parts: {parts.right}/{parts.total} ({parts.percent()})" * (parts != quiz.score)


def miss_view(turn: Turn, appearance: Appearance, with_working: bool) -> RenderableType:
    """The question, and each wrong answer beside its key."""
    exercise = turn.exercise
    pieces: list[RenderableType] = [CardText(exercise.question, appearance)]
    for index, response in enumerate(turn.responses):
        if not response.is_right:
            if exercise.prompts[index].text:
                pieces.append(prompt_view(exercise, index, appearance))
            pieces.append(response_view(exercise, index, response, appearance))
    if not exercise.prompts:
        pieces.append(labelled(Text("Answer:", "bold"), CardText(exercise.answer, appearance)))
    elif with_working:
        pieces += answer_views(exercise, turn.typed, appearance)
    return Group(*pieces)
