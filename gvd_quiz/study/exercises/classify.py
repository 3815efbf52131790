"""Putting an item under one of the deck's labels."""

import random
from collections.abc import Sequence
from typing import Any

from gvd_quiz.cards import Card, Classify
from gvd_quiz.study.exercises.exercise import Exercise, Option, Prompt
from gvd_quiz.verdict import Outcome, Verdict


class ClassifyExercise(Exercise):
    def __init__(self, card: Card, rng: random.Random) -> None:
        super().__init__(card, rng)
        assert isinstance(card.task, Classify)
        options = tuple(Option(label.key.lower(), label.name) for label in card.task.labels)
        *others, last = (option.key for option in options)
        form = f"answer {', '.join(others)} or {last}" if others else f"answer {last}"
        self.prompts = (Prompt(card.answer, form, options=options),)
        self.answer = ""

    def mark(self, typed: str, earlier: Sequence[str], exam: bool) -> Verdict:
        chosen = self.chosen(0, typed)
        if not chosen:
            return Verdict(Outcome.UNREADABLE, f"That is no label: {self.prompts[0].form}.")
        return Verdict(Outcome.RIGHT if chosen[0].text == self.card.answer else Outcome.WRONG)

    def details(self, typed: Sequence[str]) -> dict[str, Any]:
        chosen = self.chosen(0, typed[0])
        offered = tuple(option.text for option in self.prompts[0].options)
        return {"labels": (self.card.answer, chosen[0].text), "offered": offered} if chosen else {}
