"""Where the code and the maths of a text are: inside them, a separator is no separator."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable
from typing import Literal, cast

from msgspec import Struct

SpanKind = Literal["code", "fence", "unclosed_fence", "maths"]

FILLER = "\ufffc"  # neither a letter, a space nor punctuation

# Inline spans end with their line and display maths with its paragraph, so that a stray `$` or
# backtick hides little. Each branch gives up at the next opener, which keeps the scan linear.
# A lone `$` follows the renderer's rule, under which "$5 or $10" is money.
_SPAN = re.compile(
    r"""
    (?: ^ | (?=[`$\\\[]) )
    (?:
      ^[ \t>]*+ (?:(?:[-*+]|\d{1,9}[.)])[ ]++)?
      (?: (?P<ticks>`{3,}+)[^`\n]*+ | (?P<tildes>~{3,}+)[^~\n]*+ )$
      (?: (?P<fence> (?s:.*?) \n[ \t>]*+ (?(ticks)(?P=ticks)`*+|(?P=tildes)~*+) (?=[ \t]*+$) )
        | (?P<unclosed_fence> (?s:.*) ) )
    | (?P<code> (?<!`)(?P<run>`{1,9}+)(?!`) .+? (?<!`)(?P=run)(?!`) )
    | (?P<maths>
          \$\$ (?: \\.? | [^$\\\n] | \$(?!\$) | \n(?![ \t]*+\n) )++ \$\$
        | \\\[ (?: \\(?![\[\]]).? | [^\\\n] | \n(?![ \t]*+\n) )++ \\\]
        | \\\( (?: \\[^()\n] | [^\\\n] )++ \\\)
        | \[\$\] (?: [^$\[\n] | \[(?!/?\$) )++ \[/\$\]  # Anki's
        | \[\$\$\] (?: [^$\[\n] | \[(?!/?\$) | \n(?![ \t]*+\n) )++ \[/\$\$\]
        | (?<!\d)\$(?!\s) (?: \\. | [^$\\\n] )++ (?<!\s)\$(?!\d)
      )
    | \\. | \$\$
    )
    | [^`$\\\[\n]++ \n?  # passes over prose in one step
    """,
    re.VERBOSE | re.MULTILINE,
)
_MAY_OPEN = re.compile(r"[$`\\~]")


class Span(Struct, frozen=True):
    """`text[start:end]`, delimiters included. An unclosed fence runs to the end of the text."""

    start: int
    end: int
    kind: SpanKind


def find_spans(text: str) -> list[Span]:
    if not _MAY_OPEN.search(text):
        return []
    return [
        Span(match.start(), match.end(), cast(SpanKind, match.lastgroup))
        for match in _SPAN.finditer(text)
        if match.lastgroup
    ]


def span_around(spans: list[Span], index: int) -> Span | None:
    before = bisect_left(spans, index, key=lambda span: span.start)
    return spans[before - 1] if before and index < spans[before - 1].end else None


def masked(text: str, spans: list[Span] | None = None) -> str:
    """A text of the same length in which the spans, line breaks included, are all `FILLER`."""
    spans = find_spans(text) if spans is None else spans
    if not spans:
        return text
    return spliced(
        text, [(each.start, each.end, FILLER * (each.end - each.start)) for each in spans]
    )


def spliced(text: str, edits: Iterable[tuple[int, int, str]]) -> str:
    """Each edit replaces `text[start:end]`. They come in order, and do not overlap."""
    pieces = []
    position = 0
    for start, end, replacement in edits:
        pieces += [text[position:start], replacement]
        position = end
    return "".join(pieces) + text[position:]


def with_maths_changed(text: str, change: Callable[[str], str]) -> str:
    """`change` is given each formula with its delimiters."""
    formulas = [(span.start, span.end) for span in find_spans(text) if span.kind == "maths"]
    return spliced(text, ((start, end, change(text[start:end])) for start, end in formulas))


def sub_in_prose(pattern: re.Pattern[str], change: Callable[[str], str], text: str) -> str:
    """Changes the matches that start outside code and maths."""
    hidden = masked(text)
    return pattern.sub(lambda at: at[0] if hidden[at.start()] == FILLER else change(at[0]), text)


def as_code(line: str) -> str:
    return f"`` {line} ``" if "`" in line else f"`{line}`"
