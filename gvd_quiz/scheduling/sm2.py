"""SM-2, after Wozniak (1990). docs/scheduling.md lists the choices that his text leaves open."""

from msgspec.structs import replace

from gvd_quiz.scheduling.day import Day
from gvd_quiz.scheduling.schedule import MAX_INTERVAL_DAYS, Grade, Schedule

MIN_EASE = 130
FIRST_INTERVALS = (1, 6)
# 0.1 − (5 − q)(0.08 + 0.02(5 − q)) for the qualities 3, 4 and 5, in hundredths.
EASE_CHANGE = {Grade.HARD: -14, Grade.GOOD: 0, Grade.EASY: 10}


def sm2(schedule: Schedule, grade: Grade, _day: Day) -> Schedule:
    if grade is Grade.AGAIN:
        return replace(schedule, interval=1)
    ease = max(MIN_EASE, schedule.ease + EASE_CHANGE[grade])
    if schedule.repetitions < len(FIRST_INTERVALS):
        interval = FIRST_INTERVALS[schedule.repetitions]
    else:
        interval = -(-schedule.interval * ease // 100)  # rounds up, without floats
    return replace(schedule, ease=ease, interval=max(1, min(interval, MAX_INTERVAL_DAYS)))
