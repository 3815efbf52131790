"""Writes the text file that Anki imports, and CSV in which no cell is a spreadsheet formula."""

import csv
import io
from collections.abc import Iterable, Iterator

from gvd_quiz.exchange.exported import DeckToExport, Files
from gvd_quiz.exchange.own_csv import HEADINGS, guarded
from gvd_quiz.exchange.targets.anki_notes import AnkiNote, anki_notes, outgoing_media

_ANKI_HEADERS = (
    "#separator:tab\n#html:true\n#guid column:1\n#notetype column:2\n#deck column:3\n"
    "#tags column:6\n"
)


def write_csv(deck_to_export: DeckToExport) -> Files:
    rows = (
        (each.question, each.answer, each.hint, each.why, ", ".join(each.card.tags), each.card.kind)
        for each in deck_to_export.cards
    )
    # Without a byte-order mark, Excel takes the file for the local code page.
    return {deck_to_export.path: _table([HEADINGS, *rows], ",").encode("utf-8-sig")}


def write_anki_text(deck_to_export: DeckToExport) -> Files:
    rows = map(_anki_row, anki_notes(deck_to_export, outgoing_media()))
    return {deck_to_export.path: (_ANKI_HEADERS + _table(rows, "\t")).encode()}


def _anki_row(note: AnkiNote) -> Iterator[str]:
    """For Anki's stock note types, which have no field for a hint."""
    back = "<br><br>".join(filter(None, (note.answer, note.why)))
    note_type = "Cloze" if note.first.cloze else "Basic"
    if 1 in note.cards and not note.first.cloze:
        note_type, back = "Basic (and reversed card)", note.answer
    yield from (note.guid, note_type, note.first.deck.title)
    # In HTML an entity does the apostrophe's job, and is not seen on the card.
    for html in (note.question, back):
        yield html if guarded(html) == html else f"&#{ord(html[0])};{html[1:]}"
    yield note.tags


def _table(rows: Iterable[Iterable[str]], separator: str) -> str:
    """Every cell is quoted, so that a spreadsheet which expects semicolons splits none of them."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, quoting=csv.QUOTE_ALL, lineterminator="\n")
    writer.writerows(map(guarded, row) for row in rows)
    return text.getvalue()
