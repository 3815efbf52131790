"""A flashcard whose answer is typed. Case and spacing are forgiven, and nothing else is."""

import random
import re
import unicodedata
from collections.abc import Sequence

from gvd_quiz.cards import Card, Typed
from gvd_quiz.render.look import Look
from gvd_quiz.render.text import one_line
from gvd_quiz.study.exercises.exercise import Exercise, Prompt
from gvd_quiz.verdict import Outcome, Verdict

# Signs that a keyboard lacks, and what is typed for them.
_KEYBOARD = str.maketrans("−–‐‘’“”", "---''\"\"")
_SPACE_BETWEEN_DIGITS = re.compile(r"(?<=\d)([.,]?)\s+(?=[.,]?\d)")
_MATHS = re.compile(r"\$+([^$]+)\$+")


class TypedExercise(Exercise):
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
    return answer, one_line(answer, Look()).plain, _MATHS.sub(r"\1", answer)


def _compared(text: str) -> str:
    text = unicodedata.normalize("NFC", text).translate(_KEYBOARD).casefold()
    return "".join(_SPACE_BETWEEN_DIGITS.sub(r"\1_", text).split())  # `1 2` is not `12`
