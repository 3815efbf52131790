"""One attempt at a drill."""

import random
from collections.abc import Sequence
from typing import Any

from gvd_quiz.cards import Card
from gvd_quiz.drills.attempt import draw
from gvd_quiz.drills.figure import Figure
from gvd_quiz.drills.parts import PosedPart
from gvd_quiz.study.exercises.choose import lettered
from gvd_quiz.study.exercises.exercise import Exercise, Option, Prompt
from gvd_quiz.verdict import Verdict


class DrillExercise(Exercise):
    """Raises DrillError if no values can be drawn."""

    def __init__(self, card: Card, rng: random.Random) -> None:
        super().__init__(card, rng)
        self.attempt = attempt = draw(card, rng)
        self.question, self.hint = attempt.text, attempt.hint
        self.answer, self.why = attempt.solution, attempt.why
        self.prompts = tuple(map(_prompt, attempt.parts))

    def mark(self, typed: str, earlier: Sequence[str], exam: bool) -> Verdict:
        *before, latest = self._spelled_out([*earlier, typed])
        return self.attempt.mark(len(before), latest, before, exam)

    def reading(self, index: int, typed: str) -> str:
        return "" if self.prompts[index].options else self.attempt.reading(index, typed)

    def figures(self, typed: Sequence[str]) -> tuple[Figure, ...]:
        return self.attempt.figures(self._spelled_out(typed))

    def details(self, typed: Sequence[str]) -> dict[str, Any]:
        return {"values": self.attempt.values}

    def _spelled_out(self, answers: Sequence[str]) -> list[str]:
        return [
            chosen[0].text if (chosen := self.chosen(index, typed)) else typed
            for index, typed in enumerate(answers)
        ]


def _prompt(part: PosedPart) -> Prompt:
    options = lettered(part.options)
    if any(len(text) == 1 for text in part.options):  # or `b` could name the option `A`
        options = tuple(Option(text.lower(), text) for text in part.options)
    return Prompt(part.key, part.form, part.prompt, options)
