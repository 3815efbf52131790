"""What has happened to a card, in words."""

from msgspec import Struct

from gvd_quiz.scheduling.day import Day
from gvd_quiz.scheduling.events import (
    IMPORTED_PREFIX,
    Action,
    Answer,
    Buried,
    Graded,
    Imported,
    Moved,
    Quizzed,
    Rescheduled,
    Reset,
    Suspended,
)
from gvd_quiz.scheduling.fold import apply
from gvd_quiz.scheduling.schedule import Schedule
from gvd_quiz.study.collection import Collection


class HistoryLine(Struct, frozen=True):
    day: Day
    what: str  # plain text
    interval: int | None  # days, where this changed the schedule
    mistakes: tuple[str, ...]


def card_history(collection: Collection, key: str) -> list[HistoryLine]:
    """Oldest first, without what was undone."""
    lines = []
    schedule, scheduler = Schedule(), collection.log.scheduler
    for event, action in collection.log.history(key):
        before, schedule = schedule, apply(schedule, event, action, scheduler)
        is_repeat = isinstance(action, Graded) and event.day <= before.graded_on
        if what := _described(action):
            schedules = isinstance(action, Graded | Imported) and not is_repeat
            days = schedule.interval if schedules and schedule.due else None
            if isinstance(action, Graded) and event.id.startswith(IMPORTED_PREFIX):
                days = action.interval or None  # ours would be one that the card never had
            lines.append(
                HistoryLine(
                    event.day,
                    f"{what} (repeat)" if is_repeat else what,
                    days,
                    action.mistakes if isinstance(action, Answer) else (),
                )
            )
    return lines


def _described(action: Action | None) -> str:
    match action:
        case Graded():
            return action.grade.label + " (early)" * action.early
        case Rescheduled():
            return f"Made due on {action.due}"
        case Quizzed():
            return "Right in a quiz" if action.correct else "Wrong in a quiz"
        case Suspended():
            return "Suspended" if action.on else "Unsuspended"
        case Buried():
            return "Buried" if action.on else "Unburied"
        case Reset():
            return "Reset"
        case Moved():
            return "Edited or moved"
        case Imported():
            return "Imported"
    return ""
