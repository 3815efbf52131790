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
_LONGEST_COMPARED = 300  # characters; comparing is quadratic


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
        mark, line = Text(tick, RIGHT), Text.assemble(("Right: ", f"bold {RIGHT}"), given)
        if key.plain != given.plain and len(key.plain) <= _LONGEST_ECHO:
            line.append_text(Text.assemble("  (", key, ")", style="dim"))
    else:
        if exercise.shows_differences and response.typed:
            given, key = _with_differences(given.plain, key.plain)
        verdict = ("Wrong: " if response.typed else "Skipped", f"bold {WRONG}")
        mark = Text(cross, WRONG)
        line = Text.assemble(verdict, given, "\n", ("Answer: ", "bold"), key)
    message = response.verdict.message
    return labelled(mark, Group(line, CardText(message, appearance)) if message else line)


def answer_views(
    exercise: Exercise, typed: Sequence[str], appearance: Appearance
) -> Iterator[RenderableType]:
    """What follows the last verdict, or the reveal: the answer, the reason and the plots."""
    yield from (CardText(text, appearance) for text in (exercise.answer, exercise.why) if text)
    yield from _plot_views(exercise, typed, appearance)


def _plot_views(
    exercise: Exercise, typed: Sequence[str], appearance: Appearance
) -> list[RenderableType]:
    if not exercise.card.plots:
        return []
    from gvd_quiz.render.plot import PlotView

    try:
        return [PlotView(figure, appearance) for figure in exercise.figures(typed)]
    except DrillError as fault:
        return [Text(f"The plot cannot be drawn. {fault}", NOTE)]


def _given(exercise: Exercise, index: int, response: Response, appearance: Appearance) -> Text:
    chosen = exercise.chosen(index, response.typed)
    return Text("; ").join(one_line(each.text, appearance) for each in chosen) or Text(
        response.typed
    )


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
