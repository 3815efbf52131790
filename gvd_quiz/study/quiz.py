"""A scored quiz. It is logged for statistics and leaves the schedule alone."""

from collections import Counter
from collections.abc import Sequence
from datetime import date

from gvd_quiz.cards import Card
from gvd_quiz.kinds.table import seeded
from gvd_quiz.scheduling.events import Quizzed
from gvd_quiz.scheduling.schedule import Grade
from gvd_quiz.study.card_actions import set_due
from gvd_quiz.study.collection import Collection
from gvd_quiz.study.phrasing import counted
from gvd_quiz.study.session import Session, Step
from gvd_quiz.study.turn import Score, Turn

_RETRY = ", misses"


class Quiz(Session):
    """A card without prompts is graded Good for "I knew it", and Again for "I did not"."""

    def __init__(
        self,
        collection: Collection,
        cards: Sequence[Card],
        title: str,
        seed: int,
        exam: bool = False,
        minutes: float | None = None,
    ) -> None:
        super().__init__(collection)
        self.title, self.seed, self.exam = title, seed, exam
        self.timed_out = False
        self._cards = list(cards)
        self._postponed: dict[str, Turn] = {}
        self._minutes = minutes
        self._started = collection.now()
        self.turn = self._next_turn()

    @property
    def length(self) -> int:
        return len(self._cards)

    @property
    def remaining(self) -> int:
        return self.length - len(self._steps)

    @property
    def score(self) -> Score:
        return Score(len(self._steps) - len(self.misses), len(self._steps))

    @property
    def score_by_parts(self) -> Score:
        """Each part of a drill counts, and so does each other card."""
        marks = [mark for turn in self.answered for mark in turn.marks]
        return Score(sum(marks), len(marks))

    @property
    def can_postpone(self) -> bool:
        return self.remaining > 1 and self._asking() is not None

    @property
    def misses(self) -> list[Turn]:
        return [turn for turn in self.answered if not turn.is_correct]

    @property
    def can_undo(self) -> bool:
        has_shown_results = self.exam and self.turn is None
        return super().can_undo and not (self.timed_out or has_shown_results)

    def upcoming(self) -> list[Card]:
        return self._cards[len(self._steps) :][:3]

    def by_topic(self) -> dict[str, Score]:
        """Weakest first. A card counts under each of its tags, or else under its deck."""
        right: Counter[str] = Counter()
        total: Counter[str] = Counter()
        for turn in self.answered:
            for topic in map(str.casefold, turn.card.tags or (turn.card.deck,)):
                right[topic] += turn.is_correct
                total[topic] += 1
        scores = {topic: Score(right[topic], total[topic]) for topic in total}
        return dict(sorted(scores.items(), key=lambda item: (item[1].share, item[0])))

    def seconds_left(self) -> float | None:
        if self._minutes is None:
            return None
        return max(0, 60 * self._minutes - (self.collection.now() - self._started).total_seconds())

    def check_time(self) -> None:
        """Ends the quiz if its time is up."""
        if self.turn and self.remaining and self.seconds_left() == 0:
            self.timed_out = True
            self.turn = None

    def postpone(self) -> None:
        """The question comes again after the others, with the parts that were answered."""
        if self.turn and self.can_postpone:
            self._postponed[self.turn.card.key] = self.turn
            self._cards.append(self._cards.pop(len(self._steps)))
            self.turn = self._next_turn()

    def review_misses_today(self) -> str:
        keys = [turn.card.key for turn in self.misses]
        set_due(self.collection, keys, date.fromordinal(self.collection.today()))
        return f"Put {counted(len(keys), 'missed card')} into today's review."

    def hand_in(self) -> None:
        """Ends an exam early."""
        self.turn = None

    def retry(self) -> "Quiz":
        """The misses again, with feedback, and with fresh numbers in the drills."""
        cards = [turn.card for turn in self.misses]
        title = self.title.removesuffix(_RETRY) + _RETRY
        return Quiz(self.collection, cards, title, self.seed + 1)

    def _next_turn(self) -> Turn | None:
        while self.remaining and not self.timed_out:
            card = self._cards[len(self._steps)]
            if turn := self._postponed.pop(card.key, None):
                turn.started = self.collection.now()
                return turn
            if exercise := self._exercise(card, seeded(card, self.seed)):
                schedule = self.collection.catalogue.schedule(card.key)
                return Turn(exercise, schedule, self.collection.now())
            self._cards.remove(card)
        return None

    def _turn_after_undo(self, step: Step) -> Turn | None:
        return self._next_turn()

    def _save(self, turn: Turn, grade: Grade, replaced: Step | None) -> Step | None:
        self.check_time()
        if self.timed_out:
            return None
        name = f"{self._started.isoformat(timespec='microseconds')} {self.title}"
        answer = Quizzed(name, grade is not Grade.AGAIN, **turn.details())
        with self.collection.transaction():
            if replaced:
                self.collection.undo(replaced.events)
            return Step("the answer", self.collection.record([(turn.card.key, answer)]), turn)
