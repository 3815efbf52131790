"""Libraries that Anki has no counterpart to: many small files, and the bundled deck."""

from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks import corpus
from benchmarks.our_side import link
from benchmarks.sitting import QUESTION
from benchmarks.table import Row
from benchmarks.workshop import Workshop
from gvd_quiz.paths import Paths
from gvd_quiz.search import Scope
from gvd_quiz.study.card_actions import act
from gvd_quiz.study.collection import Collection

FILES, CARDS_IN_A_FILE = 2000, 10


def files(workshop: Workshop) -> Iterator[Row]:
    vault = workshop.folder / "vault"
    if not vault.exists():
        notes = corpus.notes(FILES * CARDS_IN_A_FILE)
        for number in range(FILES):
            path = vault / f"topic{number % 40}" / f"note{number}.md"
            path.parent.mkdir(parents=True, exist_ok=True)
            corpus.write_lines(path, notes[number::FILES])
    link(workshop.scratch(), vault)
    yield Row(f"{FILES:,} files: first load", "s", workshop.command_seconds("due"))
    yield Row(f"{FILES:,} files: `due`", "ms", workshop.command_seconds("due"))
    with workshop.gvd_quiz("review") as terminal:
        yield Row(f"{FILES:,} files: start to first card", "ms", terminal.wait_for(*QUESTION))


def bundled(workshop: Workshop) -> Iterator[Row]:
    workshop.scratch()
    for name in ("very first start", "start to the home screen"):
        with workshop.gvd_quiz() as terminal:
            yield Row(f"Bundled deck: {name}", "ms", terminal.wait_for("Generative", "Study"))
    for kind, title in ("flashcard", "Recall"), ("drill", "Drill"):
        _suspend_all_but(workshop.scratch(), kind)
        with workshop.gvd_quiz("review") as terminal:
            yield Row(f"Bundled deck: start to a {kind}", "ms", terminal.wait_for(title))
            terminal.pause(1)
            yield Row(f"Bundled deck: peak memory at a {kind}", "MiB", terminal.peak_mebibytes())


def _suspend_all_but(home: Path, kind: str) -> None:
    with Collection(Paths.inside(home)) as collection:
        collection.library.refresh()
        records = collection.catalogue.records(Scope())
        act(collection, "suspend", (each.key for each in records if each.kind != kind))


GROUPS: dict[str, Callable[[Workshop], Iterator[Row]]] = {"files": files, "bundled": bundled}
