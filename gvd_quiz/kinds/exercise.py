"""What every exercise offers. On its own it is a card to recall and grade for oneself."""

import random
import re
from collections.abc import Iterator, Sequence
from string import ascii_lowercase
from typing import Any

from msgspec import Struct

from gvd_quiz.cards import Card
from gvd_quiz.drills.errors import KeyPath
from gvd_quiz.drills.figure import Figure
from gvd_quiz.verdict import Verdict


class Option(Struct, frozen=True):
    key: str  # what to type or press for it
    text: str  # card text


class Prompt(Struct, frozen=True):
    """One thing to answer."""

    key: str  # the right answer, as card text
    form: str  # plain text that says what to type
    text: str = ""  # card text, where the question does not say it all
    options: tuple[Option, ...] = ()
    pick_all: bool = False
    typed_key: str = ""  # the right answer as it could be typed, if that is not how it is shown

    @property
    def instruction(self) -> str:
        return self.form[:1].upper() + self.form[1:]


class FixedText(Struct, frozen=True):
    """An exercise as a question and an answer, which is all that other tools and paper have."""

    question: str
    answer: str
    hint: str = ""
    why: str = ""


class Exercise:
    """Its texts are card text. Numbers are drawn and options shuffled once, when it is made."""

    prompts: tuple[Prompt, ...] = ()  # none: the learner grades it
    varies = False  # another draw gives another question

    # How the views draw it.
    title = "Recall"
    answer_heading = ""
    answer_replaces_question = False
    options_fit_buttons = False  # where they are few and short
    shows_differences = False  # between a wrong answer and the key

    def __init__(self, card: Card, _rng: random.Random) -> None:
        self.card = card
        self.question = card.question
        self.hint = card.hint
        self.answer = card.answer
        self.why = card.why

    def mark(self, typed: str, earlier: Sequence[str], exam: bool) -> Verdict:
        """Marks the prompt that follows the `earlier` answers."""
        raise NotImplementedError

    def reading(self, index: int, typed: str) -> str:
        """How an answer is understood, as card text, where that is worth showing."""
        return ""

    def chosen(self, index: int, typed: str) -> tuple[Option, ...]:
        """The options that an answer picks: by `a c`, `a, c` or `ac`, or by an option's text."""
        prompt, wanted = self.prompts[index], typed.strip().casefold()
        by_key = {option.key.casefold(): option for option in prompt.options}
        words = [wanted] if wanted in by_key else re.findall(r"[^\s,;()]+", wanted)
        if not by_key.keys() >= set(words):
            if by_text := [each for each in prompt.options if each.text.casefold() == wanted]:
                return (by_text[0],)
            words = list("".join(words))
            if not (
                prompt.pick_all and by_key.keys() >= set(words) and len(set(words)) == len(words)
            ):
                return ()
        return tuple(option for key, option in by_key.items() if key in words)

    def figures(self, typed: Sequence[str]) -> tuple[Figure, ...]:
        if not self.card.plots:
            return ()
        from gvd_quiz.drills.plotting import fixed_figures

        return fixed_figures(self.card.plots)

    def details(self, typed: Sequence[str]) -> dict[str, Any]:
        """Fields of the logged answer that only this kind of card has."""
        return {}

    def fixed(self) -> FixedText:
        """For an export."""
        return FixedText(self.question, self.card.answer, self.hint, self.why)

    def texts(self) -> Iterator[tuple[KeyPath, str]]:
        """For `check`: each text that the learner may see, with the deck keys that hold it."""
        yield ("hint",), self.hint
        yield ("why",), self.why


def lettered(texts: Sequence[str]) -> tuple[Option, ...]:
    fits = len(texts) <= len(ascii_lowercase)
    return tuple(
        Option(ascii_lowercase[at] if fits else str(at + 1), text) for at, text in enumerate(texts)
    )


def by_letter(options: Sequence[Option], pick_all: bool) -> str:
    span = f"{options[0].key} to {options[-1].key}"
    return f"all that apply, from {span}" if pick_all else f"one of {span}"


def either(choices: Sequence[str]) -> str:
    """`a, b or c`"""
    return " or ".join(filter(None, (", ".join(choices[:-1]), choices[-1])))
