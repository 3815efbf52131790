"""Machines that each see their own copy of the shared folder, which a service fills slowly."""

import random
import shutil
import sqlite3
from contextlib import closing, suppress

import pytest

from gvd_quiz import textfile
from gvd_quiz.library.editing import add_cards
from gvd_quiz.scheduling.events import Planned
from gvd_quiz.search import Scope, Search
from gvd_quiz.study import card_changes
from gvd_quiz.study.planning import change_plan
from gvd_quiz.study.review import Review
from gvd_quiz.sync import sync_if_joined
from gvd_quiz.sync.conflicts import conflicts, settle
from gvd_quiz.sync.running import join, last_heard, sync_now
from tests.simulation import answer, finish

DECK = "# Mine\ncards:\n" + "".join(f"  - Question {n} ::: Answer {n}\n" for n in range(12))


class Killed(BaseException):
    pass


def state(machine):
    return {
        e.card.key: (e.card.question, e.card.answer, e.schedule) for e in machine.find(Search())
    }


def key_of(machine, question):
    return machine.catalogue.with_question(question)[0].key


def give_deck(machine):
    machine.library.folder.mkdir(exist_ok=True)
    (machine.library.folder / "deck.yaml").write_text(DECK)


@pytest.fixture
def pair(open_collection, tmp_path):
    machines = [open_collection(tmp_path / name) for name in ("laptop", "desktop")]
    give_deck(machines[0])
    for machine in machines:
        join(machine, tmp_path / "shared")
    return machines


def sync_all(machines):
    for machine in machines * 3:
        sync_now(machine)


def test_everything_travels(pair):
    laptop, desktop = pair
    (laptop.library.folder / "fig ü.png").write_bytes(b"picture")
    finish(Review(laptop, Scope()))
    change_plan(laptop, Planned("deck", new=3))
    laptop.change_setting("scheduler", "fsrs")
    sync_all(pair)
    assert state(desktop) == state(laptop)
    assert (desktop.settings.scheduler, desktop.decisions().plan("deck").new) == ("fsrs", 3)
    assert (desktop.library.folder / "fig ü.png").read_bytes() == b"picture"
    assert last_heard(desktop)[0].endswith("just now")


@pytest.mark.parametrize("keep", ["first", "second"])
def test_a_card_changed_on_both_keeps_both_texts(pair, keep):
    finish(Review(pair[0], Scope()))
    sync_all(pair)
    for machine, text, other in zip(pair, ("Mine", "Yours"), (3, 5), strict=True):
        card_changes.edit(machine, key_of(machine, "Question 4"), None, text)
        card_changes.edit(machine, key_of(machine, f"Question {other}"), None, "Changed")
    sync_all(pair)
    answers = [each[1] for each in state(pair[1]).values()]
    assert ({"Mine", "Yours"} <= set(answers), answers.count("Changed")) == (True, 2)
    [(first, second)] = conflicts(pair[1])
    settle(pair[1], first, second, keep)
    sync_all(pair)
    [card] = pair[0].catalogue.with_question("Question 4")
    assert card.answer == (first if keep == "first" else second).answer
    assert (pair[0].schedule(card.key).interval, conflicts(pair[0])) == (1, [])


def test_nothing_is_deleted_without_a_copy(pair):
    (pair[0].library.folder / "deck.yaml").unlink()
    sync_all(pair)
    assert not state(pair[1])
    assert [path.read_text() for path in pair[1].paths.backups.rglob("deck.yaml")] == [DECK]


def test_joining_says_when_no_other_machine_is_there(pair, tmp_path):
    alone = "No other machine has joined this folder yet."
    assert alone not in join(pair[1], tmp_path / "shared").lines()
    assert alone in join(pair[1], tmp_path / "sharde").lines()


def test_a_folder_that_is_not_mounted_costs_a_warning(pair, tmp_path):
    (tmp_path / "shared").rename(tmp_path / "away")
    assert "mounted" in sync_if_joined(pair[0])[0]
    assert not (tmp_path / "shared").exists()


@pytest.mark.parametrize("name", ["deck (conflicted copy).yaml", "deck.sync-conflict-2026-AB.yaml"])
def test_a_services_conflict_copy_is_reported(collection, write_deck, name):
    write_deck("deck", DECK)
    write_deck(name, DECK)
    collection.library.refresh()
    assert [deck.id for deck in collection.library.decks()] == ["deck"]
    assert "conflict copy" in collection.library.problems()[0].message


def test_salvage_takes_no_altered_event(pair, run, tmp_path):
    finish(Review(pair[0], Scope()))
    copy = tmp_path / "copy.db"
    with closing(sqlite3.connect(pair[0].paths.database)) as database:
        database.execute("VACUUM INTO ?", (str(copy),))
    with closing(sqlite3.connect(copy)) as database, database:
        database.execute("UPDATE events SET day = day + 1 WHERE rowid = 3")
    assert "Merged 11 new" in run("progress", "merge", copy).output


def deliver(folders, rng=None):
    """Copies each machine's own files to the others: all, or some and perhaps in part."""
    for source, own in folders:
        for path in sorted(each for each in own.rglob("*") if each.is_file()):
            for target, _ in folders:
                copy, data = target / path.relative_to(source), path.read_bytes()
                is_there = copy.exists() and copy.read_bytes() == data
                if not is_there and not (rng and rng.random() < 0.4):
                    copy.parent.mkdir(parents=True, exist_ok=True)
                    copy.write_bytes(data[: len(data) // 2] if rng and rng.random() < 0.2 else data)


@pytest.fixture
def three(open_collection, tmp_path):
    machines, folders = [open_collection(tmp_path / name) for name in "abc"], []
    give_deck(machines[0])
    for name, machine in zip("abc", machines, strict=True):
        join(machine, tmp_path / f"shared-{name}")
        root = tmp_path / f"shared-{name}" / "gvd-quiz"
        folders.append((root, next(root.iterdir())))
    settle_down(machines, folders)
    return machines, folders


def settle_down(machines, folders):
    for _ in range(8):
        for machine in machines:
            sync_now(machine)
        deliver(folders)


@pytest.mark.parametrize("seed", range(4))
def test_three_machines_with_delays_cuts_and_kills(seed, three, tmp_path, clock, monkeypatch):
    rng, (machines, folders) = random.Random(seed), three
    is_doomed, grades, texts = False, 0, set()

    def write_then_maybe_die(path, data):
        textfile.write_atomically(path, data)
        if is_doomed and rng.random() < 0.5:
            raise Killed

    monkeypatch.setattr("gvd_quiz.sync.folder.write_atomically", write_then_maybe_die)
    monkeypatch.setattr("gvd_quiz.sync.files.write_atomically", write_then_maybe_die)
    for step in range(60):
        clock.advance(hours=rng.choice([1, 5, 20]))
        at = rng.randrange(3)
        machine = machines[at]
        machine.catch_up()
        review = Review(machine, Scope())
        for _ in range(rng.randrange(4)):
            grades += bool(review.turn and answer(review))
        if rng.random() < 0.3:
            card_changes.edit(machine, rng.choice(sorted(state(machine))), None, f"Edit {step}")
        if rng.random() < 0.2:
            add_cards(
                machine.library,
                machine.library.folder / "deck.yaml",
                [{"q": f"New {step}", "a": "x"}],
            )
            texts.add(f"New {step}")
        is_doomed, shared = rng.random() < 0.25, folders[at][0].parent
        if is_cut := rng.random() < 0.15:
            shutil.move(shared, tmp_path / "away")
        with suppress(Killed):
            sync_if_joined(machine)
        if is_cut:
            shutil.move(tmp_path / "away", shared)
        is_doomed = False
        deliver(folders, rng)
    settle_down(machines, folders)
    assert state(machines[0]) == state(machines[1]) == state(machines[2])
    assert texts <= {question for question, _, _ in state(machines[0]).values()}
    assert [sum(e.kind == "grade" for e in m.log.events()) for m in machines] == [grades] * 3
    assert sync_now(machines[0]).files_sent == 0
