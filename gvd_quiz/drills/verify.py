"""What `check` finds out about a drill or a plot by trying it."""

import math
import random
from collections.abc import Iterator, Sequence

from gvd_quiz.cards import Card
from gvd_quiz.drill_spec import Drill, Example
from gvd_quiz.drills.attempt import Attempt, draw, replay
from gvd_quiz.drills.errors import DrillError, KeyPath
from gvd_quiz.drills.figure import Figure
from gvd_quiz.drills.givens import literal, work_out
from gvd_quiz.drills.language.display import number_text
from gvd_quiz.drills.language.evaluator import Budget
from gvd_quiz.drills.plotting import fixed_figures
from gvd_quiz.verdict import Outcome

_BELOW_ROUNDING = 1e-18


def verify(card: Card, seeds: int) -> list[DrillError]:
    """One fault for each place in the card. Every draw also types its keys back."""
    faults: dict[KeyPath, DrillError] = {}

    def note(fault: DrillError) -> None:
        faults.setdefault(fault.key_path, fault)

    def note_undefined(fault: DrillError) -> None:
        advice = "Rule such values out with `require`."
        note(DrillError(f"For some values this is undefined: {fault} {advice}", fault.key_path))

    try:
        if not isinstance(card.task, Drill):
            return list(_empty_curves(fixed_figures(card.plots)))
        for seed in range(seeds):
            draw(card, random.Random(seed), note_undefined)
        attempt = draw(card, random.Random(0))
        for fault in (*_empty_curves(attempt.figures()), *_lost_keys(card.task, attempt)):
            note(fault)
        for fault in _example_faults(attempt, card.task.example) if card.task.example else ():
            note(fault)
    except DrillError as fault:
        faults[fault.key_path] = fault
    return list(faults.values())


def _empty_curves(figures: Sequence[Figure]) -> Iterator[DrillError]:
    for index, figure in enumerate(figures):
        for number, series in enumerate(figure.series):
            if all(map(math.isnan, series.ys)):
                path = ("plot", index, "curves", number)
                yield DrillError("This curve has no value anywhere in the plot.", path)


def _lost_keys(drill: Drill, attempt: Attempt) -> Iterator[DrillError]:
    """Answers that count as zero, though they are too small even for a rounding error."""
    scope = work_out(drill, attempt.values, Budget())
    for index, part in enumerate(attempt.parts):
        exact = scope.evaluate(part.tree) if part.value == 0 else 0
        if isinstance(exact, float) and 0 < abs(exact) < _BELOW_ROUNDING:
            message = f"{number_text(exact)} counts as zero. Give the part a `unit` to keep it."
            yield DrillError(message, ("ask", index, "answer"))


def _example_faults(sample: Attempt, example: Example) -> Iterator[DrillError]:
    """The sample supplies the givens that the example leaves out."""
    for name in example.given:
        if name not in sample.values:
            raise DrillError(f"“{name}” is not one of the givens.", ("example", "given", name))
    pinned_givens = {name: literal(text) for name, text in example.given.items()}
    try:
        attempt = replay(sample.card, sample.values | pinned_givens)
    except DrillError as fault:
        raise DrillError(f"With the example's values: {fault}", ("example", "given")) from fault

    if len(example.answers) != len(attempt.parts):
        counts = f"{len(attempt.parts)}, not {len(example.answers)}"
        message = f"The example needs one answer for each part: {counts}."
        raise DrillError(message, ("example", "answers"))
    for index, (pinned, part) in enumerate(zip(example.answers, attempt.parts, strict=True)):
        typed = pinned if isinstance(pinned, str) else f"[{', '.join(pinned)}]"
        verdict = attempt.mark(index, typed)
        if verdict.outcome is not Outcome.RIGHT:
            reason = f" {verdict.message}" if verdict.outcome is Outcome.UNREADABLE else ""
            message = f"The example expects {typed}, but the drill gives {part.key}.{reason}"
            yield DrillError(message, ("example", "answers", index))
