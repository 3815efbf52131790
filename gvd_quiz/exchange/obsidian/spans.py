"""Code and maths as Obsidian sees them: there, `\\[` and `\\(` are merely brackets."""

import re

from gvd_quiz.cardtext.scanner import Span, find_spans, masked

_ESCAPED_BRACKET = re.compile(r"\\[\\\[\]()]")


def note_spans(text: str) -> list[Span]:
    return find_spans(_ESCAPED_BRACKET.sub("..", text))


def masked_note(text: str) -> str:
    return masked(text, note_spans(text))
