"""A review in the app, by a quick learner."""

from statistics import quantiles

from msgspec import Struct

from benchmarks.terminal import Terminal
from benchmarks.timing import REVIEWED_CARDS

QUESTION = (r"case\d", "Show answer")  # the card's text, and the button below it
ANSWER = (r"reply\d", "Easy")
_PAUSE_SECONDS = 0.15


class ReviewTimes(Struct, frozen=True):
    """Seconds from a key to the paint that it causes."""

    next_card_p95: float
    answer_p95: float
    slowest_key: float
    peak_mebibytes: float


def review_quickly(terminal: Terminal) -> ReviewTimes:
    terminal.wait_for(*QUESTION)
    answers, next_cards = [], []
    for _ in range(REVIEWED_CARDS):
        for key, painted, times in (" ", ANSWER, answers), ("3", QUESTION, next_cards):
            terminal.pause(_PAUSE_SECONDS)
            terminal.press(key)
            times.append(terminal.wait_for(*painted))
    slowest = max(answers + next_cards)
    return ReviewTimes(_p95(next_cards), _p95(answers), slowest, terminal.peak_mebibytes())


def _p95(times: list[float]) -> float:
    return quantiles(times, n=20, method="inclusive")[-1]
