"""What a review shows today, and in which order: the lanes, cut to the daily limits."""

from collections import deque
from itertools import islice

from msgspec import Struct

from gvd_quiz.scheduling.day import Day
from gvd_quiz.scheduling.events import Extended, event_time
from gvd_quiz.scheduling.fold import Measure
from gvd_quiz.scheduling.schedule import Schedule
from gvd_quiz.search import Scope
from gvd_quiz.store.queue_queries import QueueSection
from gvd_quiz.study.collection import Collection

REPEAT_AFTER_MINUTES = 10


class Counts(Struct, frozen=True):
    new: int = 0
    due: int = 0
    repeat: int = 0

    @property
    def total(self) -> int:
        return self.new + self.due + self.repeat


class LaterCards(Struct, frozen=True):
    """What lies beyond today's cards."""

    held_new: int  # kept back by the daily limits
    held_due: int
    next_day: Day | None  # the first day after today that has cards

    @property
    def held(self) -> int:
        return self.held_new + self.held_due


class Queue:
    """Today's cards in a scope. Plan again after anything but a grade changes the collection."""

    def __init__(self, collection: Collection, scope: Scope) -> None:
        self._collection = collection
        self._planned_for = collection.outside_state()
        self._queries = collection.queue_queries(scope)
        done, allowed = _quota(collection)
        self._new = deque(self._queries.keys(QueueSection.NEW, allowed.new))
        self._due = deque(self._queries.keys(QueueSection.DUE, allowed.due))
        self._repeat = self._queries.keys(QueueSection.REPEAT)
        self._new_today, self._due_today = done.new + len(self._new), done.due + len(self._due)

    @property
    def counts(self) -> Counts:
        return Counts(len(self._new), len(self._due), len(self._repeat))

    @property
    def is_outdated(self) -> bool:
        return self._collection.outside_state() != self._planned_for

    def __contains__(self, key: str) -> bool:
        return key in self._due or key in self._new or key in self._repeat

    def head(self) -> str | None:
        if self._repeat and (self._first_repeat_is_ripe() or not (self._new or self._due)):
            return self._repeat[0]
        # Whichever lane has more of its day left goes next, which spreads the new cards evenly.
        new_left = len(self._new) / (self._new_today + 1)
        section = self._new if new_left > len(self._due) / (self._due_today + 1) else self._due
        return section[0] if section else None

    def front(self) -> list[str]:
        """The first few cards of each lane."""
        return [
            key for section in (self._new, self._due, self._repeat) for key in islice(section, 3)
        ]

    def note_graded(self, key: str, schedule: Schedule) -> None:
        self.drop(key)
        if schedule.repeat_since:
            self._repeat = self._queries.keys(QueueSection.REPEAT)

    def drop(self, key: str) -> None:
        self._repeat = [other for other in self._repeat if other != key]
        for section in (self._new, self._due):
            if key in section:
                section.remove(key)
                return

    def _first_repeat_is_ripe(self) -> bool:
        schedule = self._collection.catalogue.schedule(self._repeat[0])
        waited = event_time(self._collection.now()) - schedule.repeat_since
        return waited >= REPEAT_AFTER_MINUTES * 60 * 10**6


def counts_by_deck(collection: Collection) -> dict[str, Counts]:
    """What a review of each deck alone would show. The limits are shared, so these need not sum."""
    queries = collection.queue_queries(Scope())
    new, due, repeat = (
        queries.count_by_deck(section)
        for section in (QueueSection.NEW, QueueSection.DUE, QueueSection.REPEAT)
    )
    _, allowed = _quota(collection)
    return {
        deck.id: Counts(
            min(new.get(deck.id, 0), allowed.new),
            min(due.get(deck.id, 0), allowed.due),
            repeat.get(deck.id, 0),
        )
        for deck in collection.library.decks()
    }


def later_cards(collection: Collection, scope: Scope) -> LaterCards:
    queries = collection.queue_queries(scope)
    _, allowed = _quota(collection)
    return LaterCards(
        held_new=max(0, queries.count(QueueSection.NEW) - allowed.new),
        held_due=max(0, queries.count(QueueSection.DUE) - allowed.due),
        next_day=queries.next_day(collection.settings.new_per_day > 0),
    )


def extension(collection: Collection, scope: Scope, cards: int) -> Extended:
    """The extra quota that lets in up to this many held-back cards, the due ones first."""
    held = later_cards(collection, scope)
    due = min(cards, held.held_due)
    new = min(cards - due, held.held_new)
    # A lowered limit or a merge can leave the day overdrawn.
    _, left = _balance(collection)
    overdrawn_new, overdrawn_due = max(0, -left.new), max(0, -left.due)
    return Extended(new + overdrawn_new if new else 0, due + overdrawn_due if due else 0)


def _quota(collection: Collection) -> tuple[Counts, Counts]:
    """How many cards of all decks were studied today, and how many more may be."""
    done, left = _balance(collection)
    return done, Counts(max(0, left.new), max(0, left.due))


def _balance(collection: Collection) -> tuple[Counts, Counts]:
    tally, settings = collection.totals.on_day(collection.today()), collection.settings
    done = Counts(tally[Measure.LEARNED], tally[Measure.RECALLED] + tally[Measure.FORGOT])
    return done, Counts(
        settings.new_per_day + tally[Measure.EXTRA_NEW] - done.new,
        settings.reviews_per_day + tally[Measure.EXTRA_REVIEWS] - done.due,
    )
