"""A card with all its answers, for its author."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec.structs import replace
from rich.console import Group, RenderableType
from rich.text import Text

from gvd_quiz.kinds.exercise import Exercise
from gvd_quiz.kinds.table import exercise_for, seeded
from gvd_quiz.render.appearance import Appearance
from gvd_quiz.render.text import CardText, plain_text
from gvd_quiz.textfile import without_controls
from gvd_quiz.views.common import NOTE, RIGHT, heading_view, labelled
from gvd_quiz.views.turn import answer_views, hint_view, options_view, prompt_view, question_views

if TYPE_CHECKING:
    from gvd_quiz.exchange.importing import ImportResult

_UNWRAPPED = 1000  # columns


def preview_view(exercise: Exercise, appearance: Appearance) -> RenderableType:
    spaced = [each for block in _blocks(exercise, appearance) for each in (block, Text())]
    return Group(*spaced[:-1])


def import_view(result: "ImportResult", appearance: Appearance) -> RenderableType:
    """What a dry run found: its guesses, its losses and its first cards."""
    from gvd_quiz.exchange.report import losses

    notes = (*result.imported.remarks, *losses(result))
    views: list[RenderableType] = [Text(without_controls(line), NOTE) for line in notes[:200]]
    appearance = replace(appearance, folder="")
    for number, card in enumerate(result.first_cards, 1):
        title = " · ".join((f"Card {number}", card.kind, *map(without_controls, card.tags)))
        exercise = exercise_for(card, seeded(card, 0))
        views += [Text(), heading_view(title, appearance), preview_view(exercise, appearance)]
    return Group(*views)


def preview_record(exercise: Exercise, appearance: Appearance) -> dict[str, object]:
    def plain(text: str) -> str:
        return plain_text(text, appearance, _UNWRAPPED)

    parts = [
        {"prompt": plain(each.text), "answer": each.typed_key or plain(each.key)}
        for each in exercise.prompts
    ]
    question = [plain(exercise.question)]
    for prompt, part in zip(exercise.prompts, parts, strict=True):
        options = (f"{option.key}  {plain(option.text)}" for option in prompt.options)
        question += [part["prompt"], "\n".join(options)]
    answer = ["\n".join(part["answer"] for part in parts), plain(exercise.answer)]
    return {
        "id": exercise.card.key,
        "kind": exercise.card.kind,
        "question": "\n\n".join(filter(None, question)),
        "answer": "\n\n".join(filter(None, answer)),
        "parts": parts,
        "hint": plain(exercise.hint),
        "why": plain(exercise.why),
    }


def _blocks(exercise: Exercise, appearance: Appearance) -> Iterator[RenderableType]:
    label = Text("Answer:", f"bold {RIGHT}")
    yield from question_views(exercise, appearance)
    if exercise.hint:
        yield hint_view(exercise, appearance)
    for index, prompt in enumerate(exercise.prompts):
        yield Group(
            *([prompt_view(exercise, index, appearance)] if prompt.text else []),
            *([options_view(prompt, appearance)] if prompt.options else []),
            labelled(label, CardText(prompt.key, appearance)),
        )
    answers = answer_views(exercise, (), appearance)
    if not exercise.prompts:
        yield Group(label, next(answers, Text()))
    yield from answers
