"""Taking times."""

from collections.abc import Callable
from statistics import mean
from time import perf_counter

SITTING_CARDS = 40


def seconds(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return perf_counter() - start


def mean_seconds(work: Callable[[], object], times: int) -> float:
    """Not the median, which would leave out a cold cache or a checkpoint."""
    return mean(seconds(work) for _ in range(times))
