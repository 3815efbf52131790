"""Today's review: the session that schedules."""

from msgspec import Struct
from msgspec.structs import replace

from gvd_quiz.cards import Card
from gvd_quiz.cardtext.plain import plain_line
from gvd_quiz.errors import shortened
from gvd_quiz.kinds.exercise import Exercise
from gvd_quiz.scheduling.day import Day
from gvd_quiz.scheduling.events import NO_CARD, Action, Answer, Buried, Graded, Suspended
from gvd_quiz.scheduling.fold import after_grade
from gvd_quiz.scheduling.schedule import Grade, Schedule, ScheduledCard
from gvd_quiz.search import Scope
from gvd_quiz.study.card_actions import Undo
from gvd_quiz.study.collection import Collection
from gvd_quiz.study.phrasing import interval
from gvd_quiz.study.queue import Counts, LaterCards, Queue, later_cards
from gvd_quiz.study.session import Session, Step
from gvd_quiz.study.turn import Phase, Turn

MORE_CARDS = 10
_REDRAWS = 8  # a drill may have so few variants that the last one cannot be avoided


class GradeOutcome(Struct, frozen=True):
    """What a grade would lead to."""

    days: int  # until the card is next due
    repeats_today: bool
    difference: str = ""  # from another grade that leads to the same day

    def __str__(self) -> str:
        if self.repeats_today:
            return f"today, {self.difference or interval(self.days)}"
        return ", ".join(filter(None, (interval(self.days), self.difference)))


class Review(Session):
    def __init__(self, collection: Collection, scope: Scope, days_ahead: int = 0) -> None:
        super().__init__(collection)
        self.scope, self.days_ahead = scope, days_ahead
        self._undrawable: set[str] = set()
        self._expected = Schedule()  # the current card's, unless another instance has changed it
        self._plan()
        self.turn = self._next_turn()

    @property
    def counts(self) -> Counts:
        """These include the current card until it is answered."""
        return self._queue.counts

    @property
    def remaining(self) -> int:
        return self.counts.total

    def upcoming(self) -> list[Card]:
        return self.collection.catalogue.cards(self._queue.front())

    def later_cards(self) -> LaterCards:
        return later_cards(self.collection, self.scope)

    def section(self, turn: Turn) -> str:
        """The field of `counts` that the turn's card belongs to."""
        if turn.schedule.due is None:
            return "new"
        return "repeat" if turn.schedule.graded_on == self._day_of(turn) else "due"

    def outcomes(self, turn: Turn) -> dict[Grade, GradeOutcome]:
        today, scheduler = self.collection.today(), self.collection.log.scheduler
        before = turn.schedule
        early = scheduler.grows_slowly(before, before.is_early_on(today), self._is_for_exam(turn))
        after = {each: after_grade(before, each, today, 0, scheduler, early) for each in Grade}
        outcomes = {
            grade: GradeOutcome((schedule.due or today) - today, grade.repeats_today)
            for grade, schedule in after.items()
        }
        for grade, other in ((Grade.HARD, Grade.AGAIN), (Grade.EASY, Grade.GOOD)):
            if outcomes[grade] == outcomes[other]:
                change = after[grade].ease - before.ease
                difference = f"ease {'+' if change > 0 else '−'}" if change else "no change"
                outcomes[grade] = replace(outcomes[grade], difference=difference)
        return outcomes

    def bury(self) -> None:
        self._put_away("burying", Buried(on=True))

    def suspend(self) -> None:
        self._put_away("suspending", Suspended(on=True))

    def study_more(self, cards: int = MORE_CARDS) -> None:
        """Lets in some of the cards that today's limits hold back."""
        if extras := Queue(self.collection, self.scope).extension(cards):
            self.advance()
            events = self.collection.record([(NO_CARD, extra) for extra in extras])
            self._steps.append(Step("the extra cards", events, None))
            self.resume()

    def note_change(self, undo: Undo) -> None:
        """The current card has been deleted, moved or changed. `undo` takes that back."""
        self.advance()
        self._steps.append(Step("the change", (), self.turn, undo))
        self.resume()

    def study_ahead(self, days: int) -> None:
        """Lets in the cards that fall due within so many days."""
        self.days_ahead = days
        self.advance()
        self.resume()

    def resume(self) -> None:
        """Plans again after an edit, a new day or a change elsewhere. Keeps the card if it can."""
        self._undrawable.clear()
        self._plan()
        turn = self.turn
        if turn and turn.phase is Phase.ANSWERED:
            return
        entry = self.collection.catalogue.entry(turn.card.key) if turn else None
        if not (turn and entry and turn.card.key in self._queue):
            self.turn = self._next_turn()
        elif not _is_as_shown(entry, turn):
            self.turn = self._next_turn(preferred=turn.card.key)

    def _plan(self) -> None:
        self._queue = Queue(self.collection, self.scope, self.days_ahead)
        for key in self._undrawable:
            self._queue.drop(key)

    def _next_turn(self, preferred: str = "") -> Turn | None:
        if self._queue.is_outdated:
            self._plan()
        while key := preferred if preferred in self._queue else self._queue.head():
            entry = self.collection.catalogue.entry(key)
            if self._queue.is_outdated:  # or a grade given elsewhere just now would go unnoticed
                self._plan()
                continue
            if entry and key not in self._undrawable and (exercise := self._fresh(entry.card)):
                self._expected = entry.schedule
                return Turn(exercise, entry.schedule, self.collection.now())
            self._undrawable.add(key)
            self._queue.drop(key)
        return None

    def _fresh(self, card: Card) -> Exercise | None:
        """An exercise, and for a drill one whose numbers are not those of the last attempt."""
        exercise = self._exercise(card, self.collection.rng)
        if exercise and exercise.varies:
            history = self.collection.log.history(card.key)
            last = [action.values for _, action in history if isinstance(action, Answer)][-1:]
            for _ in range(_REDRAWS):
                if exercise and exercise.details(())["values"] in last:
                    exercise = self._exercise(card, self.collection.rng)
        return exercise

    def _turn_after_undo(self, step: Step) -> Turn | None:
        self._plan()
        return self._next_turn(preferred=step.turn.card.key if step.turn else "")

    def _save(self, turn: Turn, grade: Grade, replaced: Step | None) -> Step | None:
        collection, key = self.collection, turn.card.key
        # A repeat that is answered after the day has turned must not schedule the card again.
        day = self._day_of(turn) if self.section(turn) == "repeat" else None
        with collection.transaction():
            entry = collection.catalogue.entry(key)
            if not (entry and _same_standing(entry.schedule, self._expected)):
                self._notices.append(
                    "The last card was graded or changed elsewhere, so this grade was not saved."
                )
                self._plan()
                return None
            if replaced:
                collection.undo(replaced.events)
                day = replaced.events[0].day
            early = turn.schedule.is_early_on(day or collection.today())
            graded = Graded(grade, early, for_exam=self._is_for_exam(turn), **turn.details())
            events = collection.record([(key, graded)], day)
            after = collection.catalogue.schedule(key)
        self._expected = after
        self._queue.note_graded(key, after)
        if after.is_leech and not entry.schedule.is_leech:
            self._notices.append(self._leech_notice(turn, after))
        return Step(f"the grade {grade.label}", events, turn)

    def _leech_notice(self, turn: Turn, schedule: Schedule) -> str:
        """It names the card, since the next one may be showing by then."""
        deck = self.collection.library.deck(turn.card.deck)
        question = shortened(plain_line(turn.exercise.question, deck.macros if deck else {}), 40)
        return (
            f"“{question}” is a leech, forgotten {schedule.lapses} times. "
            "Reword or suspend it in the browser."
        )

    def _put_away(self, name: str, action: Action) -> None:
        if turn := self.turn:
            events = self.collection.record([(turn.card.key, action)])
            self._steps.append(Step(name, events, None if turn.grade else turn))
            self._plan()
            self.turn = self._next_turn()

    def _is_for_exam(self, turn: Turn) -> bool:
        return self._queue.has_exam(turn.card.deck)

    def _day_of(self, turn: Turn) -> Day:
        return self.collection.day_of(turn.started)


def _same_standing(one: Schedule, other: Schedule) -> bool:
    """Quiz answers count for statistics only, and so do not make a shown card stale."""
    return replace(one, right=other.right, wrong=other.wrong, revision=other.revision) == other


def _is_as_shown(entry: ScheduledCard, turn: Turn) -> bool:
    has_same_text = replace(entry.card, line=turn.card.line) == turn.card
    return has_same_text and _same_standing(entry.schedule, turn.schedule)
