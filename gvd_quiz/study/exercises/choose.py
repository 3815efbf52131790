"""Single and multiple choice, with the options shuffled."""

import random
import re
from collections.abc import Sequence
from string import ascii_lowercase

from gvd_quiz.cards import Card, Choose
from gvd_quiz.study.exercises.exercise import Exercise, Option, Prompt
from gvd_quiz.verdict import Outcome, Verdict


class ChooseExercise(Exercise):
    def __init__(self, card: Card, rng: random.Random) -> None:
        super().__init__(card, rng)
        task = card.task
        assert isinstance(task, Choose)
        order = rng.sample(range(len(task.options)), len(task.options))
        options = lettered([task.options[index] for index in order])
        self._correct = {
            option for option, index in zip(options, order, strict=True) if index in task.correct
        }
        span = f"{options[0].key} to {options[-1].key}"
        form = f"all that apply, from {span}" if task.pick_all else f"one of {span}"
        key = "; ".join(option.text for option in options if option in self._correct)
        self.prompts = (Prompt(key, form, options=options, pick_all=task.pick_all),)
        self.answer = ""

    def mark(self, typed: str, earlier: Sequence[str], exam: bool) -> Verdict:
        prompt, chosen = self.prompts[0], set(self.chosen(0, typed))
        if not chosen or (len(chosen) > 1 and not prompt.pick_all):
            return Verdict(Outcome.UNREADABLE, f"Choose {prompt.form}.")
        return Verdict(Outcome.RIGHT if chosen == self._correct else Outcome.WRONG)

    def chosen(self, index: int, typed: str) -> tuple[Option, ...]:
        """From `a c`, `a, c` or `ac`, or else from an option's own text."""
        by_key = {option.key: option for option in self.prompts[0].options}
        words = re.findall(r"[^\s,;()]+", typed.lower())
        if words and by_key.keys() >= set(words):
            return tuple(option for key, option in by_key.items() if key in words)
        if by_text := super().chosen(index, typed):
            return by_text
        letters = "".join(words)
        is_run = by_key.keys() >= set(letters) and len(set(letters)) == len(letters)
        return tuple(by_key[key] for key in sorted(letters)) if is_run else ()


def lettered(texts: Sequence[str]) -> tuple[Option, ...]:
    fits = len(texts) <= len(ascii_lowercase)
    return tuple(
        Option(ascii_lowercase[at] if fits else str(at + 1), text) for at, text in enumerate(texts)
    )
