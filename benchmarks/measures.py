"""What is measured on a collection of one size. Each group gives rows of ours beside Anki's."""

from collections.abc import Callable, Iterator
from statistics import mean

from benchmarks import corpus
from benchmarks.anki_side import AnkiSide
from benchmarks.our_side import OurSide
from benchmarks.table import Row
from benchmarks.timing import seconds
from benchmarks.workshop import Workshop
from gvd_quiz.scheduling.day import local_now, study_day
from gvd_quiz.settings import Settings

GRADES_IN_A_ROW = 190  # within the daily limit of either program


class Contest:
    def __init__(self, workshop: Workshop, size: int) -> None:
        folder = workshop.folder / str(size)
        self.table, self.lines, deck = (folder / f"big.{end}" for end in ("tsv", "md", "yaml"))
        self.ours = OurSide(workshop, deck, folder / "ours")
        self.anki = AnkiSide(workshop, self.table, folder / "anki")
        if not folder.exists():
            folder.mkdir()
            today = study_day(local_now(), Settings().day_starts_at)
            notes, pasts = corpus.notes(size), corpus.pasts(size, today)
            corpus.write_deck(deck, notes)
            corpus.write_lines(self.lines, notes)
            corpus.write_table(self.table, notes)
            self.ours.build(pasts)
            self.anki.build(pasts, today)
        self.ours.refresh()  # a kept collection may have been indexed by other code
        if (ours := self.ours.census()) != (ankis := self.anki.census()):
            raise RuntimeError(f"Reviews, due cards and search hits differ: {ours}, {ankis}.")
        self.ours.start()  # compiles the bytecode
        self.anki.start()


def starting(contest: Contest) -> Iterator[Row]:
    ours = contest.ours
    for _ in range(3):
        anki = contest.anki.start()
        yield Row("Start to first card", "ms", ours.start(), anki)
        yield Row("The same, with the daily backup", "ms", ours.start(backs_up=True), anki)
        yield Row("`due`, against Anki's start", "ms", ours.due(), anki)


def grading(contest: Contest) -> Iterator[Row]:
    """They alternate at each grade, since the disk's speed changes from second to second."""
    for _ in range(3):
        with contest.ours.grader() as ours, contest.anki.grader() as anki:
            pairs = [(seconds(ours), seconds(anki)) for _ in range(GRADES_IN_A_ROW)]
        yield Row("Commit a grade, fetch the next card", "ms", *map(mean, zip(*pairs, strict=True)))


def sitting(contest: Contest) -> Iterator[Row]:
    anki = contest.anki.memory()
    for case, backs_up in ("", False), (", with the daily backup", True):
        taken = contest.ours.sitting(backs_up)
        yield Row(f"Key to next card, p95{case}", "ms", taken.next_card_p95)
        yield Row(f"Key to answer, p95{case}", "ms", taken.answer_p95)
        yield Row(f"Slowest key{case}", "ms", taken.slowest_key)
        yield Row(f"Peak memory{case}", "MiB", taken.peak_mebibytes, anki)


def querying(contest: Contest) -> Iterator[Row]:
    ours, anki = contest.ours, contest.anki
    for name, texts in ("Text search", corpus.SEARCHES), ("Broad search", [corpus.BROAD_SEARCH]):
        yield Row(name, "ms", ours.search(texts), anki.search(texts))
    yield Row("Statistics", "ms", ours.statistics(), anki.statistics())


def loading(contest: Contest) -> Iterator[Row]:
    ours, anki = contest.ours, contest.anki.first_load()
    yield Row("First load of a YAML deck", "s", ours.first_load(), anki)
    yield Row("First load of `:::` lines", "s", ours.first_load(contest.lines), anki)
    yield Row("`import` of a table", "s", ours.import_table(contest.table), anki)


def changing(contest: Contest) -> Iterator[Row]:
    waited, mebibytes = contest.ours.start_after_edit()
    yield Row("Start after a one-card edit", "s", waited)
    yield Row("Peak memory after that edit", "MiB", mebibytes)
    yield Row("Suspend every card", "s", contest.ours.suspend_all())
    yield Row("Merge every review", "s", contest.ours.merge_all())


GROUPS: dict[str, Callable[[Contest], Iterator[Row]]] = {
    group.__name__: group for group in (starting, grading, sitting, querying, loading, changing)
}
