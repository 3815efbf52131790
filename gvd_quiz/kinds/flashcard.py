"""A question and its answer, which the learner either recalls or types."""

import random
import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import ClassVar

from msgspec import Struct

from gvd_quiz.cards import Card
from gvd_quiz.cardtext.plain import plain_line
from gvd_quiz.drill_spec import Plot
from gvd_quiz.drills.errors import KeyPath
from gvd_quiz.kinds.base import (
    Entry,
    EntryCards,
    Kind,
    ParsedEntry,
    Sibling,
)
from gvd_quiz.kinds.exercise import Exercise, Prompt
from gvd_quiz.kinds.form import COMMON_FIELDS, QUESTION_FIELD, Form, FormField, Texts
from gvd_quiz.verdict import Outcome, Verdict

# Signs that a keyboard lacks, and what is typed for them.
_KEYBOARD = str.maketrans("−–‐‘’“”", "---''\"\"")
_SPACE_BETWEEN_DIGITS = re.compile(r"(?<=\d)([.,]?)\s+(?=[.,]?\d)")
_MATHS = re.compile(r"\$+([^$]+)\$+")


class FlashcardEntry(Entry, frozen=True):
    """A question and its answer."""

    q: str
    a: str
    reverse: bool = False
    type_in: bool | None = None
    accept: tuple[str, ...] = ()
    plot: tuple[Plot, ...] = ()


class Typed(Struct, frozen=True, tag="typed"):
    """The learner types the card's answer, or one of these."""

    kind: ClassVar[str] = "flashcard"
    accept: tuple[str, ...] = ()


def _read(parsed: ParsedEntry) -> EntryCards:
    entry = parsed.get(FlashcardEntry)
    typed = bool(entry.accept) if entry.type_in is None else entry.type_in
    if not (typed or entry.reverse or entry.plot):
        return EntryCards(entry.q, entry.a)
    siblings = [Sibling("", entry.q, entry.a, Typed(entry.accept) if typed else None, entry.plot)]
    if entry.reverse:
        siblings += [Sibling("reverse", entry.a, entry.q, Typed() if typed else None, entry.plot)]
    return EntryCards(entry.q, entry.a, tuple(siblings))


class RecallExercise(Exercise):
    def texts(self) -> Iterator[tuple[KeyPath, str]]:
        if self.card.sibling != "reverse":
            yield ("q",), self.card.question
            yield ("a",), self.card.answer
        yield from super().texts()


class TypedExercise(RecallExercise):
    """Case and spacing are forgiven, and nothing else is."""

    shows_differences = True

    def __init__(self, card: Card, rng: random.Random) -> None:
        super().__init__(card, rng)
        assert isinstance(card.task, Typed)
        self._accepted = (card.answer, *card.task.accept)
        self.prompts = (Prompt(card.answer, "type the answer"),)
        self.answer = ""

    def mark(self, typed: str, earlier: Sequence[str], exam: bool) -> Verdict:
        spellings = {_compared(text) for answer in self._accepted for text in _spellings(answer)}
        return Verdict(Outcome.RIGHT if _compared(typed) in spellings else Outcome.WRONG)


def _spellings(answer: str) -> tuple[str, ...]:
    """As written, as shown, and as LaTeX without its dollars."""
    return answer, plain_line(answer), _MATHS.sub(r"\1", answer)


def _compared(text: str) -> str:
    text = unicodedata.normalize("NFC", text).translate(_KEYBOARD).casefold()
    return "".join(_SPACE_BETWEEN_DIGITS.sub(r"\1_", text).split())  # `1 2` is not `12`


def _form_keys(texts: Texts) -> dict[str, object]:
    flags = {name: bool(texts[name]) for name in ("reverse", "type_in")}
    return {"q": texts["question"], "a": texts["answer"], **flags}


FLASHCARD = Kind(
    name="flashcard",
    key="q",
    entry=FlashcardEntry,
    task=Typed,
    read=_read,
    ask=lambda card, rng: (TypedExercise if card.task else RecallExercise)(card, rng),
    form=Form(
        {
            "question": QUESTION_FIELD,
            "answer": FormField("Answer"),
            "reverse": FormField("Also ask it the other way round", required=False),
            "type_in": FormField("Type the answer", required=False),
            **COMMON_FIELDS,
        },
        _form_keys,
    ),
)
