import os
import re
import sqlite3
import threading
from contextlib import closing
from queue import SimpleQueue

import pytest

from gvd_quiz.scheduling.events import Reset
from gvd_quiz.store.errors import StoreError
from gvd_quiz.store.restore import listed_backups
from gvd_quiz.study.collection import Collection
from gvd_quiz.study.review import Review


@pytest.fixture
def backups(collection):
    """The name of each file in the backup folder, and how many events it holds."""

    def listing():
        listed = {each.path.name: each.events for each in listed_backups(collection.paths)}
        assert listed.keys() == {path.name for path in collection.paths.backups.glob("*")}
        return {name.removeprefix("progress-2026-")[:-3]: size for name, size in listed.items()}

    return listing


@pytest.fixture
def study(collection, grade, clock):
    def for_days(days):
        for _ in range(days):
            grade()
            collection.back_up()
            clock.advance(days=1)

    return for_days


@pytest.mark.parametrize(("keep", "left"), [(0, {}), (2, {"03-05": 4, "03-06": 5})])
def test_rotation(collection, study, backups, keep, left):
    collection.change_setting("backups_kept", str(keep))
    study(5)
    assert backups() == left


def test_todays_backup_is_taken_again_when_the_log_has_grown_by_a_tenth(collection, grade, backups):
    sizes = []
    for more in (0, 100, 9, 2):
        grade(more)
        collection.back_up()
        sizes.append(backups())
    assert sizes == [{}, {"03-02": 100}, {"03-02": 100}, {"03-02": 111}]


def test_the_first_session_ends_with_its_grades_in_a_backup(write_deck, run, backups):
    write_deck("facts.md", "One? ::: 1\nTwo? ::: 2\n")
    run("review", lines=["", "3", "", "3"])
    assert backups() == {"03-02": 2}


def test_a_slow_backup_holds_up_no_card(collection, write_deck, run, monkeypatch):
    graded, waits, real_grade = threading.Event(), SimpleQueue(), Review.grade
    monkeypatch.setattr(Collection, "back_up", lambda _: waits.put(graded.wait(20)))
    monkeypatch.setattr(Review, "grade", lambda *given: (real_grade(*given), graded.set()))
    write_deck("facts.md", "One? ::: 1\n")
    run("review", lines=["", "3"])
    assert [waits.get(timeout=30), waits.get(timeout=30)] == [True, True]


def test_the_last_backup_of_lost_progress_is_never_rotated_out(
    collection, study, backups, open_collection, clock, run
):
    collection.change_setting("backups_kept", "2")
    study(3)
    collection.close()
    collection.paths.database.unlink()
    afresh = open_collection()
    clock.advance(days=-1)
    for _ in range(4):
        afresh.record([("deck:other", Reset())] * 4)
        afresh.back_up()
        clock.advance(days=1)
    assert backups() == {"03-04": 3, "03-06": 12, "03-07": 16}

    run("progress", "merge", afresh.paths.backups / "progress-2026-03-04.db")
    afresh.back_up()
    assert backups() == {"03-07": 16, "03-08": 19}


@pytest.mark.parametrize("garbled", [b"not JSON", b'{"not UTF-8": "\xff"}'])
def test_damage_is_never_backed_up(collection, study, backups, garbled):
    study(1)
    with closing(sqlite3.connect(collection.paths.database, isolation_level=None)) as connection:
        connection.execute("UPDATE events SET data = CAST(? AS TEXT)", (garbled,))
    with pytest.raises(StoreError, match=r"backup failed.*progress restore"):
        collection.back_up()
    assert backups() == {"03-02": 1}


def test_what_a_killed_backup_left_is_cleared_away(collection, study, backups):
    study(1)
    draft = collection.paths.backups / ".progress-2026-03-01.db.1a2b.tmp"
    draft.touch()
    os.utime(draft, (0, 0))
    study(1)
    assert backups() == {"03-02": 1, "03-03": 2}


def test_restore_passes_over_a_damaged_backup(collection, study, run):
    study(3)
    collection.close()
    os.truncate(collection.paths.backups / "progress-2026-03-04.db", 9000)
    assert "progress-2026-03-03.db" in run("progress", "restore").stdout
    assert re.search(r"03-04\.db +unreadable", run("progress", "restore", "--list").stdout)


def test_a_restore_can_be_taken_back_however_often_it_was_run(
    collection, study, grade, run, open_collection
):
    study(2)
    grade(3)
    whole = list(collection.log.events())
    collection.close()
    kept = [run("progress", "restore", "progress-2026-03-02.db").stdout for _ in range(2)]
    with open_collection() as restored:
        assert list(restored.log.events()) == whole[:1]
    run("progress", "restore", re.search("kept as (.*)", kept[0])[1])
    assert list(open_collection().log.events()) == whole


@pytest.mark.parametrize(
    ("name", "said"),
    [
        (None, "no backup that this version can use"),
        ("missing.db", "There is no backup"),
        ("config.toml", "not a sound database"),
        ("progress.db", "the database itself"),
    ],
)
def test_a_restore_that_is_refused_changes_nothing(collection, grade, run, home, name, said):
    grade()
    collection.close()
    before = collection.paths.database.read_bytes()
    assert said in run("progress", "restore", *([home / name] if name else []), status=1).stderr
    assert collection.paths.database.read_bytes() == before
