"""Rotating daily backups, and the way back from one."""

import os
import sqlite3
import time
from contextlib import closing
from datetime import datetime
from pathlib import Path

from gvd_quiz.errors import UserError
from gvd_quiz.paths import Paths
from gvd_quiz.scheduling.day import Day, iso_date
from gvd_quiz.store.database import LOCK_WAIT_SECONDS, StoreError, explained
from gvd_quiz.store.migrate import FORMAT, stored_format

_DAILY = "progress-????-??-??.db"
_ABANDONED_AFTER_SECONDS = 3600


def daily_backups(paths: Paths) -> list[Path]:
    """Newest first."""
    return sorted(paths.backups.glob(_DAILY), reverse=True)


def take_daily_backup(paths: Paths, today: Day, keep: int) -> None:
    """Uses its own connection, so it can run in a thread beside a review."""
    target = paths.backups / f"progress-{iso_date(today)}.db"
    if keep == 0 or target.exists():
        return
    draft = target.with_suffix(f".{os.getpid()}.tmp")
    try:
        paths.backups.mkdir(parents=True, exist_ok=True)
        try:
            _copy(paths.database, draft)
            _require_sound(draft)  # or a week of damaged copies would push out the good ones
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
        for old in (*daily_backups(paths)[keep:], *_abandoned_drafts(paths)):
            old.unlink(missing_ok=True)
    except (OSError, UserError) as error:
        raise StoreError(f"Today's backup of {paths.database} failed: {error}") from error


def restore(paths: Paths, backup: Path, now: datetime) -> Path | None:
    """Put the backup in the database's place, and return where the replaced one is kept."""
    _require_sound(backup)
    kept = _unused_path(paths.backups, f"replaced-{now:%Y-%m-%d-%H%M%S}")
    try:
        paths.backups.mkdir(parents=True, exist_ok=True)
        if _is_sound(paths.database):
            _copy(paths.database, kept)
        else:
            _move_aside(paths.database, kept)
        _copy(backup, paths.database)  # in one transaction, so a running app stays sound
    except OSError as error:
        raise StoreError(f"{error.filename} cannot be changed: {error.strerror}.") from error
    return kept if kept.exists() else None


def _copy(source: Path, target: Path) -> None:
    def give_up_when_locked(status: int, _remaining: int, _total: int) -> None:
        if status == sqlite3.SQLITE_BUSY:
            raise StoreError(f"{target} is locked by another program. Close it, then try again.")

    try:
        with closing(_connect(source)) as reader, closing(_connect(target)) as writer:
            reader.backup(writer, progress=give_up_when_locked)
    except sqlite3.Error as error:
        raise explained(error, target) from error


def _require_sound(path: Path) -> None:
    if not _is_sound(path):
        raise StoreError(f"{path} is not a sound database that this version of gvd-quiz can read.")


def _is_sound(path: Path) -> bool:
    if not path.is_file():
        return False
    try:
        with closing(_connect(path)) as connection:
            connection.execute("SELECT id FROM events LIMIT 1")
            intact = connection.execute("PRAGMA quick_check(1)").fetchall() == [("ok",)]
            return intact and 1 <= stored_format(connection) <= FORMAT
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise explained(error, path) from error
        return False


def _connect(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(path, LOCK_WAIT_SECONDS)


def _move_aside(database: Path, target: Path) -> None:
    for suffix in ("", "-wal", "-shm"):
        if (part := Path(f"{database}{suffix}")).exists():
            part.replace(f"{target}{suffix}")


def _unused_path(folder: Path, stem: str) -> Path:
    while (folder / f"{stem}.db").exists():
        stem += "+"
    return folder / f"{stem}.db"


def _abandoned_drafts(paths: Paths) -> list[Path]:
    cutoff = time.time() - _ABANDONED_AFTER_SECONDS
    return [draft for draft in paths.backups.glob("*.tmp*") if draft.stat().st_mtime < cutoff]
