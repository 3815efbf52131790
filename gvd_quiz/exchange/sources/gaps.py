"""Cloze gaps in Anki's syntax, where they differ from ours."""

import re

from gvd_quiz.cardtext.gaps import find_gaps, with_nested
from gvd_quiz.cardtext.scanner import spliced, sub_in_prose
from gvd_quiz.errors import UserError

HAS_GAP = re.compile(r"\{\{c\d[\d,]*::")

_SHARED_GAP = re.compile(r"\{\{c(\d+(?:,\d+){1,20})::((?:(?!\{\{c\d).)*?)\}\}(?!\})", re.DOTALL)
_SECOND_EQUALS = re.compile(r"(?<==)=")


def as_our_gaps(markdown: str) -> str:
    """`{{c1,2::x}}` becomes one gap inside another, and no `==` is taken for a gap."""
    markdown = _SHARED_GAP.sub(_nested, markdown)
    if markdown.count("==") < 2:
        return markdown
    return sub_in_prose(_SECOND_EQUALS, lambda _: r"\=", markdown)


def gap_numbers(markdown: str) -> set[int]:
    return set(map(int, re.findall(r"\{\{c(\d{1,9})::", markdown)))


def with_only_gap(markdown: str, number: int) -> str:
    """The other gaps are filled in. A faulty text stays as it is, to be named later."""
    try:
        others = [gap for gap in with_nested(find_gaps(markdown)) if gap.name != str(number)]
    except UserError:
        return markdown
    marks = [(gap.start, gap.content[0], "") for gap in others]
    return spliced(markdown, sorted(marks + [(gap.content[1], gap.end, "") for gap in others]))


def _nested(gap: re.Match[str]) -> str:
    text, separator, hint = gap[2].partition("::")
    for number in gap[1].split(","):
        text = f"{{{{c{number}::{text}{separator}{hint}}}}}"
    return text
