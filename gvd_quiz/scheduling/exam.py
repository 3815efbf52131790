"""Planning towards an exam: how fast to take new cards, and which reviews help most."""

from collections.abc import Sequence
from functools import cache
from math import ceil

from gvd_quiz.scheduling.day import Day
from gvd_quiz.scheduling.decisions import Plan
from gvd_quiz.scheduling.memory import Memory, MemoryModel

LEARNING_SHARE = 0.6  # of the days; the rest are for reviews alone
_LEAST_BUDGET, _DAYS_FOR_A_ROUND = 20, 5


def new_cards_a_day(plan: Plan, unseen: int, today: Day) -> int:
    """`unseen` were new when the day began. Those left after the deadline get a new one."""
    assert plan.exam
    if plan.new is not None:
        return plan.new
    days = plan.exam_set_on + int(LEARNING_SHARE * (plan.exam - plan.exam_set_on)) - today
    return ceil(unseen / max(1, days if days > 0 else int(LEARNING_SHARE * (plan.exam - today))))


def reviews_a_day(plan: Plan, cards: int, usual_limit: int) -> int:
    if plan.reviews is not None:
        return plan.reviews
    return min(usual_limit, max(_LEAST_BUDGET, cards // _DAYS_FOR_A_ROUND))


def by_gain(
    model: MemoryModel, cards: Sequence[tuple[Memory, Day]], today: Day, exam: Day
) -> list[int]:
    """The positions of the cards, the one whose review most raises recall at the exam first.

    Each is given as its memory and the day of its last review.
    """

    @cache
    def gain(card: tuple[Memory, Day]) -> float:
        return model.gain(card[0], today - card[1], exam - today)

    gains = list(map(gain, cards))
    return sorted(range(len(cards)), key=gains.__getitem__, reverse=True)
