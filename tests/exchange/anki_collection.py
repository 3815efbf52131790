"""Builds the database of an Anki package."""

import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from importlib.resources import files

CREATED = int(datetime(2026, 1, 1, 4, tzinfo=UTC).timestamp())
BASIC = ("{{Front}}", "{{FrontSide}}<hr id=answer>{{Back}}")


def collection(notes, cards, templates, **extra):
    """A note is its fields, and a card is its note's position and its columns."""
    model = {
        "name": "Mine",
        "type": int(extra.get("cloze", False)),
        "flds": [{"name": each} for each in ("Front", "Back", "Extra")],
        "tmpls": [{"name": "Card", "qfmt": q, "afmt": a} for q, a in templates],
    }
    decks = {1: {"name": "Lang::German"}, 2: {"name": "Lang::French"}}
    config = extra.get("config", {"schedVer": 2, "creationOffset": 0})
    with closing(sqlite3.connect(":memory:")) as database:
        schema = files("gvd_quiz.exchange.targets").joinpath("anki_schema.sql").read_text("utf-8")
        database.executescript(schema)
        database.execute(
            "INSERT INTO col (crt, conf, models, decks) VALUES (?, ?, ?, ?)",
            (CREATED, *map(json.dumps, (config, {7: model}, decks))),
        )
        for at, fields in enumerate(notes):
            row = {"id": at, "guid": f"guid{at}", "mid": 7, "tags": extra.get("tags", "")}
            insert(database, "notes", row | {"flds": "\x1f".join(fields)})
        usual = dict.fromkeys(("ord", "type", "queue", "due", "ivl", "factor", "lapses"), 0)
        for at, card in enumerate(cards or [{"nid": at} for at in range(len(notes))]):
            insert(database, "cards", usual | {"id": at, "did": 1, "mod": CREATED} | card)
        for review in extra.get("reviews", ()):
            insert(database, "revlog", {"type": 1, "time": 3000, "factor": 2500} | review)
        database.executescript(extra.get("sql", ""))
        database.commit()
        return database.serialize()


def insert(database, table, row):
    marks = ", ".join("?" * len(row))
    database.execute(f"INSERT INTO {table} ({', '.join(row)}) VALUES ({marks})", [*row.values()])
