"""Sums over the tallies and the schedule, for daily limits and statistics."""

from collections import Counter, defaultdict

from gvd_quiz.scheduling.day import Day
from gvd_quiz.scheduling.fold import Measure, Tallies
from gvd_quiz.store.catalogue import STATE_CONDITIONS
from gvd_quiz.store.database import Database
from gvd_quiz.store.rows import json_list, unpacked_tags

STAGES = ("new", "young", "mature", "suspended")
_EVER = range(2**31)


class Totals:
    def __init__(self, database: Database) -> None:
        self._database = database

    def on_day(self, day: Day) -> Counter[Measure]:
        sql = "SELECT measure, sum(amount) FROM tallies WHERE day = ? GROUP BY measure"
        return Counter({Measure(name): total for name, total in self._database.rows(sql, (day,))})

    def tallies(self) -> Tallies:
        rows = self._database.rows("SELECT * FROM tallies WHERE amount <> 0")
        return Counter({(day, Measure(name), label): total for day, name, label, total in rows})

    def by_day(self) -> dict[Day, Counter[Measure]]:
        days: dict[Day, Counter[Measure]] = defaultdict(Counter)
        sql = "SELECT day, measure, sum(amount) FROM tallies GROUP BY day, measure"
        for day, name, total in self._database.rows(sql):
            days[day][Measure(name)] = total
        return days

    def by_label(self, measure: Measure, days: range = _EVER) -> Counter[str]:
        sql = """SELECT label, sum(amount) FROM tallies
            WHERE day >= ? AND day < ? AND measure = ? AND amount > 0 GROUP BY label"""
        return Counter(dict(self._database.rows(sql, (days.start, days.stop, measure))))

    def last_days(self, *measures: Measure) -> dict[str, Day]:
        """The latest day on which each label of these measures was tallied."""
        sql = """SELECT label, max(day) FROM tallies
            WHERE measure IN (SELECT value FROM json_each(?)) AND amount > 0 GROUP BY label"""
        return dict(self._database.rows(sql, (json_list(measures),)))

    def due_by_day(self, last_day: Day) -> dict[Day, int]:
        sql = """SELECT due, count(*) FROM cards INDEXED BY cards_by_due
            WHERE due <= ? AND deck IS NOT NULL AND NOT suspended GROUP BY due"""
        return dict(self._database.rows(sql, (last_day,)))

    def stages(self) -> dict[str, int]:
        counts = ", ".join(f"count(*) FILTER (WHERE {STATE_CONDITIONS[stage]})" for stage in STAGES)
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
