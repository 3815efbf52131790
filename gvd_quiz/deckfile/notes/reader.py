"""A Markdown or text note as a deck: each `question ::: answer` line is a card."""

import re

from gvd_quiz.cardtext.scanner import find_spans, masked, spliced, sub_in_prose
from gvd_quiz.deckfile import one_line
from gvd_quiz.deckfile.keys import Draft
from gvd_quiz.deckfile.nodes import Pairs, Text
from gvd_quiz.deckfile.notes import warnings
from gvd_quiz.deckfile.report import Refusal, Report
from gvd_quiz.deckfile.yaml.structs import read_struct
from gvd_quiz.kinds.base import Header

_FRONT_MATTER = re.compile(r"---[ \t]*\n(?=[\w-]+:)(.*?\n)(?:---|\.\.\.)[ \t]*(?=\n|\Z)", re.DOTALL)
_COMMENT = re.compile(r"<!--(?:(?!<!--).)*?-->", re.DOTALL)
# Quote marks, bullets, numbers, task boxes and heading marks before a question.
_MARKERS = re.compile(r"\s*(?:(?:>+|[-*+•]|\d{1,3}[.)]|\[[ xX]\]|#{1,6})\s++(?!:::\s))*+")
_CARD_LINE = re.compile(r"^.*:::.*", re.MULTILINE)
# A heading, the dashes under it, and the rows. Without the dashes, `|x| ::: size` is no table.
_TABLE = re.compile(
    r"""
    ^ [^|\n]*+ \| .*+
    \n (?=[^|\n]*+\|) [ >|:]*+ - [-|: ]*+ $
    (?: \n [^|\n]*+ \| .*+ )*+
    """,
    re.VERBOSE | re.MULTILINE,
)
_CELL = re.compile(r"(?:\\.|[^|])+")
_SEPARATOR_CELL = re.compile(r"\|\s*+:::\s*+\|")


def read_note(text: str, report: Report) -> tuple[Header, list[Draft]]:
    header = Header()
    warnings.warn_if_obsidian(text, report)
    if front_matter := _FRONT_MATTER.match(text):
        header = read_front_matter(front_matter[1])
        text = "\n" * front_matter[0].count("\n") + text[front_matter.end() :]
    if ":::" not in text:
        return header, []
    text = _without_comments(text)
    spans = find_spans(text)
    prose = masked(text, spans)
    warnings.report_hidden_cards(text, spans, report)
    warnings.warn_if_wrapped(text, prose, report)
    table_rows = _table_rows(text, prose)
    drafts: list[Draft] = []
    for number, line, hidden in one_line.matching_lines(_CARD_LINE, text, prose):
        if number in table_rows:
            _add_row(drafts, number + 1, line, report)
        elif not warnings.CONTAINER.match(hidden):
            start = markers.end() if (markers := _MARKERS.match(hidden)) else 0
            place = Text(number + 1, start + 1, line[start:])
            one_line.add_line(drafts, place, hidden[start:], report)
    return header, drafts


def _without_comments(text: str) -> str:
    if "<!--" not in text:
        return text
    comments = (comment.span() for comment in _COMMENT.finditer(masked(text)))
    return spliced(
        text, ((start, end, "\n" * text.count("\n", start, end)) for start, end in comments)
    )


def _table_rows(text: str, prose: str) -> set[int]:
    """Their line numbers, from 0."""
    rows: set[int] = set()
    if "|" in prose:
        for number, table, _ in one_line.matching_lines(_TABLE, text, prose):
            rows.update(range(number, number + table.count("\n") + 1))
    return rows


def _add_row(drafts: list[Draft], line: int, row: str, report: Report) -> None:
    """A cell with a `:::` is a card. A `:::` in a cell of its own joins its two neighbours."""
    row = sub_in_prose(_SEPARATOR_CELL, lambda cell: cell.replace("|", " "), row)
    for cell in _CELL.finditer(masked(row)):
        if ":::" in cell[0]:
            place = Text(line, cell.start() + 1, row[cell.start() : cell.end()])
            one_line.add_line(drafts, place, cell[0], report)


def read_front_matter(source: str) -> Header:
    """Takes the title and the tags. The rest, faults included, is some other program's."""
    from gvd_quiz.deckfile.yaml.parser import Malformed, TreeReader

    unheard = Report("")
    try:
        root = TreeReader(unheard, len(source)).read(source)
        pairs = root.pairs if isinstance(root, Pairs) else []
        ours = [pair for pair in pairs if pair[0].value.lower() in ("title", "tags")]
        return read_struct(Header, Pairs(1, 1, ours), unheard) or Header()
    except (Malformed, Refusal):
        return Header()
