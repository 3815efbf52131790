"""A card's schedule as the columns of its row."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import astuple, replace

from gvd_quiz.scheduling.events import NO_CARD
from gvd_quiz.scheduling.schedule import Schedule
from gvd_quiz.store.database import Database

SCHEDULE_COLUMNS = ", ".join(f'"{name}"' for name in Schedule.__struct_fields__)
_MARKS = ", ".join("?" for _ in Schedule.__struct_fields__)
_NEW_VALUES = ", ".join(f'excluded."{name}"' for name in Schedule.__struct_fields__)
_READ = f"SELECT {SCHEDULE_COLUMNS} FROM cards WHERE key = ?"
_SAVE = f"""
    INSERT INTO cards (key, {SCHEDULE_COLUMNS}) VALUES (?, {_MARKS})
    ON CONFLICT (key) DO UPDATE SET ({SCHEDULE_COLUMNS}) = ({_NEW_VALUES})"""


def schedule_in(row: Sequence[Any]) -> Schedule:
    schedule = Schedule(*row)
    return replace(schedule, suspended=bool(schedule.suspended))


def stored_schedule(database: Database, card: str) -> Schedule:
    rows = database.rows(_READ, (card,))
    return schedule_in(rows[0]) if rows else Schedule()


def save_schedule(database: Database, card: str, schedule: Schedule) -> None:
    if card != NO_CARD:
        database.run(_SAVE, (card, *astuple(schedule)))
