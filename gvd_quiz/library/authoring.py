"""Making decks and adding to them."""

import re
from pathlib import Path

from gvd_quiz.cards import Deck
from gvd_quiz.deckfile.starter import starter_deck, starter_note
from gvd_quiz.deckfile.yaml.emitter import dump_deck
from gvd_quiz.errors import UserError
from gvd_quiz.library.library import Library
from gvd_quiz.library.sources import absolute, is_bundled
from gvd_quiz.paths import DECK_SUFFIXES, NOTE_SUFFIXES
from gvd_quiz.textfile import read_bytes, write_atomically

# What every system takes as a file name, and a folder listing does not hide.
_DECK_NAME = re.compile(r"""[^\s.<>:"/\\|?*\x00-\x1f][^<>:"/\\|?*\x00-\x1f]{0,99}""")


def create_deck(library: Library, name: str, with_examples: bool = True) -> Deck:
    """A plain name goes into the deck folder. A path to a deck or a note is written and linked."""
    suffix = Path(name).suffix.lower()
    is_path = suffix in DECK_SUFFIXES
    stem = Path(name).stem if is_path else name
    if not _DECK_NAME.fullmatch(stem):
        raise UserError(f"'{name}' cannot name a deck. Try letters, digits, spaces and hyphens.")
    path = absolute(Path(name)) if is_path else library.folder / f"{name}.yaml"
    if path.exists():
        raise UserError(f"{path} already exists.")
    library.refresh()
    for deck in library.decks():
        if deck.id.casefold() == stem.casefold():  # one file name on macOS and Windows
            raise UserError(f"There is already a deck '{deck.id}', in {deck.path}.")
    if with_examples:
        text = starter_note(stem) if suffix in NOTE_SUFFIXES else starter_deck(stem)
    elif suffix in NOTE_SUFFIXES:
        raise UserError(f"A note without cards is no deck. Leave '{suffix}' out of the name.")
    else:
        text = dump_deck({"id": stem, "title": stem}, [])
    write_atomically(path, text.encode())
    return library.link(path)[0]


def editable_path(library: Library, original: Path) -> Path:
    """For a bundled deck, the user's own copy: it has the same id, and so the same progress."""
    if not is_bundled(str(original)):
        return original
    library.refresh()
    if (deck := library.deck(original.stem)) and not is_bundled(deck.path):
        return Path(deck.path)
    copy = library.folder / original.name
    while copy.exists():
        copy = copy.with_stem(f"my-{copy.stem}")
    write_atomically(copy, read_bytes(original))
    library.refresh()
    return copy
