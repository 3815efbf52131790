"""A Markdown or text note as a deck: each `question ::: answer` line is a card."""

import re

from gvd_quiz.deckfile import one_line
from gvd_quiz.deckfile.convert import read_struct
from gvd_quiz.deckfile.entries import Header
from gvd_quiz.deckfile.keys import Draft
from gvd_quiz.deckfile.nodes import Pairs, Text
from gvd_quiz.deckfile.report import Refusal, Report
from gvd_quiz.spans import Span, find_spans, masked

_FRONT_MATTER = re.compile(r"---[ \t]*\n(?=[\w-]+:)(.*?\n)(?:---|\.\.\.)[ \t]*(?=\n|\Z)", re.DOTALL)
_COMMENT = re.compile(r"<!--(?:(?!<!--).)*?-->", re.DOTALL)
# Quote marks, bullets, numbers, task boxes and heading marks before a question.
_MARKERS = re.compile(r"\s*(?:(?:>+|[-*+•]|\d{1,3}[.)]|\[[ xX]\]|#{1,6})\s++(?!:::\s))*+")
_CARD_LINE = re.compile(r"^.*:::.*", re.MULTILINE)
_FENCE_OPENED_TWICE = re.compile(r" *(`{3,}+)(?>.*?:::).*?\n *+\1\w", re.DOTALL)
_UNCLOSED = "This code fence is not closed, so the cards below it are not read. Close it."
# `::: warning` opens a box in several Markdown dialects, while `* ::: times` is a card.
_CONTAINER = re.compile(
    r"\s*+:::|[\s>*+-]++:{3,}+\s*+(?:$|\{|(?:note|tip|info|warning|caution|danger|details)\b)"
)
_MID_SENTENCE_BREAK = re.compile(r"\n(?<=[\w,]\n)[ \t>]*+[a-z]")
_WRAPPED = "A card is one line, but this one seems to go on in the line {}. Join the lines."
_LONGEST_CAPTION = 4  # words; so few above a card introduce it
_OBSIDIAN = re.compile(r"<!--SR:|(?:#|^ *+- |^tags:.*?)flashcards\b|(?<=\S\n)\?\??$", re.MULTILINE)


def read_note(text: str, report: Report) -> tuple[Header, list[Draft]]:
    header = Header()
    _warn_if_obsidian(text, report)
    if front_matter := _FRONT_MATTER.match(text):
        header = read_front_matter(front_matter[1])
        text = "\n" * front_matter[0].count("\n") + text[front_matter.end() :]
    if ":::" not in text:
        return header, []
    text = _without_comments(text)
    spans = find_spans(text)
    _report_hidden_cards(text, spans, report)
    drafts: list[Draft] = []
    prose = masked(text, spans)
    _warn_if_wrapped(text, prose, report)
    for number, line, hidden in one_line.matching_lines(_CARD_LINE, text, prose):
        if not _CONTAINER.match(hidden):
            start = markers.end() if (markers := _MARKERS.match(hidden)) else 0
            place = Text(number + 1, start + 1, line[start:])
            one_line.add_line(drafts, place, hidden[start:], report)
    return header, drafts


def _report_hidden_cards(text: str, spans: list[Span], report: Report) -> None:
    """Speaks up where a `:::` is inside code or maths by what looks like accident."""
    line, position = 1, 0
    for span in spans:
        inside = text[span.start : span.end]
        if ":::" not in inside:
            continue
        line += text.count("\n", position, span.start)
        position = span.start
        if span.kind == "unclosed_fence":
            report.error(Text(line, 1), _UNCLOSED)
        elif span.kind == "fence" and _FENCE_OPENED_TWICE.match(inside):
            report.warn(Text(line, 1), _UNCLOSED)
        elif span.kind == "maths" and "? ::: " in inside:
            report.warn(Text(line, 1), one_line.HIDDEN_BY_MATHS)


def _warn_if_wrapped(text: str, prose: str, report: Report) -> None:
    """An editor that wraps long lines leaves only a part of a card on the line with the `:::`."""
    line, position = 1, 0
    for wrap in _MID_SENTENCE_BREAK.finditer(prose):
        start = wrap.start()
        above = prose[prose.rfind("\n", 0, start) + 1 : start]
        below = prose[start + 1 : end if (end := prose.find("\n", start + 1)) > 0 else None]
        if (":::" in above) == (":::" in below) or _CONTAINER.match(above) or "#" in above[:1]:
            continue
        line += text.count("\n", position, start)
        position = start
        if ":::" in above:
            report.warn(Text(line, 1), _WRAPPED.format("below"))
        elif len(above.split()) > _LONGEST_CAPTION:
            report.warn(Text(line + 1, 1), _WRAPPED.format("above"))


def _place(text: str, index: int) -> Text:
    return Text(text.count("\n", 0, index) + 1, index - text.rfind("\n", 0, index))


def _without_comments(text: str) -> str:
    if "<!--" not in text:
        return text
    pieces = []
    position = 0
    for comment in _COMMENT.finditer(masked(text)):
        line_breaks = "\n" * text.count("\n", comment.start(), comment.end())
        pieces += [text[position : comment.start()], line_breaks]
        position = comment.end()
    return "".join(pieces) + text[position:]


def read_front_matter(source: str) -> Header:
    """Takes the title and the tags. The rest, faults included, is some other program's."""
    from gvd_quiz.deckfile.tree import Malformed, TreeReader

    unheard = Report("")
    try:
        root = TreeReader(unheard, len(source)).read(source)
        pairs = root.pairs if isinstance(root, Pairs) else []
        ours = [pair for pair in pairs if pair[0].value.lower() in ("title", "tags")]
        return read_struct(Header, Pairs(1, 1, ours), unheard) or Header()
    except (Malformed, Refusal):
        return Header()


def _warn_if_obsidian(text: str, report: Report) -> None:
    worth_searching = any(word in text for word in ("<!--SR:", "flashcards", "\n?"))
    if worth_searching and (sign := _OBSIDIAN.search(masked(text))):
        report.warn(
            _place(text, sign.start()),
            "This looks like a note for Obsidian Spaced Repetition. Here only ::: lines are cards, "
            "and they are one-way. `gvd-quiz import` converts all its cards and their schedules.",
        )
