"""Draws the README's screenshots from the real app: `python docs/screenshots.py`."""

import asyncio
import random
import tempfile
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path

from gvd_quiz.library.authoring import create_deck
from gvd_quiz.paths import Paths
from gvd_quiz.scheduling.schedule import Grade
from gvd_quiz.store.scope import Scope
from gvd_quiz.study.collection import Collection
from gvd_quiz.study.quiz import Quiz
from gvd_quiz.study.review import Review
from gvd_quiz.study.session import Session
from gvd_quiz.tui.app import GvdApp

IMAGES = Path(__file__).parent / "images"


class Clock:
    moment = datetime(2026, 3, 2, 10, tzinfo=UTC)

    def __call__(self) -> datetime:
        return self.moment


def study(collection: Collection, clock: Clock, most: int) -> None:
    """A simulated learner, who passes five cards in six."""
    review = Review(collection, Scope())
    while (turn := review.turn) and len(review.answered) < most:
        clock.moment += timedelta(seconds=collection.rng.randint(5, 25))
        review.reveal()
        while turn.prompt:
            review.give_up()
        review.grade(Grade.GOOD if collection.rng.random() < 5 / 6 else Grade.AGAIN)


async def shoot(
    name: str,
    collection: Collection,
    size: tuple[int, int],
    keys: Sequence[str] = (),
    session: Session | None = None,
) -> None:
    app = GvdApp(collection, session)
    async with app.run_test(size=size) as pilot:
        await pilot.press(*keys)
        await pilot.pause()
        picture = app.export_screenshot().replace("<svg ", '<svg xml:space="preserve" ', 1)
    (IMAGES / f"{name}.svg").write_text(picture, encoding="utf-8")


def main(home: Path) -> None:
    clock = Clock()
    with Collection(Paths.inside(home), clock, random.Random(1)) as collection:
        collection.library.refresh()
        create_deck(collection.library, "My first deck")
        for _ in range(2):
            study(collection, clock, most=200)
            clock.moment += timedelta(days=1)
        study(collection, clock, most=14)
        asyncio.run(shoot("home", collection, (90, 20)))

        drill = Quiz(collection, collection.catalogue.cards(["gvd:unequal-variances"]), "", seed=93)
        answers = ("+-sqrt(4 ln 2)", "|x| < 1.36", "-1.36 < x < 1.36")
        keys = [key for answer in answers for key in (*answer, "enter")]
        asyncio.run(shoot("drill", collection, (104, 56), keys, drill))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
