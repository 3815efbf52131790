"""The event log. Each addition folds the cards that it touches again, in one transaction."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from itertools import starmap

from msgspec.structs import astuple

from gvd_quiz.scheduling.day import Day
from gvd_quiz.scheduling.events import NO_CARD, Action, Event, Moved, event_time
from gvd_quiz.scheduling.fold import Tallies, fold
from gvd_quiz.scheduling.history import History, histories
from gvd_quiz.scheduling.schedule import Schedule, Scheduler
from gvd_quiz.scheduling.schedulers import scheduler_named
from gvd_quiz.store.database import Database

SCHEDULE_COLUMNS = ", ".join(f'"{name}"' for name in Schedule.__struct_fields__)
_SCHEDULE_MARKS = ", ".join("?" * len(Schedule.__struct_fields__))
_SAVE_SCHEDULE = f"""
    INSERT INTO cards (key, {SCHEDULE_COLUMNS}) VALUES (?, {_SCHEDULE_MARKS})
    ON CONFLICT (key) DO UPDATE SET ({SCHEDULE_COLUMNS}) = ({_SCHEDULE_MARKS})"""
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
        with self._database.transaction():
            start = max(event_time(now), self._database.value("SELECT latest_time FROM log_state"))
            events = tuple(
                Event.of(action, id=_new_id(time), time=time, day=day, card=card)
                for time, (card, action) in enumerate(actions, start + 1)
            )
            self._append(events)
        return events

    def merge(self, events: Iterable[Event]) -> int:
        """Add those events whose ids the log lacks, and say how many that were."""
        with self._database.bulk_transaction():
            unseen = {event.id: event for event in events if not self.holds(event)}
            self._append(sorted(unseen.values()))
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

    def _append(self, events: Sequence[Event]) -> None:
        if not events:
            return
        arriving: dict[str, list[Event]] = {}
        for event in events:
            for card in _cards_named(event):
                arriving.setdefault(card, []).append(event)
        new_ids = {event.id for event in events}
        scheduler = self.scheduler
        before: Tallies = Counter()
        after: Tallies = Counter()
        for group in self._groups(arriving, arriving):
            old = [event for event in group if event.id not in new_ids]
            for card, history in histories(old).items():
                fold(card, history, scheduler, before)
            self._save_fold(group, scheduler, after)
        after.subtract(before)
        self._add_tallies(after)
        self._database.run_many(
            "INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?)", map(astuple, events)
        )
        self._database.run(
            "UPDATE log_state SET latest_time = max(latest_time, ?)", (events[-1].time,)
        )

    def _fold_everything(self) -> None:
        scheduler = self.scheduler
        tallies: Tallies = Counter()
        for group in self._groups(self._database.column("SELECT DISTINCT card FROM events"), {}):
            self._save_fold(group, scheduler, tallies)
        self._database.run("DELETE FROM tallies")
        self._add_tallies(tallies)

    def _groups(
        self, cards: Iterable[str], arriving: dict[str, list[Event]]
    ) -> Iterator[set[Event]]:
        done: set[str] = set()
        for card in cards:
            if card not in done:
                related, events = self._related(card, arriving)
                done |= related
                yield events

    def _related(self, card: str, arriving: dict[str, list[Event]]) -> tuple[set[str], set[Event]]:
        """The keys that moves join to this one, and all their events, stored or arriving."""
        cards, waiting = {card}, [card]
        events: set[Event] = set()
        while waiting:
            key = waiting.pop()
            stored = starmap(Event, self._database.rows(_TOUCHING, {"card": key}))
            for event in (*stored, *arriving.get(key, ())):
                events.add(event)
                if event.kind == "move":
                    waiting.extend(_cards_named(event) - cards)
                    cards.update(waiting)
        return cards, events

    def _save_fold(self, events: Iterable[Event], scheduler: Scheduler, tallies: Tallies) -> None:
        for card, history in histories(events).items():
            values = astuple(fold(card, history, scheduler, tallies))
            if card != NO_CARD:
                self._database.run(_SAVE_SCHEDULE, (card, *values, *values))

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
