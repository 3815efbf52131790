"""Finding and reading the cards that are in a deck, with their schedules."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from msgspec import Struct

from gvd_quiz.cards import Card
from gvd_quiz.kinds.table import decode_card
from gvd_quiz.scheduling.day import Day
from gvd_quiz.scheduling.schedule import LEECH_LAPSES, MATURE_DAYS, Schedule, ScheduledCard
from gvd_quiz.search import Scope, Search
from gvd_quiz.store.database import Database
from gvd_quiz.store.index import folded
from gvd_quiz.store.schedules import SCHEDULE_COLUMNS, schedule_in, stored_schedule
from gvd_quiz.store.scope import json_list, scope_condition, unpacked_tags

STATE_CONDITIONS = {
    "new": "due IS NULL AND NOT suspended",
    "due": "due <= :today AND NOT suspended",
    "young": f"due IS NOT NULL AND interval < {MATURE_DAYS} AND NOT suspended",
    "mature": f"due IS NOT NULL AND interval >= {MATURE_DAYS} AND NOT suspended",
    "suspended": "suspended",
    "buried": "buried_on = :today",
    "leech": f"lapses >= {LEECH_LAPSES}",
}
_ORDER_COLUMNS = {
    "deck": "deck, position",
    "due": "due NULLS LAST, deck, position",
    "interval": "interval DESC, deck, position",
    "ease": "ease, deck, position",
    "lapses": "lapses DESC, deck, position",
    "question": "(SELECT folded FROM search_texts WHERE id = cards.id)",
}

_ENTRY = f"SELECT body, {SCHEDULE_COLUMNS} FROM cards JOIN card_texts USING (id)"
_COMMONEST_LAST = "bfgphmucdlrsontiae"


class QuizCandidate(Struct, frozen=True):
    """As little of a card as choosing a quiz needs."""

    key: str
    kind: str
    family: str | None
    right: int
    wrong: int


class Catalogue:
    def __init__(self, database: Database) -> None:
        self._database = database

    def entry(self, key: str) -> ScheduledCard | None:
        rows = self._database.rows(f"{_ENTRY} WHERE key = ? AND deck IS NOT NULL", (key,))
        return _entry(rows[0]) if rows else None

    def cards(self, keys: Iterable[str]) -> list[Card]:
        return [entry.card for entry in map(self.entry, keys) if entry]

    def schedule(self, key: str) -> Schedule:
        return stored_schedule(self._database, key)

    def find(self, search: Search, today: Day) -> list[int]:
        """Row numbers for `entries`, so that a caller reads only the cards that it shows."""
        in_scope, parameters = scope_condition(search.scope)
        conditions = [in_scope, STATE_CONDITIONS[search.state]] if search.state else [in_scope]
        words = {f"word{n}": word for n, word in enumerate(folded(search.text).split()[:32])}
        tables = "cards"
        if words:
            tables = "search_texts CROSS JOIN cards USING (id)"
            conditions += ["folded GLOB :sieve", *(f"instr(folded, :{name})" for name in words)]
            parameters["sieve"] = _sieve(max(words.values(), key=len))
        return self._database.column(
            f"SELECT cards.id FROM {tables} WHERE {' AND '.join(conditions)} "
            f"ORDER BY {_ORDER_COLUMNS[search.order]}",
            parameters | words | {"today": today},
        )

    def entries(self, rows: Sequence[int]) -> Iterator[ScheduledCard]:
        """In the order given, without any that has left its deck since it was found."""
        sql = f"""SELECT body, {SCHEDULE_COLUMNS} FROM json_each(?) AS wanted
            CROSS JOIN cards ON cards.id = wanted.value JOIN card_texts ON card_texts.id = cards.id
            WHERE deck IS NOT NULL"""
        return map(_entry, self._database.rows(sql, (json_list(rows),)))

    def schedules(self, rows: Sequence[int]) -> dict[str, Schedule]:
        """As `entries`, by key, for a caller that needs no text."""
        sql = f"""SELECT cards.key, {SCHEDULE_COLUMNS} FROM json_each(?) AS wanted
            CROSS JOIN cards ON cards.id = wanted.value WHERE deck IS NOT NULL"""
        return {
            row[0]: schedule_in(row[1:]) for row in self._database.rows(sql, (json_list(rows),))
        }

    def askable(self, keys: Iterable[str]) -> set[str]:
        """Those of these cards that are in a deck and not suspended."""
        sql = """SELECT key FROM cards WHERE key IN (SELECT value FROM json_each(?))
            AND +deck IS NOT NULL AND NOT suspended"""
        return set(self._database.column(sql, (json_list(keys),)))

    def records(self, scope: Scope) -> list[QuizCandidate]:
        in_scope, parameters = scope_condition(scope)
        sql = f"""SELECT key, kind, family, "right", wrong FROM cards
            WHERE {in_scope} AND NOT suspended ORDER BY deck, position"""
        return [QuizCandidate(*row) for row in self._database.rows(sql, parameters)]

    def sizes(self) -> dict[str, int]:
        sql = "SELECT deck, count(*) FROM cards WHERE deck IS NOT NULL GROUP BY deck"
        return dict(self._database.rows(sql))

    def tags(self) -> list[str]:
        packed = self._database.column("SELECT DISTINCT tags FROM cards WHERE +deck IS NOT NULL")
        return sorted({tag for tags in packed for tag in unpacked_tags(tags)})


def _sieve(word: str) -> str:
    """A pattern that any text with this word matches. It begins at a rare letter, to
    which SQLite leaps, where `instr` would stop at each letter on the way.
    """
    start = word.index(min(word[:-2] or word[0], key=_COMMONEST_LAST.find))
    return "*" + word[start : start + 8].replace("*", "?").replace("[", "?") + "*"


def _entry(row: Sequence[Any]) -> ScheduledCard:
    return ScheduledCard(decode_card(row[0]), schedule_in(row[1:]))
