"""The pieces of a turn as Rich renderables. Both faces and `preview` draw cards with these."""

from collections.abc import Collection as Container
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from gvd_quiz.drills.errors import DrillError
from gvd_quiz.kinds.exercise import Exercise, Option, Prompt
from gvd_quiz.render.appearance import Appearance
from gvd_quiz.render.text import CardText, one_line
from gvd_quiz.study.turn import Response
from gvd_quiz.views.common import NOTE, RIGHT, WRONG, labelled

_LONGEST_ECHO = 20  # characters of a key that is worth showing beside a right answer
_QUESTION_PLOT_HEIGHT, _ANSWER_PLOT_HEIGHT = 10, 14  # lines
_LONGEST_COMPARED = 300  # characters; comparing is quadratic


def question_views(exercise: Exercise, appearance: Appearance) -> list[RenderableType]:
    text = CardText(exercise.question, appearance)
    return [text, *_plot_views(exercise, (), appearance, with_question=True)]


def hint_view(exercise: Exercise, appearance: Appearance) -> RenderableType:
    return labelled(Text("Hint", NOTE), CardText(exercise.hint, appearance))


def prompt_view(exercise: Exercise, index: int, appearance: Appearance) -> RenderableType:
    """The prompt's own text, numbered if there are several."""
    text, count = CardText(exercise.prompts[index].text, appearance), len(exercise.prompts)
    return labelled(Text(f"{index + 1}/{count}", "dim"), text) if count > 1 else text


def options_view(
    prompt: Prompt, appearance: Appearance, picked: Container[Option] = ()
) -> RenderableType:
    grid = Table.grid(padding=(0, 2))
    for option in prompt.options:
        key = Text(option.key, "bold reverse" if option in picked else "bold")
        grid.add_row(key, CardText(option.text, appearance))
    return grid


def given_view(
    exercise: Exercise, index: int, response: Response, appearance: Appearance
) -> RenderableType:
    """An exam's record of an answer, without a verdict."""
    given = _given(exercise, index, response, appearance)
    return labelled(Text("Your answer:", "dim"), given or Text("skipped", "dim"))


def response_view(
    exercise: Exercise, index: int, response: Response, appearance: Appearance
) -> RenderableType:
    """The verdict on one prompt: what was given, the key if that was wrong, and the mistake."""
    tick, cross = ("+", "x") if appearance.plain_glyphs else ("✓", "✗")
    given = _given(exercise, index, response, appearance)
    key = one_line(exercise.prompts[index].key, appearance)
    if response.is_right:
        is_news = key.plain not in given.plain and len(key.plain) <= _LONGEST_ECHO
        echo = Text.assemble("  (", key, ")", style="dim") if is_news else ""
        mark, line = (
            Text(tick, RIGHT),
            Group(Text.assemble(("Right: ", f"bold {RIGHT}"), given, echo)),
        )
    else:
        if exercise.shows_differences and response.typed:
            given, key = _with_differences(given.plain, key.plain)
        verdict = ("Wrong: " if response.typed else "Skipped", f"bold {WRONG}")
        mark, label = Text(cross, WRONG), Text("Answer:", "bold")
        full_key = CardText(exercise.prompts[index].key, appearance)
        is_matrix = r"\begin{" in exercise.prompts[index].key
        line = Group(Text.assemble(verdict, given), labelled(label, full_key if is_matrix else key))
    message = response.verdict.message
    return labelled(mark, Group(line, CardText(message, appearance)) if message else line)


def answer_views(
    exercise: Exercise, typed: Sequence[str], appearance: Appearance
) -> Iterator[RenderableType]:
    """What follows the last verdict, or the reveal: the answer, the reason and the plots."""
    yield from (CardText(text, appearance) for text in (exercise.answer, exercise.why) if text)
    yield from _plot_views(exercise, typed, appearance)


def _plot_views(
    exercise: Exercise, typed: Sequence[str], appearance: Appearance, with_question: bool = False
) -> list[RenderableType]:
    if not any((plot.show == "question") == with_question for plot in exercise.card.plots):
        return []
    from gvd_quiz.render.plot.view import PlotView

    height = _QUESTION_PLOT_HEIGHT if with_question else _ANSWER_PLOT_HEIGHT
    try:
        figures = (each for each in exercise.figures(typed) if each.with_question == with_question)
        return [PlotView(figure, appearance, height) for figure in figures]
    except DrillError as fault:
        return [Text(f"The plot cannot be drawn. {fault}", NOTE)]


def _given(exercise: Exercise, index: int, response: Response, appearance: Appearance) -> Text:
    texts = [each.text for each in exercise.chosen(index, response.typed)]
    texts = texts or [exercise.reading(index, response.typed)]
    return Text("; ").join(one_line(text, appearance) for text in texts) or Text(response.typed)


def _with_differences(typed: str, key: str) -> tuple[Text, Text]:
    """Brackets as well as colour, so that the difference shows in a pipe too."""
    if max(len(typed), len(key)) > _LONGEST_COMPARED:
        return Text(typed), Text(key)
    matcher = SequenceMatcher(a=[c.lower() for c in typed], b=[c.lower() for c in key])
    if matcher.ratio() < 0.5:
        return Text(typed), Text(key)
    given = Text()
    for change, start, end, key_start, key_end in matcher.get_opcodes():
        if change == "equal":
            given.append(typed[start:end])
            continue
        given.append(f"[-{typed[start:end]}]" if end > start else "", WRONG)
        given.append(f"[+{key[key_start:key_end]}]" if key_end > key_start else "", RIGHT)
    return given, Text(key)
