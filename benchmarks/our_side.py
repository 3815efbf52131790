"""gvd-quiz, with its default settings and one linked deck."""

import json
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from benchmarks.corpus import RARE_WORD, ImportedHistory
from benchmarks.sitting import QUESTION, Sitting, sit
from benchmarks.timing import mean_seconds, second_run, seconds
from benchmarks.workshop import Workshop
from gvd_quiz.paths import Paths
from gvd_quiz.scheduling.events import FIRST_DATE, Event, Graded
from gvd_quiz.scheduling.schedule import Grade
from gvd_quiz.search import Scope, Search
from gvd_quiz.study.card_actions import act
from gvd_quiz.study.collection import Collection
from gvd_quiz.study.review import Review
from gvd_quiz.study.statistics import statistics


class OurSide:
    def __init__(self, workshop: Workshop, deck: Path, folder: Path) -> None:
        self._workshop, self._deck, self._folder = workshop, deck, folder

    def build(self, pasts: Sequence[ImportedHistory]) -> None:
        with _opened(link(self._folder, self._deck)) as collection:
            collection.library.refresh()
            collection.log.merge(_reviews(_keys(collection), pasts))
            collection.back_up()

    def first_load(self, deck: Path | None = None) -> float:
        link(self._workshop.scratch(), deck or self._deck)
        return self._workshop.command_seconds("due")

    def import_table(self, table: Path) -> float:
        link(self._workshop.scratch())
        return self._workshop.command_seconds("import", table)

    def start(self, backs_up: bool = False) -> float:
        self._copy(backs_up)
        return second_run(lambda: self._workshop.gvd_quiz("review"), *QUESTION)

    def sitting(self, backs_up: bool = False) -> Sitting:
        self._copy(backs_up)
        with self._workshop.gvd_quiz("review") as terminal:
            return sit(terminal)

    def due(self) -> float:
        self._copy()
        self._workshop.command_seconds("due")
        return self._workshop.command_seconds("due")

    @contextmanager
    def grader(self) -> Iterator[Callable[[], object]]:
        with _opened(self._copy()) as collection:
            review = Review(collection, Scope())
            yield lambda: (review.reveal(), review.grade(Grade.GOOD))

    def search(self, texts: Sequence[str]) -> float:
        with _opened(self._folder) as collection:
            find, today = collection.catalogue.find, collection.today()
            total = mean_seconds(lambda: [find(Search(text=text), today) for text in texts], 3)
            return total / len(texts)

    def statistics(self) -> float:
        with _opened(self._folder) as collection:
            return mean_seconds(lambda: statistics(collection), 3)

    def start_after_edit(self) -> tuple[float, float]:
        """Seconds and peak MiB, after a typo in one question, which its history must follow."""
        self._copy()
        text = self._deck.read_text(encoding="utf-8")
        self._deck.write_text(text.replace("case7, what", "case7, waht"), encoding="utf-8")
        try:
            with self._workshop.gvd_quiz("review") as terminal:
                return terminal.wait_for(*QUESTION), terminal.peak_mebibytes()
        finally:
            self._deck.write_text(text, encoding="utf-8")
            self.refresh()

    def refresh(self) -> None:
        with _opened(self._folder) as collection:
            collection.library.refresh()

    def suspend_all(self) -> float:
        with _opened(self._copy()) as collection:
            keys = _keys(collection)
            return seconds(lambda: act(collection, "suspend", keys))

    def merge_all(self) -> float:
        with _opened(self._folder) as collection:
            events = list(collection.log.events())
        with _opened(self._workshop.scratch()) as collection:
            return seconds(lambda: collection.log.merge(events))

    def census(self) -> tuple[int, int, int]:
        with _opened(self._folder) as collection:
            find, today = collection.catalogue.find, collection.today()
            return (
                sum(day.answers for day in statistics(collection).days),
                len(find(Search(state="due"), today)),
                len(find(Search(text=RARE_WORD), today)),
            )

    def _copy(self, backs_up: bool = False) -> Path:
        home = self._workshop.scratch(self._folder)
        if backs_up:
            shutil.rmtree(Paths.inside(home).backups)
        return home


def link(home: Path, *decks: Path) -> Path:
    """Makes these the only decks of the home."""
    home.mkdir(exist_ok=True)
    settings = f'bundled_deck = "hidden"\nlinked = {json.dumps(list(map(str, decks)))}\n'
    Paths.inside(home).config.write_text(settings, encoding="utf-8")
    return home


def _opened(home: Path) -> Collection:
    return Collection(Paths.inside(home))


def _keys(collection: Collection) -> list[str]:
    return [record.key for record in collection.catalogue.records(Scope())]


def _reviews(keys: Sequence[str], pasts: Sequence[ImportedHistory]) -> Iterator[Event]:
    for number, (key, past) in enumerate(zip(keys, pasts, strict=True)):
        for day, grade in zip(past.days, past.grades, strict=True):
            milliseconds = ((day - FIRST_DATE.toordinal()) * 24 + 12) * 3_600_000 + number
            yield Event.of(
                Graded(grade, milliseconds=6000),
                id=f"{milliseconds:011x}{number:016x}",
                time=milliseconds * 1000,
                day=day,
                card=key,
            )
