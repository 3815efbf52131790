"""Taking times."""

from collections.abc import Callable
from statistics import median
from time import perf_counter

GRADES_IN_A_ROW = 190  # within the daily limit of either program
SITTING_CARDS = 40


def seconds(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return perf_counter() - start


def median_seconds(work: Callable[[], object], times: int) -> float:
    return median(seconds(work) for _ in range(times))
