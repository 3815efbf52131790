from datetime import UTC, date, datetime, timedelta

import fsrs
import pytest

from gvd_quiz.scheduling.fold import after_grade
from gvd_quiz.scheduling.schedule import Grade, Schedule
from gvd_quiz.scheduling.schedulers import scheduler_named

AGAIN, HARD, GOOD, EASY = Grade
START = date(2026, 3, 2).toordinal()
sm2 = scheduler_named("sm2")


def on_time(grades, scheduler=sm2):
    """The state after each grade, each given on the day that the card is due."""
    schedule, states = Schedule(), []
    for grade in grades:
        schedule = after_grade(schedule, grade, schedule.due or START, 1, scheduler)
        states.append(schedule)
    return states


@pytest.mark.parametrize(
    ("grades", "intervals", "ease"),
    [
        ([GOOD] * 6, [1, 6, 15, 38, 95, 238], 250),
        ([EASY] * 6, [1, 6, 17, 50, 150, 465], 310),
        ([HARD] * 6, [1, 6, 13, 26, 47, 79], 166),
        ([GOOD, EASY, GOOD, AGAIN, GOOD, GOOD, GOOD], [1, 6, 16, 1, 1, 6, 16], 260),
    ],
)
def test_sm2_sequences(grades, intervals, ease):
    states = on_time(grades)
    assert [state.interval for state in states] == intervals
    assert states[-1].ease == ease


def test_ease_and_interval_are_bounded():
    assert on_time([HARD] * 12)[-1].ease == 130
    assert on_time([EASY] * 14)[-1].interval == 36_500


def test_a_late_review_counts_from_its_own_day():
    late = after_grade(on_time([GOOD, GOOD])[-1], GOOD, START + 100, 1, sm2)
    assert (late.interval, late.due) == (15, START + 115)


def test_failing_a_new_card_is_no_lapse():
    assert [state.lapses for state in on_time([AGAIN, GOOD, AGAIN])] == [0, 0, 1]


def test_only_the_first_grade_of_a_day_schedules():
    first = after_grade(Schedule(), HARD, START, 1, sm2)
    second = after_grade(first, EASY, START, 2, sm2)
    assert (second.due, second.ease, second.repetitions) == (START + 1, 236, 1)
    assert (first.repeat_since, second.repeat_since) == (1, 0)


@pytest.mark.parametrize("retention", [0.8, 0.9])
def test_fsrs_agrees_with_its_package(retention):
    grades = [GOOD, GOOD, HARD, AGAIN, GOOD, EASY]
    peer = fsrs.Scheduler(
        desired_retention=retention, learning_steps=(), relearning_steps=(), enable_fuzzing=False
    )
    card, now, expected = fsrs.Card(), datetime(2026, 3, 2, tzinfo=UTC), []
    for grade in grades:
        card, _ = peer.review_card(card, fsrs.Rating(grade), now)
        expected.append((card.due - now) // timedelta(days=1))
        now = card.due
    assert [s.interval for s in on_time(grades, scheduler_named(f"fsrs:{retention}"))] == expected
