"""Finds the gaps of a cloze text: `==text==` and `{{c1::text::hint}}`."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Literal

from msgspec import Struct

from gvd_quiz.cardtext.scanner import Span, find_spans, span_around
from gvd_quiz.errors import UserError, excerpt

MAX_GAPS = 100

_TOKEN = re.compile(
    r"""
      \{\{[cC] (?P<number>\d{1,9}) ::
    | (?P<slip> \{\{[cC][\d,]+: )  # one colon, or several numbers
    | \\. | :: | [{}]
    """,
    re.VERBOSE,
)
_HIGHLIGHT = re.compile(r"(?<!=)==(?!=)")


class Gap(Struct):
    name: str  # its number, or else its text
    start: int
    end: int
    content: tuple[int, int]
    hint: str = ""
    within: Literal["text", "maths", "code"] = "text"
    nested: list["Gap"] = []


class _OpenGap(Struct):
    opener: re.Match[str]
    braces: int = 0
    hint_at: int = 0


def find_gaps(text: str) -> list[Gap]:
    """The outermost gaps in order, each holding those inside it."""
    spans = find_spans(text)
    numbered = list(islice(_numbered(text, spans), MAX_GAPS + 1))
    highlighted = list(islice(_highlighted(text, spans), MAX_GAPS + 1))
    gaps = sorted(numbered + highlighted, key=lambda gap: gap.start)
    if not gaps:
        raise UserError("This cloze has no gap. Mark one ==like this== or {{c1::like this}}.")
    if len(gaps) > MAX_GAPS:
        raise UserError(f"This cloze has more than the limit of {MAX_GAPS} gaps. Split it.")
    numbers = {gap.name for gap in numbered}
    for gap in highlighted:
        if gap.name in numbers:
            gap.name = f"=={gap.name}=="
    for gap in gaps:
        if not text[slice(*gap.content)].strip():
            raise UserError(f"The gap {excerpt(text[gap.start : gap.end])} is empty. Fill it in.")
        if span := span_around(spans, gap.start):
            gap.within = "maths" if span.kind == "maths" else "code"
    return _nested(gaps, text)


def with_nested(gaps: list[Gap]) -> Iterator[Gap]:
    """In the order in which they start."""
    for gap in gaps:
        yield gap
        yield from with_nested(gap.nested)


def _numbered(text: str, spans: list[Span]) -> Iterator[Gap]:
    """Counts braces, so that the `}}` of `\\frac{a}{b^{2}}` does not end a gap."""
    stack: list[_OpenGap] = []
    position = 0
    while token := _TOKEN.search(text, position):
        position = token.end()
        if token["slip"]:
            raise UserError(f"{excerpt(token[0])} is no gap. Write one as {{{{c1::text}}}}.")
        if token["number"]:
            stack.append(_OpenGap(token))
        elif stack and _closes(stack[-1], token, spans):
            position += 1
            yield _closed(stack.pop(), text, position)
    if stack:
        raise UserError(
            f"The gap {excerpt(text[stack[0].opener.start() :])} is never closed. "
            "End it with }}, and pair the braces inside it."
        )


def _closes(gap: _OpenGap, token: re.Match[str], spans: list[Span]) -> bool:
    """Takes note of a token inside a gap."""
    span = span_around(spans, token.start())
    if span and span.start >= gap.opener.end():
        return False
    if token[0] == "{":
        gap.braces += 1
    elif token[0] == "}" and gap.braces:
        gap.braces -= 1
    elif token[0] == "::" and not gap.braces and not gap.hint_at:
        gap.hint_at = token.start()
    else:
        return token.string.startswith("}}", token.start())
    return False


def _closed(gap: _OpenGap, text: str, end: int) -> Gap:
    content = gap.opener.end(), gap.hint_at or end - 2
    hint = text[gap.hint_at + 2 : end - 2].strip() if gap.hint_at else ""
    return Gap(str(int(gap.opener["number"])), gap.opener.start(), end, content, hint)


def _highlighted(text: str, spans: list[Span]) -> Iterator[Gap]:
    """Both marks hug their text, and both lie in the same formula or outside any."""
    openers: dict[Span | None, int] = {}
    for mark in _HIGHLIGHT.finditer(text):
        start, end = mark.span()
        span = span_around(spans, start)
        if span and span.kind != "maths":
            continue
        opener = openers.get(span)
        if opener is not None and text[start - 1].strip() and not is_comparison(text, opener, end):
            del openers[span]
            yield Gap(" ".join(text[opener + 2 : start].split()), opener, end, (opener + 2, start))
        elif text[end : end + 1].strip():
            openers[span] = start


def is_comparison(text: str, start: int, end: int) -> bool:
    """Tells `a==b or c==d` from `un==believ==able`."""
    outside = text[start - 1 : start] + text[end : end + 1]
    return len(outside) == 2 and outside.isascii() and outside.isalnum() and " " in text[start:end]


def _nested(gaps: list[Gap], text: str) -> list[Gap]:
    outermost: list[Gap] = []
    enclosing: list[Gap] = []
    for gap in gaps:
        while enclosing and enclosing[-1].end <= gap.start:
            enclosing.pop()
        if enclosing and gap.end > enclosing[-1].content[1]:
            shown = excerpt(text[gap.start : gap.end])
            raise UserError(f"The gap {shown} overlaps another. Put it wholly inside or outside.")
        (enclosing[-1].nested if enclosing else outermost).append(gap)
        enclosing.append(gap)
    return outermost
