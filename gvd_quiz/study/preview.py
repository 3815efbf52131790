"""A card with all its answers, for its author."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.text import Text

from gvd_quiz.render.look import Look
from gvd_quiz.render.text import CardText, plain_text
from gvd_quiz.study import views
from gvd_quiz.study.exercises.exercise import Exercise

_UNWRAPPED = 1000  # columns


def preview_view(exercise: Exercise, look: Look) -> RenderableType:
    spaced = [each for block in _blocks(exercise, look) for each in (block, Text())]
    return Group(*spaced[:-1])


def preview_record(exercise: Exercise, look: Look) -> dict[str, object]:
    def plain(text: str) -> str:
        return plain_text(text, look, _UNWRAPPED)

    parts = [{"prompt": plain(each.text), "answer": plain(each.key)} for each in exercise.prompts]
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


def _blocks(exercise: Exercise, look: Look) -> Iterator[RenderableType]:
    label = Text("Answer:", f"bold {views.RIGHT}")
    yield CardText(exercise.question, look)
    if exercise.hint:
        yield views.hint_view(exercise, look)
    for index, prompt in enumerate(exercise.prompts):
        yield Group(
            *([views.prompt_view(exercise, index, look)] if prompt.text else []),
            *([views.options_view(prompt, look)] if prompt.options else []),
            views.labelled(label, CardText(prompt.key, look)),
        )
    answers = views.answer_views(exercise, (), look)
    if not exercise.prompts:
        yield Group(label, next(answers, Text()))
    yield from answers
