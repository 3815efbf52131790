"""Another tool's reviews and schedules, as events of our log."""

from collections.abc import Iterable, Iterator
from datetime import datetime

import msgspec

from gvd_quiz.cards import Card
from gvd_quiz.exchange.imported import ImportedHistory, Note, short_hash
from gvd_quiz.scheduling.day import study_day
from gvd_quiz.scheduling.events import Action, Event, Moved, Quizzed, event_time, utc_moment
from gvd_quiz.store.log import Log

_PREFIX = "import-"
_EARLIEST = 2 * 86_400 * 10**6  # Windows has no local time for the first day of 1970


def histories_to_bring(cards: Iterable[tuple[Card, Note]], log: Log) -> dict[str, ImportedHistory]:
    """By card key. Once a card has been studied here, its schedule is ours."""
    histories = ((card.key, note.histories.get(card.sibling)) for card, note in cards)
    return {key: past for key, past in histories if past and not _was_studied_here(key, log)}


def events_of(
    histories: dict[str, ImportedHistory], now: datetime, day_starts_at: int
) -> Iterator[Event]:
    """Their ids come from the source, so any later export gives the same ones again.

    A review counts once, whichever deck it came in with. A schedule's id names the card's key too,
    so that a merge still brings it where another machine gave the deck another id.
    """
    latest = event_time(now)
    for key, past in histories.items():
        source = _PREFIX + short_hash(past.source, 16)
        steps: list[tuple[int, Action, str]] = [
            (time, graded, f"{time:x}") for time, graded in past.reviews
        ]
        fingerprint = msgspec.json.encode((key, past.time, past.state)).decode()
        steps.append((past.time, past.state, "s" + short_hash(fingerprint)))
        for position, (time, action, name) in enumerate(steps):
            # An event from a clock that ran fast would come after the learner's next grades.
            time = min(max(time, _EARLIEST), latest - len(steps) + position)
            day = study_day(utc_moment(time).astimezone(), day_starts_at)
            yield Event.of(action, id=f"{source}-{name}", time=time, day=day, card=key)


def _was_studied_here(key: str, log: Log) -> bool:
    return any(
        action and not event.id.startswith(_PREFIX) and not isinstance(action, Moved | Quizzed)
        for event, action in log.history(key)
        if event.kind != "undo"
    )
