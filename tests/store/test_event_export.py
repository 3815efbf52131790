import json
import os
import random
from pathlib import Path

import pytest

from gvd_quiz.store.event_export import read_events
from gvd_quiz.store.salvage import Salvage
from tests.reliability.machine import Machine

SAMPLE = Path(__file__).parents[1] / "fixtures" / "format-1" / "progress.jsonl"
GRADE = {
    "id": "a",
    "time": "2026-03-01T09:00:00Z",
    "day": "2026-03-01",
    "card": "deck:card",
    "kind": "grade",
    "version": 1,
    "data": {"grade": 3},
}


def line(**changes):
    return json.dumps(GRADE | changes) + "\n"


@pytest.fixture
def file(tmp_path):
    return tmp_path / "progress.jsonl"


@pytest.mark.parametrize("seed", range(8))
def test_merging_in_any_order_and_any_number_of_times_agrees(seed, run, file, home):
    machine, rng = Machine(home), random.Random(seed)
    lines = SAMPLE.read_text("utf-8").splitlines(keepends=True)
    for part in [rng.sample(lines, 6) for _ in range(4)] + [rng.sample(lines, len(lines)) * 2]:
        file.write_text("".join(part), "utf-8")
        run("progress", "merge", file)
        assert run("progress", "merge", file).stdout == "Merged 0 new events.\n"
        merged = machine.sound_events()
    assert merged == list(read_events(SAMPLE))


def test_kinds_and_versions_from_a_later_release_survive_and_mean_nothing_yet(run, file, home):
    later = [
        line(id="b", kind="star", data={"σ": [1.5, None, 10**30]}),
        line(id="c", version=2, data="another shape"),
        line(id="d", kind="move", version=2, data={"source": "deck:other"}),
    ]
    graded = [line(id="e"), line(id="f", card="deck:other")]
    for lines in (later, graded):
        file.write_text("".join(lines), "utf-8")
        run("progress", "merge", file)
    assert len(Machine(home).sound_events()) == 5
    run("progress", "export", file)
    exported = file.read_text("utf-8").splitlines()
    assert list(map(json.loads, exported)) == list(map(json.loads, later + graded))


BAD_LINES = {
    "cut short": line()[:-9],
    "no event": "[1, 2]",
    "a conflict marker": "<<<<<<< HEAD",
    "no id": line(id=""),
    "no time zone": line(time="2026-03-01T09:00:00"),
    "before any calendar": line(time="0001-01-01T00:00:00+05:00"),
    "no such day": line(day="2026-02-30"),
    "no such grade": line(data={"grade": 5}),
    "a huge number": line(data={"grade": 3, "milliseconds": 10**30}),
    "a far due date": line(kind="import", data={"due": "9999-12-31"}),
    "half a character": line(card="\ud800"),
    "not text": line(card="?").replace("?", "\udcff"),
    "deep": line(kind="later", data="?").replace('"?"', "[" * 101 + "]" * 101),
    "too deep for SQLite": line(kind="move", data={"source": "a", "x": "?"}).replace(
        '"?"', "[" * 2500 + "]" * 2500
    ),
}


@pytest.mark.parametrize("bad", BAD_LINES.values(), ids=BAD_LINES)
def test_a_bad_line_is_named_and_nothing_is_merged(bad, run, file, collection):
    file.write_text(f"{line(id='good')}\n{bad}", "utf-8", "surrogateescape")
    assert run("progress", "merge", file, status=1).stderr.startswith(f"{file}:3: not an event")
    assert list(collection.log.events()) == []


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-8", "\r")]
)
def test_an_export_that_another_program_saved_again(file, encoding, newline):
    file.write_text(line(card="σ\u2028") + line(id="b"), encoding, newline=newline)
    assert [event.card for event in read_events(file)] == ["σ\u2028", "deck:card"]


def test_an_imported_review_without_a_time_can_travel(file):
    file.write_text(line(time="1970-01-01T00:00:00Z", day="1969-12-31"), "utf-8")
    assert [event.time for event in read_events(file)] == [0]


@pytest.mark.parametrize(
    "name", ["progress.db", "progress.db-wal", "config.toml", "decks/facts.md", "decks"]
)
def test_export_overwrites_nothing_but_an_export(name, run, home):
    Machine(home, cards=3)
    run("due")
    before = {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}
    assert str(home / name) in run("progress", "export", home / name, status=1).stderr
    assert {path: path.read_bytes() for path in home.rglob("*") if path.is_file()} == before


def test_nor_does_a_quiz_report_replace_the_database(run, home, grade):
    grade()
    assert "own files" in run("quiz", "--report", home / "progress.db", status=1).stderr


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs a named pipe")
def test_export_does_not_put_a_file_in_the_place_of_a_pipe(run, file):
    os.mkfifo(file)
    run("progress", "export", file, status=1)
    assert file.is_fifo()


def test_export_replaces_an_export_only_once_it_has_been_merged(run, file, grade):
    grade()
    file.write_text(line(), "utf-8")
    assert "1 event that you do not have" in run("progress", "export", file, status=1).stderr
    run("progress", "merge", file)
    assert "Wrote 2 events" in run("progress", "export", file).stdout


def test_merge_reads_a_database_that_is_in_use(run, open_collection, tmp_path, collection):
    other = open_collection(tmp_path / "odd name #1 %20")
    other.log.merge(read_events(SAMPLE))
    run("progress", "merge", other.paths.database)
    assert list(collection.log.events()) == list(read_events(SAMPLE))


def test_the_events_on_both_sides_of_a_damaged_page_are_rescued(collection, grade):
    whole, path = list(grade(500)), collection.paths.database
    collection.close()
    data = bytearray(path.read_bytes())
    start = data.index(whole[250].id.encode() + whole[250].day.to_bytes(3)) // 4096 * 4096
    lost = [event for event in whole if event.id.encode() in data[start : start + 4096]]
    data[start : start + 4096] = bytes(4096)
    path.write_bytes(data)
    salvage = Salvage(path)
    assert list(salvage) == [each for each in whole if each not in lost]
    assert not salvage.is_whole
