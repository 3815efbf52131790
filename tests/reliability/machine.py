"""A home folder with real gvd-quiz processes, and what must be true of its database."""

import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from select import select
from threading import Timer

from gvd_quiz.paths import Paths
from gvd_quiz.scheduling.fold import fold
from gvd_quiz.scheduling.history import histories
from gvd_quiz.store import migrate
from gvd_quiz.study.collection import Collection

ROOT = Path(__file__).parents[2]
GOOD = "\n3\n"  # what is typed to reveal a flashcard and grade it
PATIENCE_SECONDS = 60


class Machine:
    def __init__(self, home, cards=0):
        self.home = home
        self.paths = Paths.inside(home)
        self.database = self.paths.database
        self.deck = self.paths.decks / "facts.md"
        self.paths.decks.mkdir(parents=True, exist_ok=True)
        self.paths.config.write_text('bundled_deck = "hidden"\nnew_per_day = 100000\n', "utf-8")
        if cards:
            lines = (f"What is fact {n}? ::: Answer {n}\n" for n in range(cards))
            self.deck.write_text("".join(lines), "utf-8")

    def copy(self, home):
        shutil.copytree(self.home, home)
        return Machine(home)

    def start(self, *arguments, setup="", wrapper=(), **options):
        """`setup` is Python that the process runs first."""
        entry = ["-c", f"{setup}\nimport gvd_quiz.__main__"] if setup else ["-m", "gvd_quiz"]
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        return subprocess.Popen(
            [*wrapper, sys.executable, *entry, *map(str, arguments)],
            env=os.environ | {"GVD_QUIZ_HOME": str(self.home), "TERM": "xterm", "NO_COLOR": "1"},
            cwd=ROOT,
            encoding="utf-8",
            **streams | options,
        )

    def run(self, *arguments, **options):
        typed, status = options.pop("typed", ""), options.pop("status", 0)
        return finish(self.start(*arguments, **options), typed, status)

    def refusal(self, *arguments, **options):
        """What a command that must fail says."""
        return self.run(*arguments, status=1, **options).stderr

    def query(self, sql):
        with closing(sqlite3.connect(self.database, isolation_level=None)) as connection:
            return connection.execute(sql).fetchall()

    def graded(self):
        """The question of each grade in the log, in order."""
        sql = """SELECT body FROM events JOIN cards ON key = card
            JOIN card_texts ON card_texts.id = cards.id WHERE events.kind = 'grade' ORDER BY time"""
        return [json.loads(body)["question"] for (body,) in self.query(sql)]

    def sound_events(self):
        """The log, after checking the file, and that all derived from the log agrees with it."""
        with Collection(self.paths) as collection:
            assert self.query("PRAGMA integrity_check") == [("ok",)]
            events, tallies = list(collection.log.events()), Counter()
            by_card, scheduler = histories(events), collection.log.scheduler
            for key in by_card.keys() | {key for (key,) in self.query("SELECT key FROM cards")}:
                fresh = fold(key, by_card.get(key, []), scheduler, tallies)
                assert not key or collection.catalogue.schedule(key) == fresh
            assert collection.totals.tallies() == +tallies
        return events


def finish(process, typed="", status=0):
    try:
        stdout, stderr = process.communicate(typed if process.stdin else None, PATIENCE_SECONDS)
    finally:
        process.kill()
    assert "Traceback" not in stderr and "Exception ignored" not in stderr, stderr
    assert process.returncode == status, stderr
    return subprocess.CompletedProcess(process.args, status, stdout, stderr)


def read_until(process, text):
    seen, watchdog = b"", Timer(PATIENCE_SECONDS, process.kill)
    watchdog.start()
    try:
        while not seen.endswith(text.encode()):
            letter = os.read(process.stdout.fileno(), 1)
            assert letter, f"It ended after {seen!r}, with {process.stderr.read()!r}"
            seen += letter.strip(b"\r")
    finally:
        watchdog.cancel()


def read_terminal(screen, until=None):
    """Up to that text, or to the end."""
    painted = b""
    with suppress(OSError):  # how Linux says that the other end has closed
        while not (until and until in painted):
            assert select([screen], [], [], PATIENCE_SECONDS)[0], painted
            if not (more := os.read(screen, 65536)):
                break
            painted += more
    return painted


def questions_shown(transcript):
    return re.findall(r"What is fact \d+\?", transcript)


def limited(name, amount):
    """A `setup` that puts the process under a resource limit."""
    return f"import resource; resource.setrlimit(resource.RLIMIT_{name}, ({amount}, {amount}))"


def with_next_format(folder, script):
    """A `setup` that makes the process a later version, whose upgrade is this script."""
    shutil.copytree(migrate.SCRIPTS, folder)
    (folder / f"{migrate.FORMAT + 1:03}.sql").write_text(script, "utf-8")
    return (
        "from gvd_quiz.store import migrate; "
        f"migrate.FORMAT += 1; migrate.SCRIPTS = migrate.Path({str(folder)!r})"
    )
