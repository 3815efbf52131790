import io
import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from importlib.resources import files
from textwrap import dedent
from zipfile import ZipFile

import pytest

from gvd_quiz.deckfile.loader import load_deck
from gvd_quiz.library.check import check_deck
from gvd_quiz.settings import save_setting

CREATED = int(datetime(2026, 1, 1, 4, tzinfo=UTC).timestamp())
BASIC = ("{{Front}}", "{{FrontSide}}<hr id=answer>{{Back}}")


@pytest.fixture(autouse=True)
def no_bundled_deck(home):
    save_setting(home / "config.toml", "bundled_deck", "hidden")


@pytest.fixture
def source(tmp_path):
    def write(name, content):
        path = tmp_path / "source" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else dedent(content).encode())
        return path

    return write


@pytest.fixture
def listed(run):
    return lambda *arguments: json.loads(run("cards", "--json", *arguments).stdout)


@pytest.fixture
def imported(run, home):
    """Imports a file, and gives the cards of the deck, which must pass `check`."""

    def import_file(path, *options):
        import_file.output = run("import", path, *options).output
        [deck] = map(load_deck, (home / "decks").glob("*.yaml"))
        assert check_deck(deck) == []
        return deck.cards

    return import_file


@pytest.fixture
def package(source):
    """Builds an .apkg. A note is its fields, and a card is its note's position and its columns."""

    def build(notes, cards=None, templates=(BASIC,), *, name="deck.apkg", **extra):
        model = {
            "name": "Mine",
            "type": int(extra.get("cloze", False)),
            "flds": [{"name": each} for each in ("Front", "Back", "Extra")],
            "tmpls": [{"name": "Card", "qfmt": q, "afmt": a} for q, a in templates],
        }
        decks = {1: {"name": "Lang::German"}, 2: {"name": "Lang::French"}}
        config = extra.get("config", {"schedVer": 2, "creationOffset": 0})
        with closing(sqlite3.connect(":memory:")) as database:
            schema = files("gvd_quiz.exchange.anki").joinpath("schema.sql").read_text("utf-8")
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
            collection = database.serialize()
        media = extra.get("media", {})
        packed = io.BytesIO()
        with ZipFile(packed, "w") as archive:
            archive.writestr("collection.anki2", collection)
            archive.writestr("media", json.dumps(dict(enumerate(media))))
            for number, data in enumerate(media.values()):
                archive.writestr(str(number), data)
        return source(name, packed.getvalue())

    return build


def insert(database, table, row):
    marks = ", ".join("?" * len(row))
    database.execute(f"INSERT INTO {table} ({', '.join(row)}) VALUES ({marks})", [*row.values()])
