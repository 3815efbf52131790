"""One card on its way from question to grade, and the score that several make."""

from datetime import datetime
from enum import Enum, auto
from typing import Any, TypeVar

from msgspec import Struct

from gvd_quiz.cards import Card
from gvd_quiz.cardtext.scanner import Image, Sound, media_in
from gvd_quiz.kinds.exercise import Exercise, Prompt
from gvd_quiz.scheduling.schedule import Grade, Schedule
from gvd_quiz.verdict import Outcome, Verdict

LONGEST_ANSWER_SECONDS = 300  # beyond this the learner has walked away


Media = TypeVar("Media", Image, Sound)


class Phase(Enum):
    ASKING = auto()  # the question, or one of its prompts, awaits an answer
    REVEALED = auto()  # a card without prompts shows its answer and awaits a grade
    ANSWERED = auto()  # the grade is saved, and the feedback shows


class Response(Struct, frozen=True):
    typed: str  # "" where the learner gave up
    verdict: Verdict

    @property
    def is_right(self) -> bool:
        return self.verdict.outcome is Outcome.RIGHT


class Turn:
    """Faces read a turn; only its session changes it."""

    def __init__(self, exercise: Exercise, schedule: Schedule, started: datetime) -> None:
        self.exercise = exercise
        self.schedule = schedule  # as it was before this turn
        self.started = started
        self.responses: list[Response] = []
        self.hinted = False
        self.revealed = False
        self.grade: Grade | None = None
        self.milliseconds = 0

    @property
    def card(self) -> Card:
        return self.exercise.card

    @property
    def phase(self) -> Phase:
        if self.grade is not None:
            return Phase.ANSWERED
        return Phase.REVEALED if self.revealed else Phase.ASKING

    @property
    def prompt(self) -> Prompt | None:
        """The one that awaits an answer."""
        waiting = self.exercise.prompts[len(self.responses) :]
        return waiting[0] if waiting else None

    @property
    def typed(self) -> list[str]:
        return [response.typed for response in self.responses]

    @property
    def is_correct(self) -> bool:
        return self.grade not in (None, Grade.AGAIN)

    @property
    def marks(self) -> list[bool]:
        """One for each part. An overruled verdict goes for all of them."""
        marks = [response.is_right for response in self.responses] or [self.is_correct]
        return marks if all(marks) == self.is_correct else [self.is_correct] * len(marks)

    def reading(self, typed: str) -> str:
        """How the waiting prompt would understand this input."""
        return self.exercise.reading(len(self.responses), typed) if self.prompt else ""

    def texts_in_view(self) -> list[str]:
        """The card text that the learner has been shown so far."""
        exercise = self.exercise
        texts = [exercise.question, exercise.hint if self.hinted else ""]
        for prompt in exercise.prompts[: len(self.responses) + 1]:
            texts += [prompt.text, *(option.text for option in prompt.options)]
        if self.phase is not Phase.ASKING:
            texts += [exercise.answer, exercise.why]
        return texts

    def media(self, kind: type[Media]) -> list[Media]:
        """The pictures or the sounds in view, each as it was last shown."""
        pieces = (piece for text in self.texts_in_view() for piece in media_in(text))
        return list({each.target: each for each in pieces if isinstance(each, kind)}.values())

    def earned_grade(self) -> Grade:
        if not all(response.is_right for response in self.responses):
            return Grade.AGAIN
        return Grade.HARD if self.hinted else Grade.GOOD

    def stop_clock(self, now: datetime) -> None:
        seconds = (now - self.started).total_seconds()
        self.milliseconds = round(1000 * min(max(seconds, 0), LONGEST_ANSWER_SECONDS))

    def details(self) -> dict[str, Any]:
        """The fields that a review and a quiz both log."""
        mistakes = (response.verdict.mistake for response in self.responses)
        return self.exercise.details(self.typed) | {
            "milliseconds": self.milliseconds,
            "mistakes": tuple(dict.fromkeys(filter(None, mistakes))),
        }


class Score(Struct, frozen=True):
    right: int
    total: int

    @property
    def share(self) -> float:
        return self.right / self.total if self.total else 0.0

    def percent(self, digits: int = 0) -> str:
        """Rounded, but never to 100% while an answer was wrong."""
        if not self.total:
            return "–"
        ceiling = 1 if self.right == self.total else 1 - 10 ** -(digits + 2)
        return f"{min(self.share, ceiling):.{digits}%}"
