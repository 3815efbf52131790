"""What a review and a quiz share: asking, marking, overruling and undoing."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable

from msgspec import Struct

from gvd_quiz.cards import Card
from gvd_quiz.drills.errors import DrillError
from gvd_quiz.errors import Problem
from gvd_quiz.kinds.exercise import Exercise
from gvd_quiz.kinds.table import exercise_for
from gvd_quiz.scheduling.events import Event
from gvd_quiz.scheduling.schedule import Grade
from gvd_quiz.study.collection import Collection
from gvd_quiz.study.turn import Phase, Response, Turn
from gvd_quiz.textfile import without_controls
from gvd_quiz.verdict import Outcome, Verdict


class Step(Struct, frozen=True):
    """Something saved that can be undone."""

    name: str
    events: tuple[Event, ...]
    turn: Turn | None
    undo: Callable[[Collection], object] | None = None  # of a change to a deck's file


class Session(ABC):
    """Every answer is committed before the method that takes it returns.

    A method that does not suit the turn's phase does nothing. If saving fails, it raises a
    StoreError and the turn stays as it was, so the answer can be given again.
    """

    exam = False  # feedback and hints are withheld

    def __init__(self, collection: Collection) -> None:
        self.collection = collection
        self.turn: Turn | None = None  # None: the session is over
        self._steps: list[Step] = []
        self._notices: list[str] = []
        self._set_aside: dict[str, Exercise] = {}  # by an undo, to return with the same numbers

    @property
    def answered(self) -> list[Turn]:
        return [step.turn for step in self._steps if step.turn and step.turn.grade]

    @property
    @abstractmethod
    def remaining(self) -> int:
        """Cards still to answer."""

    @property
    def undo_depth(self) -> int:
        return len(self._steps)

    @property
    def can_undo(self) -> bool:
        return bool(self._steps or (self.turn and self.turn.responses))

    @property
    def has_hint(self) -> bool:
        turn = self._asking()
        return bool(turn and turn.exercise.hint) and not self.exam

    @abstractmethod
    def upcoming(self) -> list[Card]:
        """A few cards that may come next, for a face to get ready for."""

    def take_notices(self) -> list[str]:
        """Plain text for the learner, once: a skipped drill, a new leech."""
        notices, self._notices = self._notices, []
        return notices

    def reveal(self) -> None:
        if (turn := self._asking()) and not turn.prompt:
            turn.revealed = True

    def hint(self) -> bool:
        """False if there is none to show."""
        if self.turn and self.has_hint:
            self.turn.hinted = True
        return self.has_hint

    def submit(self, typed: str) -> Verdict:
        """Answers the waiting prompt. An unreadable answer changes nothing."""
        turn, typed = self._asking(), without_controls(typed).strip()
        if not (turn and turn.prompt and typed):
            return Verdict(Outcome.UNREADABLE)
        verdict = turn.exercise.mark(typed, turn.typed, self.exam)
        if verdict.outcome is not Outcome.UNREADABLE:
            self._respond(turn, Response(typed, verdict))
        return verdict

    def give_up(self) -> None:
        """Counts the waiting prompt, or a card without prompts, as wrong."""
        turn = self.turn
        if turn and turn.prompt:
            self._respond(turn, Response("", Verdict(Outcome.WRONG)))
        elif turn and turn.phase is not Phase.ANSWERED:
            self._finish(turn, Grade.AGAIN)

    def grade(self, grade: Grade) -> None:
        """Grades a revealed card, or overrules the grade of an answered one; then moves on."""
        turn = self.turn
        if turn and turn.phase is not Phase.ASKING:
            if grade is not turn.grade:
                self._finish(turn, grade)
            self.advance()

    def advance(self) -> None:
        """Leaves the feedback of an answered card."""
        if self.turn and self.turn.phase is Phase.ANSWERED:
            self.turn = self._next_turn()

    def undo(self) -> str | None:
        """Takes back the last part answered, or else the last thing saved, and names it."""
        if not self.can_undo:
            return None
        turn = self.turn
        if turn and turn.responses and turn.phase is Phase.ASKING:
            turn.responses.pop()
            return "the last part"
        self.collection.undo(self._steps[-1].events)
        if undo_change := self._steps[-1].undo:
            undo_change(self.collection)
        step = self._steps.pop()
        for interrupted in filter(None, (turn, step.turn)):
            self._set_aside[interrupted.card.key] = interrupted.exercise
        self.turn = self._turn_after_undo(step)
        if self.turn and step.turn and self.turn.exercise is step.turn.exercise:
            self.turn.hinted = step.turn.hinted  # a hint cannot be unseen
        return step.name

    @abstractmethod
    def _next_turn(self) -> Turn | None: ...

    @abstractmethod
    def _turn_after_undo(self, step: Step) -> Turn | None: ...

    @abstractmethod
    def _save(self, turn: Turn, grade: Grade, replaced: Step | None) -> Step | None:
        """Commits the answer in place of the `replaced` one, or refuses it with a notice."""

    def _asking(self) -> Turn | None:
        return self.turn if self.turn and self.turn.phase is Phase.ASKING else None

    def _respond(self, turn: Turn, response: Response) -> None:
        turn.responses.append(response)
        if turn.prompt is None:
            try:
                self._finish(turn, turn.earned_grade())
            except BaseException:
                turn.responses.pop()
                raise

    def _finish(self, turn: Turn, grade: Grade) -> None:
        replaced = self._steps[-1] if turn.grade else None
        if not replaced:
            turn.stop_clock(self.collection.now())
        step = self._save(turn, grade, replaced)
        if step is None:
            self.turn = self._next_turn()
            return
        if replaced:
            self._steps.pop()
        self._steps.append(step)
        turn.grade = grade
        if self.exam:  # which has no feedback to wait at
            self.advance()

    def _exercise(self, card: Card, rng: random.Random) -> Exercise | None:
        """None, and a notice, for a drill that cannot be drawn."""
        kept = self._set_aside.pop(card.key, None)
        if kept and kept.card == card:
            return kept
        try:
            return exercise_for(card, rng)
        except DrillError as fault:
            deck = self.collection.library.deck(card.deck)
            message = f"This drill was skipped. {fault}"
            line = self.collection.library.line_of(card)
            self._notices.append(str(Problem(deck.path if deck else "", line, 1, message)))
            return None
