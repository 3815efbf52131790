"""A table to notes."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from gvd_quiz.cardtext.escaping import plain_to_markdown
from gvd_quiz.cardtext.scanner import masked
from gvd_quiz.deckfile.report import MAX_CARDS
from gvd_quiz.errors import UserError
from gvd_quiz.exchange import own_csv
from gvd_quiz.exchange.imported import (
    ImportedDeck,
    LeftOut,
    Note,
    Request,
    TableOptions,
    Unusable,
    read_source_text,
)
from gvd_quiz.exchange.limits import MAX_MEDIA_FILE_BYTES
from gvd_quiz.exchange.media import Load, Media
from gvd_quiz.exchange.sources.anki.reader import note_id, tags_of
from gvd_quiz.exchange.sources.gaps import HAS_GAP, as_our_gaps
from gvd_quiz.exchange.sources.html import html_to_markdown
from gvd_quiz.exchange.sources.tables.layout import Table, read_table
from gvd_quiz.exchange.sources.tables.rows import Row, TableError
from gvd_quiz.textfile import read_bytes

# Anki's own tags, in use rather than talked about: "What does <b> do?" is plain text.
_HTML = re.compile(
    r"[^\s<]</(?:b|i|u|p|div|span|li|su[bp]|strong|em)>|\S ?<br ?/?>\S|<img [^<>]*src="
)
_OVERLONG = "it has more cells than the table has columns; put a cell with a separator in quotes"


@contextmanager
def read_rows(path: Path, request: Request) -> Iterator[ImportedDeck]:
    text = read_source_text(path)
    try:
        table = read_table(text, path.suffix.lower(), request.table)
    except TableError as error:
        raise UserError(f"{path}:{error.line}: {error}.") from error
    if len(table.rows) > MAX_CARDS:
        raise UserError(f"{path}: it has more than the limit of {MAX_CARDS:,} rows. Split it.")
    imported = ImportedDeck(
        path.stem, Media(request.media_folder, partial(_file_in, path.resolve().parent))
    )
    markup = request.table.markup or _markup(table, text)
    convert = _converter(markup, table, imported.media)
    imported.remarks += _remarks(table)
    question = table.columns.roles.get("question", 0)
    imported.left_out += [
        LeftOut(f"{path.name}:{row.line}", _OVERLONG, row.cell(question)) for row in table.overlong
    ]
    for done, row in enumerate(table.rows):
        request.progress("Converting rows", done, len(table.rows))
        place = f"{path.name}:{row.line}"
        try:
            imported.notes.append(_note(place, row, table, request.table, convert))
        except Unusable as reason:
            imported.left_out.append(
                LeftOut(place, str(reason), row.cell(question) or row.cells[0])
            )
    yield imported


def _file_in(folder: Path, name: str) -> Load | None:
    try:
        file = (folder / name).resolve()
        is_ours = file.is_relative_to(folder) and file.is_file()
    except (OSError, ValueError):
        return None
    return partial(read_bytes, file, MAX_MEDIA_FILE_BYTES) if is_ours else None


def _markup(table: Table, text: str) -> str:
    if stated := table.anki.word("html").lower():
        return "html" if stated == "true" else "plain"
    if tuple(table.columns.names) == own_csv.HEADINGS:
        return "markdown"
    return "html" if "<" in text and _HTML.search(masked(text)) else "plain"


def _converter(markup: str, table: Table, media: Media) -> Callable[[str], str]:
    if markup == "markdown":
        return own_csv.unguarded
    if markup == "plain":
        return plain_to_markdown
    if table.anki.word("html"):
        return partial(html_to_markdown, media=media)
    # Where HTML is only our guess, a cell without any keeps its line breaks and its `a<b`.
    return lambda cell: (
        html_to_markdown(cell, media)
        if re.search(r"<\w[^<>]*>|&\w+;", cell)
        else plain_to_markdown(cell)
    )


def _remarks(table: Table) -> Iterator[str]:
    columns = table.columns
    for row in table.above:
        yield f"Line {row.line} is taken for a title: {' '.join(filter(None, row.cells))[:60]}"
    if not table.header and not table.anki.are_present and table.rows:
        first = table.rows[0].line
        yield f"Line {first} is taken for a card. If it names the columns, add --header."
    if columns.names or columns.others or columns.roles.get("question"):
        roles = [role for role in ("question", "answer", "tags") if role in columns.roles]
        taken = ", ".join(f"--{role} {columns.label(role)}" for role in roles)
        yield f"Columns taken: {taken}"


def _note(
    place: str, row: Row, table: Table, options: TableOptions, convert: Callable[[str], str]
) -> Note:
    def cell(role: str) -> str:
        return row.cell(table.columns.roles.get(role))

    note_type = (cell("notetype") or table.anki.word("notetype")).casefold()
    others = {column: row.cell(column) for column in table.columns.others if row.cell(column)}
    reverse = options.reverse or "reverse" in note_type
    if "optional" in note_type:  # its third field asks for the reversed card
        reverse = options.reverse or bool(others.pop(min(table.columns.others, default=0), ""))
    question, answer = convert(cell("question")), convert(cell("answer"))
    extras = [
        convert(cell("why")),
        *(_labelled(convert(text), column, table) for column, text in others.items()),
    ]
    is_cloze = bool(HAS_GAP.search(question))
    if is_cloze:
        question, answer, extras = as_our_gaps(question), "", [answer, *extras]
    words = own_csv.unguarded(cell("tags"))
    is_list = not table.anki.are_present and ("," in words or _names_topics(table))
    tags = [*(words.split(",") if is_list else words.split()), *table.anki.word("tags").split()]
    return Note(
        place,
        question,
        answer,
        is_cloze=is_cloze,
        reverse=reverse and not is_cloze,
        type_in="type in" in note_type and not is_cloze,
        hint=convert(cell("hint")),
        why="\n".join(filter(None, extras)),
        tags=tags_of([cell("deck") or table.anki.word("deck")], tags),
        id=note_id(cell("guid")) if cell("guid") else "",
    )


def _names_topics(table: Table) -> bool:
    """Anki parts tags with spaces, but a topic or one of our own tags may have several words."""
    names, column = table.columns.names, table.columns.roles.get("tags", 0)
    is_topic = column < len(names) and not names[column].casefold().startswith("tag")
    return is_topic or tuple(names) == own_csv.HEADINGS


def _labelled(text: str, column: int, table: Table) -> str:
    name = Row(0, table.columns.names).cell(column)
    return f"{plain_to_markdown(name)}: {text}" if name and text else text
