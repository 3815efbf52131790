"""A text file as a table: its separator, its header, its rows and what its columns hold."""

import re
from collections import Counter

from msgspec import Struct

from gvd_quiz.exchange.incoming import TableOptions
from gvd_quiz.exchange.markup.from_html import KNOWN_TAG
from gvd_quiz.exchange.tables import rows as splitting
from gvd_quiz.exchange.tables.anki_headers import (
    SPECIAL_COLUMNS,
    AnkiHeaders,
    read_headers,
    separator_named,
)
from gvd_quiz.exchange.tables.columns import Columns, choose_columns, header_position
from gvd_quiz.exchange.tables.rows import Row, TableError


class Table(Struct, frozen=True):
    anki: AnkiHeaders
    above: list[Row]  # a title, and whatever else comes before the header
    header: Row | None
    rows: list[Row]
    overlong: list[Row]  # with more cells than the table has columns
    columns: Columns


def read_table(text: str, suffix: str, options: TableOptions) -> Table:
    text = _unfenced(text).replace("\xa0", " ")
    lines = text.split("\n")
    anki = read_headers(lines)
    separator = _separator(lines, anki, suffix, options)
    if options.card_separator:
        rows = list(splitting.records_of(text, separator, separator_named(options.card_separator)))
    else:
        rows = list(splitting.rows_of(lines, anki.lines, separator, anki.are_present))
    above, header, rows = (
        ([], None, rows) if anki.are_present and not options.header else _divided(rows, options)
    )
    if not rows:
        raise TableError(header.line if header else 1, "there are no rows to make cards of")
    overlong: list[Row] = []
    if separator in ",;" and not anki.are_present:
        rows, overlong = _fitted(rows, header, lines, separator, bool(options.separator))
    listed = [name.strip() for name in anki.values.get("columns", "").split(separator)]
    names = header.cells if header else listed if any(listed) else []
    special = {role: anki.word(f"{role} column") for role in SPECIAL_COLUMNS}
    wanted = {role: name for role, name in special.items() if name not in ("", "0")}
    if wanted.get("tags", "").isdecimal() and _holds_html(rows, int(wanted["tags"][:9]) - 1):
        wanted["tags"] = str(
            max(at for row in rows for at, cell in enumerate(row.cells, 1) if cell)
        )
    columns = choose_columns(names, rows or overlong, wanted | options.columns, anki.are_present)
    return Table(anki, above, header, rows, overlong, columns)


def _unfenced(text: str) -> str:
    """A table that was copied from a chat or a web page may still be in its code fence."""
    first, _, rest = text.partition("\n")
    is_fenced = re.fullmatch(r"```\w* *", first) and rest.rstrip().endswith("\n```")
    return "\n" + rest.rstrip().removesuffix("```") if is_fenced else text


def _holds_html(rows: list[Row], column: int) -> bool:
    """Then the header that calls it tags is stale. Anki writes the tags last."""
    return any(KNOWN_TAG.search(row.cell(column)) for row in rows)


def _separator(lines: list[str], anki: AnkiHeaders, suffix: str, options: TableOptions) -> str:
    stated = separator_named(options.separator) if options.separator else anki.separator
    # A spreadsheet that saves Anki's file anew changes the separator, but not its header.
    if stated and (options.separator or any(stated in line for line in lines[anki.lines :])):
        if stated in ("\n", '"'):
            raise TableError(1, "neither a line break nor a quote can separate the sides of a card")
        return stated
    if not any(line.strip() for line in lines[anki.lines :]):
        raise TableError(1, "there are no rows to make cards of")
    likely = splitting.likely_separators(lines, anki.lines, anki.are_present)
    if len(likely) > 1:
        likely = [each for each in likely if _has_header(lines, anki, each, options)] or likely
    if len(likely) > 1 and suffix == ".csv":
        likely = [each for each in likely if each in ",;"] or likely
    if len(likely) == 1:
        return likely[0]
    if not likely and any("{{c1::" in line for line in lines[:20]):
        return "\t"  # a list of cloze texts
    cause = " or ".join(map(repr, likely)) + " could each" if likely else "nothing seems to"
    raise TableError(
        anki.lines + 1, f"{cause} separate the questions from the answers. Name it with --separator"
    )


def _has_header(lines: list[str], anki: AnkiHeaders, separator: str, options: TableOptions) -> bool:
    try:
        rows = list(splitting.rows_of(lines[: anki.lines + 15], anki.lines, separator, False))
    except TableError:
        rows = [Row(1, line.replace('"', "").split(separator)) for line in lines[:15]]
    return header_position(rows, options.columns) is not None


def _divided(rows: list[Row], options: TableOptions) -> tuple[list[Row], Row | None, list[Row]]:
    """The rows above the header, the header, and the rows of cards."""
    position = None if options.header is False else header_position(rows, options.columns)
    first_full = next((at for at, row in enumerate(rows[:10]) if _may_be_card(row)), 0)
    if position is None and options.header and rows:
        position = first_full
    if position is None:
        return rows[:first_full], None, rows[first_full:]
    header = rows[position]
    return (
        rows[:position],
        header,
        [row for row in rows[position + 1 :] if row.cells != header.cells],
    )


def _may_be_card(row: Row) -> bool:
    return row.filled > 1 or "{{c" in "".join(row.cells)


def _fitted(
    rows: list[Row], header: Row | None, lines: list[str], separator: str, was_named: bool
) -> tuple[list[Row], list[Row]]:
    """Sets apart the rows in which an unquoted comma would cut an answer short."""
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    if not widths:
        return rows, []
    if was_named and not header and min(widths) == 2:  # as Quizlet reads it: the first one counts
        return [_in_two(row, lines[row.line - 1], separator) for row in rows], []
    width = len(header.cells) if header else max(sorted(widths), key=widths.__getitem__)
    return (
        [row for row in rows if not any(row.cells[width:])],
        [row for row in rows if any(row.cells[width:])],
    )


def _in_two(row: Row, line: str, separator: str) -> Row:
    if not any(row.cells[2:]):
        return row
    is_quoted = '"' in line
    rest = f"{separator} ".join(row.cells[1:]) if is_quoted else line.partition(separator)[2]
    return Row(row.line, [row.cells[0], rest.strip()])
