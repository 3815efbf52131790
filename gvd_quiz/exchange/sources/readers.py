"""Which reader a source needs."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path

from gvd_quiz.deckfile.loader import load_deck
from gvd_quiz.errors import UserError
from gvd_quiz.exchange.imported import ImportedDeck, Request, TableOptions
from gvd_quiz.exchange.sources.anki.reader import read_package
from gvd_quiz.exchange.sources.notes import NOTE_SUFFIXES, read_notes
from gvd_quiz.exchange.sources.tables.reader import read_rows
from gvd_quiz.exchange.sources.tables.spreadsheets import SPREADSHEET_SUFFIXES
from gvd_quiz.paths import YAML_SUFFIXES

Reader = Callable[[Path, Request], AbstractContextManager[ImportedDeck]]

READERS: dict[str, Reader] = {
    **dict.fromkeys((".apkg", ".colpkg"), read_package),
    **dict.fromkeys(NOTE_SUFFIXES, read_notes),
    **dict.fromkeys((".csv", ".tsv", ".tab", ".txt", *SPREADSHEET_SUFFIXES), read_rows),
}
_ADVICE = {
    ".numbers": "Save the sheet as CSV first.",
    **dict.fromkeys((".anki2", ".anki21"), "In Anki, use File > Export to make an .apkg."),
}


def open_source(path: Path, request: Request) -> AbstractContextManager[ImportedDeck]:
    if not (path.is_file() or path.is_dir()):
        raise UserError(f"{path}: there is no such file or folder.")
    reader = read_notes if path.is_dir() else READERS.get(path.suffix.lower())
    if reader is None:
        raise UserError(_refusal(path))
    if reader is not read_rows and request.table != TableOptions():
        raise UserError(f"{path} is not a table, so the options for tables do not apply to it.")
    return reader(path, request)


def _refusal(path: Path) -> str:
    suffix = path.suffix.lower()
    if suffix not in YAML_SUFFIXES:
        known = f"Import reads {', '.join(READERS)} files, and folders of notes."
        return f"{path}: this type of file cannot be imported. {_ADVICE.get(suffix, known)}"
    loaded = load_deck(path)
    if loaded.cards:
        return f"{path} is a deck as it is. `gvd-quiz decks add` puts it in your library."
    return "\n".join([*map(str, loaded.problems[:3]), f"{path}: no cards could be read from it."])
