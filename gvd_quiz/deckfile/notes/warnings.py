"""Signs that a note will not give the cards that its author meant."""

import re

from gvd_quiz.cardtext.scanner import Span, masked
from gvd_quiz.deckfile import one_line
from gvd_quiz.deckfile.nodes import Text
from gvd_quiz.deckfile.report import Report

# `::: warning` opens a box in several Markdown dialects, while `* ::: times` is a card.
CONTAINER = re.compile(
    r"\s*+:::|[\s>*+-]++:{3,}+\s*+(?:$|\{|(?:note|tip|info|warning|caution|danger|details)\b)"
)
# A card, and then a fence with a language, which was meant to open and not to close.
_FENCE_OPENED_TWICE = re.compile(r" *(`{3,}+)(?>.*?:::).*?\n *+\1\w", re.DOTALL)
_MID_SENTENCE_BREAK = re.compile(r"\n(?<=[\w,]\n)[ \t>]*+[a-z]")
_OBSIDIAN = re.compile(
    r"""
      <!--SR:  # a schedule
    | (?: \# | ^[ ]*+-[ ] | ^tags:.*? ) flashcards\b  # the plugin's tag
    | (?<=\S\n) \?\??$  # the line between the sides of a card
    """,
    re.VERBOSE | re.MULTILINE,
)
_LONGEST_CAPTION = 4  # words; so few above a card introduce it

_UNCLOSED = "This code fence is not closed, so the cards below it are not read. Close it."
_WRAPPED = "A card is one line, but this one seems to go on in the line {}. Join the lines."


def report_hidden_cards(text: str, spans: list[Span], report: Report) -> None:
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


def warn_if_wrapped(text: str, prose: str, report: Report) -> None:
    """An editor that wraps long lines leaves only a part of a card on the line with the `:::`."""
    line, position = 1, 0
    for wrap in _MID_SENTENCE_BREAK.finditer(prose):
        start = wrap.start()
        above = prose[prose.rfind("\n", 0, start) + 1 : start]
        below = prose[start + 1 : end if (end := prose.find("\n", start + 1)) > 0 else None]
        if (":::" in above) == (":::" in below) or CONTAINER.match(above) or "#" in above[:1]:
            continue
        line += text.count("\n", position, start)
        position = start
        if ":::" in above:
            report.warn(Text(line, 1), _WRAPPED.format("below"))
        elif len(above.split()) > _LONGEST_CAPTION:
            report.warn(Text(line + 1, 1), _WRAPPED.format("above"))


def warn_if_obsidian(text: str, report: Report) -> None:
    worth_searching = any(word in text for word in ("<!--SR:", "flashcards", "\n?"))
    if worth_searching and (sign := _OBSIDIAN.search(masked(text))):
        report.warn(
            _place(text, sign.start()),
            "This looks like a note for Obsidian Spaced Repetition. Here only ::: lines are cards, "
            "and they are one-way. `gvd-quiz import` converts all its cards and their schedules.",
        )


def _place(text: str, index: int) -> Text:
    return Text(text.count("\n", 0, index) + 1, index - text.rfind("\n", 0, index))
