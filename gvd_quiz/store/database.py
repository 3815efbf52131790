"""The connection: durability, transactions, and SQLite's failures in the user's words."""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from gvd_quiz.errors import UserError
from gvd_quiz.store import migrate

LOCK_WAIT_SECONDS = 10.0
BULK_CACHE_KIB = 128_000

Parameters = Sequence[object] | Mapping[str, object]

_DAMAGED = (
    "is damaged, or is not a gvd-quiz database. It was left as it is; "
    "`gvd-quiz progress restore` brings back a backup"
)
_UNWRITABLE = "cannot be written. Check the permissions of the file and of its folder"
_EXPLANATIONS = {
    sqlite3.SQLITE_BUSY: "is locked by another program. Close that program, then try again",
    sqlite3.SQLITE_FULL: "cannot grow: the disk is full. Free some space; earlier grades are safe",
    sqlite3.SQLITE_IOERR: "met a disk error; is the disk full? Earlier grades are safe",
    sqlite3.SQLITE_READONLY: _UNWRITABLE,
    sqlite3.SQLITE_CANTOPEN: _UNWRITABLE,
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
}


class StoreError(UserError):
    """The database could not be read or written."""


def explained(error: sqlite3.Error, path: Path) -> Exception:
    """The error in the user's words, unless it is a fault in our own SQL."""
    primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    explanation = _EXPLANATIONS.get(primary_code)
    return StoreError(f"{path} {explanation}.") if explanation else error


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._connection = sqlite3.connect(path, LOCK_WAIT_SECONDS, isolation_level=None)
        except OSError as error:
            raise StoreError(f"{path.parent} cannot be created: {error.strerror}.") from error
        except sqlite3.Error as error:
            raise explained(error, path) from error
        try:
            self._prepare()
        except BaseException:
            self.close()
            raise

    def _prepare(self) -> None:
        found, tables = self.rows(
            "SELECT user_version, (SELECT count(*) FROM sqlite_schema) FROM pragma_user_version"
        )[0]
        if found > migrate.FORMAT:
            raise StoreError(
                f"{self.path} comes from a newer gvd-quiz (format {found}; this one reads up to "
                f"{migrate.FORMAT}). It was left as it is. Upgrade gvd-quiz, or bring back an "
                "older backup with `gvd-quiz progress restore`."
            )
        if found < 1 and tables:
            raise StoreError(f"{self.path} {_DAMAGED}.")
        self.run("PRAGMA journal_mode = WAL")
        self.run("PRAGMA synchronous = FULL")
        self.run("PRAGMA journal_size_limit = 16000000")
        if found < migrate.FORMAT:
            with self.transaction():
                try:
                    migrate.migrate(self._connection)
                except sqlite3.Error as error:
                    raise explained(error, self.path) from error

    def close(self) -> None:
        self._connection.close()

    def rows(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        try:
            return self._connection.execute(sql, parameters).fetchall()
        except sqlite3.Error as error:
            raise explained(error, self.path) from error

    def stream(self, sql: str, parameters: Parameters = ()) -> Iterator[Any]:
        try:
            yield from self._connection.execute(sql, parameters)
        except sqlite3.Error as error:
            raise explained(error, self.path) from error

    def column(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        return [row[0] for row in self.rows(sql, parameters)]

    def value(self, sql: str, parameters: Parameters = ()) -> Any:
        rows = self.rows(sql, parameters)
        return rows[0][0] if rows else None

    def run(self, sql: str, parameters: Parameters = ()) -> None:
        self.rows(sql, parameters)

    def run_many(self, sql: str, rows: Iterable[Parameters]) -> None:
        try:
            self._connection.executemany(sql, rows)
        except sqlite3.Error as error:
            raise explained(error, self.path) from error

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing. Inside another transaction, it is part of that one."""
        if self._connection.in_transaction:
            yield
            return
        self.run("BEGIN IMMEDIATE")
        try:
            yield
            self.run("COMMIT")
        finally:
            self._connection.rollback()

    @contextmanager
    def bulk_transaction(self) -> Iterator[None]:
        """A transaction with room to hold the indexes in memory while it lasts."""
        usual = int(self.value("PRAGMA cache_size"))
        self.run(f"PRAGMA cache_size = -{BULK_CACHE_KIB}")
        try:
            with self.transaction():
                yield
        finally:
            self.run(f"PRAGMA cache_size = {usual}")

    def outside_changes(self) -> int:
        """A number that changes whenever another connection commits."""
        return int(self.value("PRAGMA data_version"))
