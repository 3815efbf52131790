"""The event log. Each addition is folded into the cards that it touches, in one transaction."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from itertools import starmap

from msgspec.structs import astuple

from gvd_quiz.scheduling.day import Day
from gvd_quiz.scheduling.events import Action, Event, Moved, Undone, event_time
from gvd_quiz.scheduling.fold import Tallies, fold
from gvd_quiz.scheduling.history import History, histories
from gvd_quiz.scheduling.schedule import Scheduler
from gvd_quiz.scheduling.schedulers import scheduler_named
from gvd_quiz.store.database import Database
from gvd_quiz.store.rows import save_schedule, stored_schedule

_ADD_EVENT = "INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?)"
_ADD_TALLY = """
    INSERT INTO tallies VALUES (?, ?, ?, ?)
    ON CONFLICT DO UPDATE SET amount = amount + excluded.amount"""
_TOUCHING = """
    SELECT * FROM events WHERE card = :card
    UNION ALL
    SELECT * FROM events
    WHERE kind = 'move' AND version = 1 AND json_extract(data, '$.source') = :card"""


class Log:
    def __init__(self, database: Database) -> None:
        self._database = database

    @property
    def scheduler(self) -> Scheduler:
        return scheduler_named(self._scheduler_name())

    def record(
        self, actions: Sequence[tuple[str, Action]], now: datetime, day: Day
    ) -> tuple[Event, ...]:
        """Log what the learner just did, as pairs of card key and action."""
        database = self._database
        with database.bulk_transaction() if len(actions) > 1 else database.transaction():
            start = max(event_time(now), database.value("SELECT latest_time FROM log_state"))
            events = tuple(
                Event.of(action, id=_new_id(time), time=time, day=day, card=card)
                for time, (card, action) in enumerate(actions, start + 1)
            )
            # These two reach into the past. All else goes on from the schedule as it stands.
            if any(isinstance(action, Moved | Undone) for _, action in actions):
                self._store(events, self._fold_again(events))
            else:
                self._store(events, self._fold_onwards(events))
        return events

    def merge(self, events: Iterable[Event]) -> int:
        """Add those events whose ids the log lacks, and say how many that were."""
        with self._database.bulk_transaction():
            unseen = {event.id: event for event in events if not self.holds(event)}
            arriving = sorted(unseen.values())
            self._store(arriving, self._fold_again(arriving))
        return len(unseen)

    def holds(self, event: Event) -> bool:
        return bool(self._database.rows("SELECT 1 FROM events WHERE id = ?", (event.id,)))

    def use_scheduler(self, name: str) -> None:
        if name != self._scheduler_name():
            with self._database.bulk_transaction():
                self._database.run("UPDATE log_state SET scheduler = ?", (name,))
                self._fold_everything()

    def events(self) -> Iterator[Event]:
        return starmap(Event, self._database.stream("SELECT * FROM events ORDER BY time, id"))

    def history(self, card: str) -> History:
        _, events = self._related(card, {})
        return histories(events).get(card, [])

    def _scheduler_name(self) -> str:
        return str(self._database.value("SELECT scheduler FROM log_state"))

    def _store(self, events: Sequence[Event], change: Tallies) -> None:
        if events:
            self._add_tallies(change)
            self._database.run_many(_ADD_EVENT, map(astuple, events))
            self._database.run(
                "UPDATE log_state SET latest_time = max(latest_time, ?)", (events[-1].time,)
            )

    def _fold_onwards(self, events: Sequence[Event]) -> Tallies:
        """For events that are later than all in the log. Returns the change to the tallies."""
        scheduler = self.scheduler
        change: Tallies = Counter()
        for card, history in histories(events).items():
            start = stored_schedule(self._database, card)
            save_schedule(self._database, card, fold(card, history, scheduler, change, start))
        return change

    def _fold_again(self, events: Sequence[Event]) -> Tallies:
        """For any events that the log lacks. Returns the change to the tallies."""
        arriving: dict[str, list[Event]] = {}
        for event in events:
            for card in _cards_named(event):
                arriving.setdefault(card, []).append(event)
        scheduler = self.scheduler
        before: Tallies = Counter()
        after: Tallies = Counter()
        for related, stored in self._groups(arriving, arriving):
            for card, history in histories(stored).items():
                fold(card, history, scheduler, before)
            added = (event for card in related for event in arriving.get(card, ()))
            self._save_fold(stored.union(added), scheduler, after)
        after.subtract(before)
        return after

    def _fold_everything(self) -> None:
        scheduler = self.scheduler
        tallies: Tallies = Counter()
        cards = self._database.column("SELECT DISTINCT card FROM events")
        for _, stored in self._groups(cards, {}):
            self._save_fold(stored, scheduler, tallies)
        self._database.run("DELETE FROM tallies")
        self._add_tallies(tallies)

    def _groups(
        self, cards: Iterable[str], arriving: dict[str, list[Event]]
    ) -> Iterator[tuple[set[str], set[Event]]]:
        done: set[str] = set()
        for card in cards:
            if card not in done:
                related, events = self._related(card, arriving)
                done |= related
                yield related, events

    def _related(self, card: str, arriving: dict[str, list[Event]]) -> tuple[set[str], set[Event]]:
        """The keys that moves, stored or arriving, join to this one, and their stored events."""
        cards, waiting = {card}, [card]
        events: set[Event] = set()
        while waiting:
            key = waiting.pop()
            stored = list(starmap(Event, self._database.rows(_TOUCHING, {"card": key})))
            events.update(stored)
            for event in (*stored, *arriving.get(key, ())):
                if event.kind == "move":
                    waiting.extend(_cards_named(event) - cards)
                    cards.update(waiting)
        return cards, events

    def _save_fold(self, events: Iterable[Event], scheduler: Scheduler, tallies: Tallies) -> None:
        for card, history in histories(events).items():
            save_schedule(self._database, card, fold(card, history, scheduler, tallies))

    def _add_tallies(self, change: Tallies) -> None:
        self._database.run_many(
            _ADD_TALLY, [(*key, amount) for key, amount in change.items() if amount]
        )


def _cards_named(event: Event) -> set[str]:
    action = event.action() if event.kind == "move" else None
    return {event.card, action.source} if isinstance(action, Moved) else {event.card}


def _new_id(time: int) -> str:
    # The time comes first so that new ids fall on the last page of their index.
    return f"{time // 1000:011x}{os.urandom(8).hex()}"
