"""The exam planner beside SM-2 with new cards paced by hand, for learners whose memory is not FSRS.

python -m benchmarks.exam_plan
"""

import math
import random
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from gvd_quiz.paths import Paths
from gvd_quiz.scheduling.events import Graded, Planned
from gvd_quiz.scheduling.schedule import Grade
from gvd_quiz.search import Scope
from gvd_quiz.study.collection import Collection
from gvd_quiz.study.planning import change_plan
from gvd_quiz.study.queue import Queue
from gvd_quiz.study.review import Review

CARDS, DAYS, SEEDS = 300, 21, 5
START = datetime(2026, 3, 2, 10, tzinfo=UTC)


class HalfLife:
    """Settles and Meeder (2016): the half-life grows with right answers and shrinks with wrong."""

    def __init__(self, hardness: float) -> None:
        self.hardness, self.right, self.wrong, self.last = hardness, 0, 0, 0

    def recall(self, day: int) -> float:
        power = 2.2 * math.sqrt(1 + self.right) - 0.7 * math.sqrt(1 + self.wrong) - self.hardness
        return 2 ** (-(day - self.last) / 2 ** (power + 0.5))

    def see(self, day: int, is_right: bool) -> None:
        self.right, self.wrong, self.last = self.right + is_right, self.wrong + (not is_right), day


class ActR:
    """Pavlik and Anderson (2005): each sight leaves a trace, which fades faster if it was easy."""

    def __init__(self, hardness: float) -> None:
        self.hardness, self.traces = hardness, list[tuple[int, float]]()

    def strength(self, day: int) -> float:
        return sum((day - seen + 0.01) ** -decay for seen, decay in self.traces)

    def recall(self, day: int) -> float:
        return 1 / (
            1 + math.exp((-0.5 + 0.25 * self.hardness - math.log(self.strength(day))) / 0.255)
        )

    def see(self, day: int, _is_right: bool) -> None:
        self.traces.append((day, 0.177 + 0.217 * self.strength(day)))


class Clock:
    now = START

    def __call__(self) -> datetime:
        return self.now


@contextmanager
def fresh(cards: int) -> Iterator[tuple[Collection, Clock]]:
    with (
        TemporaryDirectory() as folder,
        Collection(Paths.inside(Path(folder)), clock := Clock()) as collection,
    ):
        collection.change_setting("bundled_deck", "hidden")
        collection.library.folder.mkdir()
        (collection.library.folder / "exam.md").write_text(
            "".join(f"Q{n} ::: A\n" for n in range(cards))
        )
        collection.library.refresh()
        yield collection, clock


def term(model: type[HalfLife | ActR], plan: Planned, seed: int) -> tuple[float, int]:
    """The share forgotten on exam day, and the answers given. Only a day's first sight teaches."""
    rng, memories, answers = random.Random(seed), dict[str, HalfLife | ActR](), 0
    with fresh(CARDS) as (collection, clock), collection.transaction():
        change_plan(collection, plan)
        for day in range(DAYS):
            clock.now = START + timedelta(days=day)
            review = Review(collection, Scope())
            while turn := review.turn:
                key, is_right = turn.card.key, True
                if review.section(turn) != "repeat":
                    is_right = rng.random() < (
                        memories[key].recall(day) if key in memories else 0.6
                    )
                    hardness = random.Random(f"{seed} {key}").gauss(0, 0.8)
                    memories.setdefault(key, model(hardness)).see(day, is_right)
                review.reveal()
                review.grade(Grade.GOOD if is_right else Grade.AGAIN)
                answers += 1
    return 1 - sum(memory.recall(DAYS) for memory in memories.values()) / CARDS, answers


def mean_term(model: type[HalfLife | ActR], plan: Planned) -> tuple[float, float]:
    forgotten, answers = zip(*(term(model, plan, seed) for seed in range(SEEDS)), strict=True)
    return fmean(forgotten), fmean(answers)


def compare(model: type[HalfLife | ActR]) -> None:
    """The planner gets the largest budget that keeps it within 1.03 times the answers."""
    by_hand = mean_term(model, Planned("exam", new=25, reviews=1000))
    low, high, exam = 10, 80, START.date() + timedelta(days=DAYS)
    while high - low > 1:
        budget = (low + high) // 2
        fits = mean_term(model, Planned("exam", reviews=budget, exam=exam))[1] <= 1.03 * by_hand[1]
        low, high = (budget, high) if fits else (low, budget)
    planned = mean_term(model, Planned("exam", reviews=low, exam=exam))
    print(
        f"{model.__name__:9} budget {low}: forgot {planned[0]:.3f} against {by_hand[0]:.3f}, "
        f"ratio {planned[0] / by_hand[0]:.2f}; answers ratio {planned[1] / by_hand[1]:.2f}"
    )


def planning_time() -> None:
    rng = random.Random(0)
    with fresh(10_000) as (collection, clock):
        keys = [key for key, _ in collection.catalogue.kinds_by_key(Scope())]
        for day in range(30):
            clock.now = START + timedelta(days=day)
            collection.record(
                [(key, Graded(rng.choice(list(Grade)))) for key in rng.sample(keys, 2000)]
            )
        clock.now += timedelta(days=1)
        times = []
        for exam in (None, clock.now.date() + timedelta(days=DAYS)):
            change_plan(collection, Planned("exam", exam=exam))
            start = time.perf_counter()
            Queue(collection, Scope())
            times.append(1000 * (time.perf_counter() - start))
    print(f"A queue of 10,000 cards: {times[1]:.0f} ms with a plan, {times[0]:.0f} ms without")


if __name__ == "__main__":
    compare(HalfLife)
    compare(ActR)
    planning_time()
