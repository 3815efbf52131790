"""The cards that could be studied on a day, before limits. Lists and counts share one query."""

from collections import Counter
from enum import Enum

from gvd_quiz.scheduling.day import Day
from gvd_quiz.scheduling.schedule import Schedule
from gvd_quiz.search import Scope
from gvd_quiz.store.database import Database
from gvd_quiz.store.rows import SCHEDULE_COLUMNS, scope_condition, unpacked_tags

_AVAILABLE = "NOT cards.suspended AND cards.buried_on <> :today"
_SIBLING = """SELECT 1 FROM cards AS sibling INDEXED BY cards_by_family
    WHERE sibling.family = cards.family AND sibling.id <> cards.id"""
# Of one family, a day shows a single card: the one longest due, or else the first new one.
_FIRST_OF_FAMILY = f"""(cards.family IS NULL OR NOT EXISTS ({_SIBLING} AND (
        sibling.graded_on = :today
        OR NOT sibling.suspended AND sibling.buried_on <> :today
           AND coalesce(sibling.due, :today) <= :today
           AND (coalesce(sibling.due, :today + 1), sibling.position)
               < (coalesce(cards.due, :today + 1), cards.position))))"""
_NOT_SEEN_TODAY = f"""graded_on < :today AND (
    cards.family IS NULL OR NOT EXISTS ({_SIBLING} AND sibling.graded_on = :today))"""


class QueueSection(Enum):
    """Each is a condition, the index that serves it, and an order."""

    NEW = f"due IS NULL AND {_FIRST_OF_FAMILY}", "cards_by_due", "position"
    DUE = f"due <= :today AND {_FIRST_OF_FAMILY}", "cards_by_due", "due, position"
    REPEAT = "repeat_since > 0 AND graded_on = :today", "cards_to_repeat", "repeat_since"
    STUDIED = f"due IS NOT NULL AND {_NOT_SEEN_TODAY}", "cards_by_due", "due, position"


class QueueQueries:
    def __init__(self, database: Database, scope: Scope, today: Day) -> None:
        self._database = database
        self._in_scope, parameters = scope_condition(Scope(None, scope.tags, scope.kinds))
        self._parameters = parameters | {"today": today}
        held = database.column("SELECT deck_id FROM files WHERE active ORDER BY deck_id")
        chosen = set(held if scope.decks is None else scope.decks)
        self.decks: list[str] = [deck for deck in held if deck in chosen]

    def cards(self, section: QueueSection, deck: str, limit: int) -> list[tuple[str, Day, str]]:
        """Each one's key, due day and family."""
        return self._database.rows(
            f"SELECT key, due, family {self._from(section)} AND deck = :deck "
            f"ORDER BY {section.value[2]} LIMIT :limit",
            self._parameters | {"deck": deck, "limit": limit},
        )

    def repeats(self) -> list[tuple[str, str]]:
        """Each one's key and deck, in any deck."""
        sql = f"SELECT key, deck {self._from(QueueSection.REPEAT)} ORDER BY repeat_since"
        return self._database.rows(sql, self._parameters)

    def studied(self, deck: str, due_by: Day = 2**31) -> list[tuple[str, str | None, Schedule]]:
        """The key, family and schedule of each card that could be reviewed early."""
        rows = self._database.rows(
            f"SELECT key, family, {SCHEDULE_COLUMNS} {self._from(QueueSection.STUDIED)} "
            "AND deck = :deck AND due <= :due_by ORDER BY due, position",
            self._parameters | {"deck": deck, "due_by": due_by},
        )
        return [(row[0], row[1], Schedule(*row[2:])) for row in rows]

    def count(self, section: QueueSection, deck: str) -> int:
        sql = f"SELECT count(*) {self._from(section)} AND deck = :deck"
        return int(self._database.value(sql, self._parameters | {"deck": deck}))

    def count_by_tags(self, section: QueueSection | None, deck: str) -> Counter[tuple[str, ...]]:
        """Without a section, of all the deck's cards."""
        cards = self._from(section) if section else "FROM cards WHERE TRUE"
        sql = f"SELECT tags, count(*) {cards} AND deck = :deck GROUP BY tags"
        rows = self._database.rows(sql, self._parameters | {"deck": deck})
        return Counter({tuple(unpacked_tags(tags)): count for tags, count in rows})

    def unseen_and_all(self, deck: str) -> tuple[int, int]:
        """Of the whole deck's cards that are not suspended."""
        sql = """SELECT count(*) - count(due), count(*) FROM cards INDEXED BY cards_by_due
            WHERE deck = ? AND NOT suspended"""
        unseen, cards = self._database.rows(sql, (deck,))[0]
        return unseen, cards

    def next_day(self, deck: str, new_cards_allowed: bool) -> Day | None:
        """The first day after today on which a card in scope can be studied."""
        waiting = f"""SELECT due FROM cards INDEXED BY cards_by_due
            WHERE deck = :deck AND {self._in_scope} AND NOT suspended"""
        day: Day | None = self._database.value(
            f"""SELECT CASE WHEN :new_allowed AND EXISTS ({waiting} AND due IS NULL) THEN :today + 1
            ELSE max(:today + 1, ({waiting} AND due IS NOT NULL ORDER BY due LIMIT 1)) END""",
            self._parameters | {"deck": deck, "new_allowed": new_cards_allowed},
        )
        return day

    def _from(self, section: QueueSection) -> str:
        condition, index, _ = section.value
        return (
            f"FROM cards INDEXED BY {index} WHERE {self._in_scope} AND {_AVAILABLE} AND {condition}"
        )
