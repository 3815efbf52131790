"""FSRS through the `fsrs` package, in whole study days and without fuzz."""

from datetime import UTC, datetime

import fsrs
from msgspec.structs import replace

from gvd_quiz.scheduling.day import Day
from gvd_quiz.scheduling.schedule import MAX_INTERVAL_DAYS, Grade, Schedule, Scheduler

MIDDLING_DIFFICULTY = 5.0


def fsrs_scheduler(desired_retention: float) -> Scheduler:
    engine = fsrs.Scheduler(
        desired_retention=desired_retention,
        learning_steps=(),  # same-day repeats are the queue's job, under either scheduler
        relearning_steps=(),
        maximum_interval=MAX_INTERVAL_DAYS,
        enable_fuzzing=False,
    )

    def review(schedule: Schedule, grade: Grade, day: Day) -> Schedule:
        now = _midnight(day)
        card, _ = engine.review_card(_fsrs_card(schedule, now), fsrs.Rating(grade), now)
        return replace(
            schedule,
            interval=(card.due - now).days,
            stability=card.stability,
            difficulty=card.difficulty,
        )

    return review


def _fsrs_card(schedule: Schedule, now: datetime) -> fsrs.Card:
    if schedule.due is None:
        return fsrs.Card(card_id=0, due=now)
    # A schedule imported without reviews has no memory state. Stability is by definition the
    # interval at 90% recall, so the interval stands in for it.
    return fsrs.Card(
        card_id=0,
        state=fsrs.State.Review,
        stability=schedule.stability or max(1, schedule.interval),
        difficulty=schedule.difficulty or MIDDLING_DIFFICULTY,
        due=now,
        last_review=_midnight(max(1, schedule.due - schedule.interval)),
    )


def _midnight(day: Day) -> datetime:
    return datetime.fromordinal(day).replace(tzinfo=UTC)
