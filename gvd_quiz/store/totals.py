"""Sums over the tallies and the schedule, for daily limits and statistics."""

from collections import Counter

from gvd_quiz.scheduling.day import Day
from gvd_quiz.scheduling.fold import Measure, Tallies
from gvd_quiz.store.catalogue import STATES
from gvd_quiz.store.database import Database
from gvd_quiz.store.scope import unpacked_tags

STAGES = ("new", "young", "mature", "suspended")


class Totals:
    def __init__(self, database: Database) -> None:
        self._database = database

    def on_day(self, day: Day) -> Counter[Measure]:
        sql = "SELECT measure, sum(amount) FROM tallies WHERE day = ? GROUP BY measure"
        return Counter({Measure(name): total for name, total in self._database.rows(sql, (day,))})

    def tallies(self) -> Tallies:
        rows = self._database.rows("SELECT * FROM tallies WHERE amount <> 0")
        return Counter({(day, Measure(name), label): total for day, name, label, total in rows})

    def due_by_day(self, last_day: Day) -> dict[Day, int]:
        sql = """SELECT due, count(*) FROM cards INDEXED BY cards_by_due
            WHERE due <= ? AND deck IS NOT NULL AND NOT suspended GROUP BY due"""
        return dict(self._database.rows(sql, (last_day,)))

    def stages(self) -> dict[str, int]:
        counts = ", ".join(f"count(*) FILTER (WHERE {STATES[stage]})" for stage in STAGES)
        row = self._database.rows(f"SELECT {counts} FROM cards WHERE +deck IS NOT NULL")[0]
        return dict(zip(STAGES, row, strict=True))

    def answers_by_topic(self) -> tuple[Counter[str], Counter[str]]:
        """Right and wrong answers by tag; a card without tags counts under its deck."""
        right: Counter[str] = Counter()
        wrong: Counter[str] = Counter()
        for deck, tags, rights, wrongs in self._database.rows(
            """SELECT deck, tags, sum("right"), sum(wrong) FROM cards
            WHERE +deck IS NOT NULL AND "right" + wrong > 0 GROUP BY +deck, tags"""
        ):
            for topic in unpacked_tags(tags) or [deck]:
                right[topic] += rights
                wrong[topic] += wrongs
        return right, wrong
