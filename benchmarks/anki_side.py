"""Anki's own backend, with its default settings."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from anki.collection import Collection

from benchmarks import anki_import, anki_review
from benchmarks.corpus import RARE_WORD, ImportedHistory
from benchmarks.timing import SITTING_CARDS, mean_seconds, second_run
from benchmarks.workshop import Workshop
from gvd_quiz.scheduling.day import Day
from gvd_quiz.scheduling.events import FIRST_DATE

_FILE = "collection.anki2"
_DURABLE = {"journal_mode": "wal", "synchronous": 2}  # as ours: FULL


class AnkiSide:
    def __init__(self, workshop: Workshop, table: Path, folder: Path) -> None:
        self._workshop, self._table, self._folder = workshop, table, folder

    def build(self, pasts: Sequence[ImportedHistory], today: Day) -> None:
        with _opened(self._folder) as collection:
            anki_import.import_table(collection, str(self._table))
            collection.db.transact(lambda: _give_pasts(collection, pasts, today))
            collection.optimize()

    def first_load(self) -> float:
        path = self._workshop.scratch() / _FILE
        with self._workshop.python(anki_import.__file__, path, self._table) as terminal:
            return terminal.wait_for_exit()

    def start(self) -> float:
        path = self._workshop.scratch(self._folder) / _FILE
        return second_run(lambda: self._workshop.python(anki_review.__file__, path), r"case\d")

    def memory(self) -> float:
        path = self._workshop.scratch(self._folder) / _FILE
        with self._workshop.python(anki_review.__file__, path) as terminal:
            for _ in range(SITTING_CARDS):
                terminal.wait_for(r"case\d")
                terminal.press("\n")
            return terminal.peak_mebibytes()

    @contextmanager
    def grader(self) -> Iterator[Callable[[], object]]:
        with _opened(self._workshop.scratch(self._folder, "beside")) as collection:
            if {name: collection.db.scalar(f"PRAGMA {name}") for name in _DURABLE} != _DURABLE:
                raise RuntimeError("Anki no longer commits as durably as gvd-quiz does.")
            reviewer = anki_review.Reviewer(collection)
            reviewer.question()
            yield lambda: (reviewer.grade(), reviewer.question())

    def search(self, texts: Sequence[str]) -> float:
        with _opened(self._folder) as collection:
            find = collection.find_cards
            total = mean_seconds(lambda: [find(text, order=True) for text in texts], 3)
            return total / len(texts)

    def statistics(self) -> float:
        """The data of its statistics window, for the default span of one year."""
        with _opened(self._folder) as collection:
            return mean_seconds(lambda: collection._backend.graphs(search="", days=365), 3)

    def census(self) -> tuple[int, int, int]:
        with _opened(self._folder) as collection:
            return (
                collection.db.scalar("SELECT count(*) FROM revlog"),
                len(collection.find_cards("is:due")),
                len(collection.find_cards(RARE_WORD)),
            )


def _opened(folder: Path) -> closing[Collection]:
    folder.mkdir(exist_ok=True)
    return closing(Collection(str(folder / _FILE)))


def _give_pasts(collection: Collection, pasts: Sequence[ImportedHistory], today: Day) -> None:
    database, offset = collection.db, collection.sched.today - today
    cards = list(zip(database.list("SELECT id FROM cards ORDER BY id"), pasts, strict=True))
    database.executemany(
        """UPDATE cards SET type = 2, queue = 2, due = ?, ivl = ?, factor = ?, reps = ?,
        lapses = ? WHERE id = ?""",
        [(*_state(past, offset), card) for card, past in cards],
    )
    database.executemany(
        "INSERT INTO revlog VALUES (?, ?, -1, ?, ?, ?, 2500, 6000, 1)",
        sorted(_reviews(cards)),
    )


def _state(past: ImportedHistory, offset: int) -> tuple[int, ...]:
    state = past.schedule
    due = past.days[-1] + state.interval + offset
    return due, state.interval, state.ease * 10, len(past.days), state.lapses


def _reviews(cards: Sequence[tuple[int, ImportedHistory]]) -> Iterator[tuple[int, ...]]:
    for number, (card, past) in enumerate(cards):
        next_days = [*past.days[1:], past.days[-1] + past.schedule.interval]
        last_interval = 0
        for day, next_day, grade in zip(past.days, next_days, past.grades, strict=True):
            milliseconds = ((day - FIRST_DATE.toordinal()) * 24 + 12) * 3_600_000 + number
            yield milliseconds, card, int(grade), next_day - day, last_interval
            last_interval = next_day - day
