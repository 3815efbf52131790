"""Kinds of work to kill at a random moment, each with what must hold afterwards."""

import os
import signal
import time
from contextlib import suppress
from enum import StrEnum
from itertools import count

from gvd_quiz.store import migrate
from gvd_quiz.study.collection import Collection
from tests.reliability.machine import GOOD, Machine, questions_shown, with_next_format

# The bytes that SQLite locks while it writes (sqlite.org/walformat.html and fileformat.html).
_WRITE_LOCKS = {"-shm": 120, "": 0x40000001}
_POLL_SECONDS = 0.0001


class Landing(StrEnum):
    WRITING = "inside a write transaction"
    RUNNING = "outside one"
    TOO_LATE = "after the process had ended"


class Work:
    cards = 0
    setup = typed = ""

    def __init__(self, folder):
        self.folder = folder
        self.before = Machine(folder / "before", self.cards)
        self.arguments = self.prepare()
        self._homes = (folder / f"home-{number}" for number in count())
        machine, process = self._start()
        writes = list(_times_of_writes(machine, process))
        assert process.returncode == 0
        self._seconds = writes[-1] - writes[0] if writes else 0
        self.uninterrupted = machine

    def kill(self, rng):
        """At a random moment between its first write and its last."""
        machine, process = self._start()
        try:
            next(_times_of_writes(machine, process), None)
            time.sleep(rng.uniform(0, self._seconds))
            process.send_signal(signal.SIGSTOP)  # to see what it was doing
            if process.returncode is None:
                os.waitid(os.P_PID, process.pid, os.WSTOPPED | os.WEXITED | os.WNOWAIT)
            landing = Landing.WRITING if _is_writing(machine) else Landing.RUNNING
        finally:
            process.kill()
        was_killed = process.wait() == -signal.SIGKILL
        self.check(machine, (machine.home / "output").read_text("utf-8"))
        return landing if was_killed else Landing.TOO_LATE

    def _start(self):
        machine = self.before.copy(next(self._homes))
        if self.cards:  # or many kills would fall on reading the copied deck
            with Collection(machine.paths) as collection:
                collection.library.refresh()
        (machine.home / "input").write_text(self.typed, "utf-8")
        with (
            (machine.home / "input").open("rb") as typed,
            (machine.home / "output").open("wb") as output,
        ):
            streams = {"stdin": typed, "stdout": output, "stderr": output}
            return machine, machine.start(*self.arguments, setup=self.setup, **streams)


class Review(Work):
    cards = 60
    typed = GOOD * cards

    def prepare(self):
        self.before.run("due")
        return ["review"]

    def check(self, machine, output):
        """A grade is acknowledged once the next card is shown."""
        machine.sound_events()
        shown = questions_shown(output)
        assert machine.graded() in (shown[:-1], shown)


class Import(Work):
    def prepare(self):
        self.before.run("due")
        return ["import", _notes_with_schedules(self.folder)]

    def check(self, machine, output):
        whole = self.uninterrupted.sound_events()
        assert len(whole) == 400
        assert machine.sound_events() in ([whole] if "Imported" in output else [[], whole])
        machine.run(*self.arguments)
        assert machine.sound_events() == whole
        assert machine.query("SELECT count(*) FROM cards WHERE deck = 'notes'") == [(400,)]


class Merge(Work):
    cards = 300

    def prepare(self):
        other = self.before.copy(self.folder / "other")
        other.run("review", typed=GOOD * self.cards)
        other.run("progress", "export", self.folder / "other.jsonl")
        self.before.run("review", typed=GOOD * 5)
        return ["progress", "merge", self.folder / "other.jsonl"]

    def check(self, machine, output):
        own, whole = self.before.sound_events(), self.uninterrupted.sound_events()
        assert (len(own), len(whole)) == (5, 305)
        assert machine.sound_events() in ([whole] if "Merged" in output else [own, whole])


class Creation(Work):
    def prepare(self):
        return ["due"]

    def check(self, machine, output):
        assert machine.sound_events() == []


class Upgrade(Work):
    cards = 20
    SCRIPT = """
        ALTER TABLE events RENAME TO old_events;
        CREATE TABLE filler AS WITH RECURSIVE numbers (n) AS
            (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 100000)
            SELECT hex(randomblob(16)) FROM numbers;
        ALTER TABLE old_events RENAME TO events;
    """

    def prepare(self):
        self.before.run("review", typed=GOOD * self.cards)
        self.setup = with_next_format(self.folder / "scripts", self.SCRIPT)
        return ["due"]

    def check(self, machine, output):
        if machine.query("PRAGMA user_version") == [(migrate.FORMAT,)]:
            assert machine.sound_events() == self.before.sound_events()
        machine.run("due", setup=self.setup)
        assert machine.query("SELECT count(*) FROM filler") == [(100_000,)]
        assert machine.query("PRAGMA integrity_check") == [("ok",)]
        assert machine.graded() == self.before.graded()
        assert (machine.paths.backups / f"format-{migrate.FORMAT}.db").exists()


WORKS = (Review, Import, Merge, Creation, Upgrade)


def _notes_with_schedules(folder):
    cards = (f"Word {n}::Meaning {n}\n<!--SR:!2025-03-05,{n % 30 + 1},270-->\n" for n in range(400))
    (folder / "notes.md").write_text("#flashcards\n\n" + "\n".join(cards), "utf-8")
    return folder / "notes.md"


def _times_of_writes(machine, process):
    while process.poll() is None:
        if _is_writing(machine):
            yield time.monotonic()
        time.sleep(_POLL_SECONDS)


def _is_writing(machine):
    for suffix, offset in _WRITE_LOCKS.items():
        path = machine.database.with_name(machine.database.name + suffix)
        with suppress(FileNotFoundError), path.open("rb", buffering=0) as file:
            file.seek(offset)
            try:
                os.lockf(file.fileno(), os.F_TEST, 1)
            except (PermissionError, BlockingIOError):
                return True
    return False
