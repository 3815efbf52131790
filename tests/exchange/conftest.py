import io
import json
from textwrap import dedent
from zipfile import ZipFile

import pytest

from gvd_quiz.deckfile.loader import load_deck
from gvd_quiz.library.check import check_deck
from gvd_quiz.settings import save_setting
from tests.exchange.anki_collection import BASIC, collection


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
    """Builds an .apkg round a `collection`."""

    def build(notes, cards=None, templates=(BASIC,), *, name="deck.apkg", **extra):
        media = extra.get("media", {})
        packed = io.BytesIO()
        with ZipFile(packed, "w") as archive:
            archive.writestr("collection.anki2", collection(notes, cards, templates, **extra))
            archive.writestr("media", json.dumps(dict(enumerate(media))))
            for number, data in enumerate(media.values()):
                archive.writestr(str(number), data)
        return source(name, packed.getvalue())

    return build
