"""A Markdown or text note as a deck. Its headings and #tags are its cards' tags."""

import re
from bisect import bisect_right
from functools import lru_cache

from gvd_quiz.cardtext.plain import plain_line
from gvd_quiz.cardtext.scanner import find_spans, masked, spliced, sub_in_prose
from gvd_quiz.deckfile import one_line
from gvd_quiz.deckfile.keys import Draft
from gvd_quiz.deckfile.nodes import Items, Node, Pairs, Text
from gvd_quiz.deckfile.notes import blocks, warnings
from gvd_quiz.deckfile.notes.blocks import Block, Line
from gvd_quiz.deckfile.report import Refusal, Report
from gvd_quiz.deckfile.yaml.structs import read_struct
from gvd_quiz.errors import UserError
from gvd_quiz.kinds.base import Entry, Header, Sibling, tag_list
from gvd_quiz.kinds.cloze import cloze_siblings

_FRONT_MATTER = re.compile(r"---[ \t]*\n(?=[\w-]+:)(.*?\n)(?:---|\.\.\.)[ \t]*(?=\n|\Z)", re.DOTALL)
_COMMENT = re.compile(r"<!--(?:(?!<!--).)*?-->", re.DOTALL)
_CARD_LINE = re.compile(r"^.*:::.*", re.MULTILINE)
_ANY_LINE = re.compile(r"^.*", re.MULTILINE)
_HEADING_LINE = re.compile(r"^ {,3}#{1,6} .*", re.MULTILINE)
_MAY_HAVE_BLOCKS = re.compile(r"^ {,3}[Qq]:|\{\{[cC]\d", re.MULTILINE)
_HIGHLIGHT_MARK = re.compile(r"(?<==)=")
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
    has_blocks = header.highlights or _MAY_HAVE_BLOCKS.search(text)
    if ":::" not in text and not has_blocks:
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
            start = markers.end() if (markers := blocks.MARKERS.match(hidden)) else 0
            place = Text(number + 1, start + 1, line[start:])
            one_line.add_line(drafts, place, hidden[start:], report)
    found = [
        Block(each.node.line, getattr(each.node, "value", ""), each.question, each.answer)
        for each in drafts
    ]
    if has_blocks:
        outside_code = masked(text, [span for span in spans if span.kind != "maths"])
        lines = _lines(text, prose, outside_code, table_rows)
        found += blocks.blocks_in(lines, header.highlights)
    starts, headings = _headings(text, prose)
    return header, [
        draft
        for block in sorted(found, key=lambda block: block.line)
        if (draft := _draft(block, headings[bisect_right(starts, block.line) - 1], header, report))
    ]


def _lines(text: str, prose: str, outside_code: str, table_rows: set[int]) -> list[Line]:
    lines, position = [], 0
    for number, line, hidden in one_line.matching_lines(_ANY_LINE, text, prose):
        codeless = outside_code[position : position + len(line)]
        lines.append(Line(number + 1, line, hidden, codeless, number in table_rows))
        position += len(line) + 1
    return lines


def _headings(text: str, prose: str) -> tuple[list[int], list[tuple[str, ...]]]:
    """The line on which each section starts, and the tags that the headings above it give."""
    starts, tags = [0], [tag_list(())]
    levels: dict[int, tuple[str, ...]] = {}
    for number, line, hidden in one_line.matching_lines(_HEADING_LINE, text, prose):
        if ":::" not in hidden and (heading := blocks.HEADING.match(line)):
            name = plain_line(blocks.HASHTAG.sub("", heading[2]))
            levels = {level: each for level, each in levels.items() if level < len(heading[1])}
            levels[len(heading[1])] = (name, *blocks.hashtags_in(heading[2]))
            starts.append(number + 1)
            tags.append(tag_list(tuple(tag for each in levels.values() for tag in each)))
    return starts, tags


def _draft(block: Block, headings: tuple[str, ...], header: Header, report: Report) -> Draft | None:
    """Its node has the keys that the card would have in a YAML deck."""
    place, tags = Text(block.line, 1), tuple(blocks.hashtags_in(block.source))
    try:
        if block.answer is None:
            sides = {"cloze": blocks.without_trailing_tags(block.question)}
            if not header.highlights and sides["cloze"].count("==") > 1:
                sides["cloze"] = sub_in_prose(_HIGHLIGHT_MARK, lambda _: r"\=", sides["cloze"])
            question, siblings = cloze_siblings(sides["cloze"])
            identity = sides["cloze"]
        else:
            if not (block.question and block.answer):
                raise UserError("A line with Q: needs a question, and a line with A: below it.")
            question, identity = one_line.checked_sides(block.question, block.answer)
            sides = {"q": question, "a": blocks.without_trailing_tags(identity)}
            siblings = (Sibling("", question, sides["a"]),) if sides["a"] != identity else ()
    except UserError as error:
        report.warn(place, f"This makes no card. {error}")
        return None
    pairs: list[tuple[Text, Node]] = [
        (Text(block.line, 1, key), Text(block.line, 1, value)) for key, value in sides.items()
    ]
    if tags:
        listed = Items(block.line, 1, [Text(block.line, 1, tag) for tag in tags])
        pairs.append((Text(block.line, 1, "tags"), listed))
    node = Pairs(block.line, 1, pairs, block.source)
    return Draft(node, question, identity, siblings, _entry_with(tags), headings)


@lru_cache(maxsize=1024)
def _entry_with(tags: tuple[str, ...]) -> Entry:
    return Entry(tags=tags)


def _without_comments(text: str) -> str:
    if "<!--" not in text:
        return text
    comments = (comment.span() for comment in _COMMENT.finditer(masked(text)))
    return spliced(
        text, ((start, end, "\n" * text.count("\n", start, end)) for start, end in comments)
    )


def _table_rows(text: str, prose: str) -> set[int]:
    """The line numbers, from 0, of the tables that hold cards."""
    rows: set[int] = set()
    if "|" in prose:
        for number, table, hidden in one_line.matching_lines(_TABLE, text, prose):
            if ":::" in hidden:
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
    """Takes our three keys. The rest, faults included, is some other program's."""
    from gvd_quiz.deckfile.yaml.parser import Malformed, TreeReader

    unheard = Report("")
    try:
        root = TreeReader(unheard, len(source)).read(source)
        pairs = root.pairs if isinstance(root, Pairs) else []
        ours = [pair for pair in pairs if pair[0].value.lower() in ("title", "tags", "highlights")]
        return read_struct(Header, Pairs(1, 1, ours), unheard) or Header()
    except (Malformed, Refusal):
        return Header()
