"""Anki's cloze gaps, where they differ from ours."""

import re

from gvd_quiz.spans import masked

HAS_GAP = re.compile(r"\{\{c\d[\d,]*::")

_SHARED_GAP = re.compile(r"\{\{c(\d+(?:,\d+){1,20})::((?:(?!\{\{c\d).)*?)\}\}(?!\})", re.DOTALL)
_SECOND_EQUALS = re.compile(r"(?<==)=")


def as_our_gaps(markdown: str) -> str:
    """`{{c1,2::x}}` becomes one gap inside another, and no `==` is taken for a gap."""
    return without_highlights(_SHARED_GAP.sub(_nested, markdown))


def without_highlights(markdown: str) -> str:
    if markdown.count("==") < 2:
        return markdown
    hidden = masked(markdown)
    return _SECOND_EQUALS.sub(lambda at: r"\=" if hidden[at.start()] == "=" else "=", markdown)


def _nested(gap: re.Match[str]) -> str:
    text, separator, hint = gap[2].partition("::")
    for number in gap[1].split(","):
        text = f"{{{{c{number}::{text}{separator}{hint}}}}}"
    return text
