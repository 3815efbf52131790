"""Reads a source that ought to be text."""

from pathlib import Path

from gvd_quiz.errors import UserError
from gvd_quiz.textfile import decode, read_bytes, without_colour_codes

_SIGNATURES = {
    b"PK\x03\x04": "a zip archive, such as an Anki package or an Excel workbook",
    b"\xd0\xcf\x11\xe0": "an Office document",
    b"%PDF-": "a PDF",
    b"SQLite format 3\0": "a database",
    b"{\\rtf": "a rich text document",
}


def read_source_text(path: Path) -> str:
    data = read_bytes(path)
    for signature, kind in _SIGNATURES.items():
        if data.startswith(signature):
            raise UserError(f"{path}: in spite of its name, this is not a text file but {kind}.")
    text = decode(data)
    if "\0" in text:
        raise UserError(f"{path}: this is not a text file. If it should be, save it as UTF-8.")
    return without_colour_codes(text)
