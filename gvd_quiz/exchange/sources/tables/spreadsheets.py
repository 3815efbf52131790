"""The rows of one sheet of an Excel or OpenDocument workbook."""

import io
from datetime import datetime, time
from pathlib import Path
from zipfile import BadZipFile, ZipFile, is_zipfile

from gvd_quiz.errors import UserError, suggest
from gvd_quiz.exchange.limits import MAX_COLLECTION_BYTES, over
from gvd_quiz.exchange.sources.tables.rows import Row
from gvd_quiz.textfile import read_bytes

SPREADSHEET_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")


def read_sheet(path: Path, wanted: str | None, remarks: list[str]) -> list[Row]:
    sheets = _sheets(path)
    filled = [
        name for name, rows in sheets.items() if any(cell != "" for row in rows for cell in row)
    ]
    name = _named(path, wanted, list(sheets)) if wanted else next(iter(filled), None)
    if name is None:
        raise UserError(f"{path}: the workbook is empty.")
    if not wanted and filled[1:]:
        remarks.append(
            f"The sheet '{name}' is taken. --sheet chooses another: {', '.join(filled[1:20])}."
        )
    numbered = list(enumerate(sheets[name], 1))
    fractions = ((n, c) for n, row in numbered for c in row if isinstance(c, float) and c % 1)
    if fraction := next(fractions, None):
        remarks.append(
            f"Row {fraction[0]} has the number {_text(fraction[1])}. Numbers come without their "
            "format, so 25% is 0.25. To keep it, save the sheet as CSV."
        )
    rows = (Row(number, list(map(_text, cells))) for number, cells in numbered)
    return [row for row in rows if row.filled]


def _sheets(path: Path) -> dict[str, list[list[object]]]:
    from python_calamine import CalamineError, CalamineWorkbook

    file = io.BytesIO(read_bytes(path))
    try:
        if (
            is_zipfile(file)
            and sum(e.file_size for e in ZipFile(file).infolist()) > MAX_COLLECTION_BYTES
        ):
            raise UserError(f"{path}: unpacked, it is {over(MAX_COLLECTION_BYTES)}.")
        file.seek(0)
        workbook = CalamineWorkbook.from_filelike(file)
        return {
            name: [
                list(row)
                for row in workbook.get_sheet_by_name(name).to_python(skip_empty_area=False)
            ]
            for name in workbook.sheet_names
        }
    except (CalamineError, BadZipFile, OSError, ValueError, NotImplementedError) as error:
        raise UserError(
            f"{path}: this cannot be read as a workbook ({error}). Save the sheet as CSV."
        ) from error


def _named(path: Path, wanted: str, names: list[str]) -> str:
    for name in (
        *(n for n in names if n == wanted),
        *(n for n in names if n.casefold() == wanted.casefold()),
    ):
        return name
    if wanted.isdecimal() and 0 < int(wanted[:9]) <= len(names):
        return names[int(wanted) - 1]
    raise UserError(f"{path}: there is no sheet '{wanted}'. {suggest(wanted, names)}")


def _text(cell: object) -> str:
    match cell:
        case bool():
            return str(cell).upper()
        case float():
            return f"{cell:.15g}"
        case datetime() if cell.time() == time():
            return str(cell.date())
    return str(cell).replace("\xa0", " ").replace("\r\n", "\n").strip()
