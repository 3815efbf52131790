"""The cards that could be studied on a day, before limits. Lists and counts share one query."""

from enum import Enum

from gvd_quiz.scheduling.day import Day
from gvd_quiz.search import Scope
from gvd_quiz.store.database import Database
from gvd_quiz.store.rows import scope_condition

_AVAILABLE = "NOT cards.suspended AND cards.buried_on <> :today"
# Of one family, a day shows a single card: the one longest due, or else the first new one.
_FIRST_OF_FAMILY = """(cards.family IS NULL OR NOT EXISTS (
    SELECT 1 FROM cards AS sibling INDEXED BY cards_by_family
    WHERE sibling.family = cards.family AND sibling.id <> cards.id AND (
        sibling.graded_on = :today
        OR NOT sibling.suspended AND sibling.buried_on <> :today
           AND coalesce(sibling.due, :today) <= :today
           AND (coalesce(sibling.due, :today + 1), sibling.position)
               < (coalesce(cards.due, :today + 1), cards.position))))"""


class QueueSection(Enum):
    """Each is a condition, the index that serves it, and an order."""

    NEW = f"due IS NULL AND {_FIRST_OF_FAMILY}", "cards_by_due", "deck, position"
    DUE = f"due <= :today AND {_FIRST_OF_FAMILY}", "cards_by_due", "due, deck, position"
    REPEAT = "repeat_since > 0 AND graded_on = :today", "cards_to_repeat", "repeat_since"


class QueueQueries:
    def __init__(self, database: Database, scope: Scope, today: Day) -> None:
        self._database = database
        self._in_scope, parameters = scope_condition(scope)
        self._parameters = parameters | {"today": today}

    def keys(self, section: QueueSection, limit: int = -1) -> list[str]:
        *_, order = section.value
        return self._database.column(
            f"SELECT key {self._from(section)} ORDER BY {order} LIMIT :limit",
            self._parameters | {"limit": limit},
        )

    def count(self, section: QueueSection) -> int:
        return int(self._database.value(f"SELECT count(*) {self._from(section)}", self._parameters))

    def count_by_deck(self, section: QueueSection) -> dict[str, int]:
        sql = f"SELECT deck, count(*) {self._from(section)} GROUP BY deck"
        return dict(self._database.rows(sql, self._parameters))

    def next_day(self, new_cards_allowed: bool) -> Day | None:
        """The first day after today on which a card in scope can be studied."""
        waiting = f"""SELECT due FROM cards INDEXED BY cards_by_due
            WHERE {self._in_scope} AND NOT suspended"""
        day: Day | None = self._database.value(
            f"""SELECT CASE WHEN :new_allowed AND EXISTS ({waiting} AND due IS NULL) THEN :today + 1
            ELSE max(:today + 1, ({waiting} AND due IS NOT NULL ORDER BY due LIMIT 1)) END""",
            self._parameters | {"new_allowed": new_cards_allowed},
        )
        return day

    def _from(self, section: QueueSection) -> str:
        condition, index, _ = section.value
        return (
            f"FROM cards INDEXED BY {index} WHERE {self._in_scope} AND {_AVAILABLE} AND {condition}"
        )
