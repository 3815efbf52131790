"""A long deck with most of its entries blanked out, so that only the others need reading."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

Span = tuple[int, int]

LARGE_ITEM = 20_000  # characters; a smaller group or block is kept whole
_COMMENT_LINES = r"(?:[ ]*+(?:#.*)?\n)*+"
_FIRST_ITEM = re.compile(rf"{_COMMENT_LINES}([ ]*)-[ \n]")
_BLOCK_OPENER = re.compile(r" *- +\|-? *(?:#.*)?\n")
_MAY_SPAN_LINES = ("$$", "```", "~~~", "\\[")
_NO_CONTENT = re.compile(r"^[ ]*(?:#.*)?\n", re.MULTILINE)


class Excerpt(NamedTuple):
    text: str  # with every line still at its number
    frame: str  # the deck's and the groups' own keys, without comments
    entries: str  # those that were kept
    omitted: list[Span]


def excerpt(text: str, wanted: Sequence[Span]) -> Excerpt | None:
    """Keeps each entry that touches one of the spans, which are in order.

    None unless the cards are a plain list with a dash before each.
    """
    kept = _in_mapping(text, 0, len(text), 0, wanted)
    if kept is None:
        return None
    pieces, frame, entries = list[str](), list[str](), list[str]()
    omitted, position = [], 0
    for start, end, is_entry in (*kept, (len(text), len(text), False)):
        if start > position:
            omitted.append((position, start))
            pieces.append("\n" * text.count("\n", position, start))
        pieces.append(text[start:end])
        (entries if is_entry else frame).append(pieces[-1])
        position = end
    return Excerpt("".join(pieces), _NO_CONTENT.sub("", "".join(frame)), "".join(entries), omitted)


def _in_mapping(
    text: str, start: int, end: int, indent: int, wanted: Sequence[Span]
) -> list[tuple[int, int, bool]] | None:
    """The spans to keep of a deck or a group, each with whether it is an entry."""
    is_bare_list = start == 0 and (first := _FIRST_ITEM.match(text))
    if not is_bare_list:
        opener = re.compile(rf"^[ -]{{{indent}}}cards *: *(?:#.*)?\n", re.MULTILINE)
        key = opener.search(text, start, end)
        first = key and _FIRST_ITEM.match(text, key.end(), end)
    if not first:
        return None
    list_start = first.start(1)
    next_key = re.compile(rf"\n {{0,{indent}}}(?!-[ \n])[^\s#]").search(text, list_start, end)
    list_end = next_key.start() + 1 if next_key else end
    kept = [(start, list_start, False)]
    for item in _touched(text, list_start, list_end, f"{first[1]}- ", wanted):
        kept += _in_item(text, *item, len(first[1]), wanted)
    return [*kept, (list_end, end, False)]


def _in_item(
    text: str, start: int, end: int, indent: int, wanted: Sequence[Span]
) -> list[tuple[int, int, bool]]:
    if end - start > LARGE_ITEM:
        opener = _BLOCK_OPENER.match(text, start)
        if opener and not any(text.find(sign, start, end) >= 0 for sign in _MAY_SPAN_LINES):
            # The first line sets the indentation, so it is always needed.
            first = sorted([(opener.end(), opener.end() + 1), *wanted])
            lines = _touched(text, opener.end(), end, "", first)
            return [(start, opener.end(), False), *((*line, True) for line in lines)]
        if start and not opener and (group := _in_mapping(text, start, end, indent + 2, wanted)):
            return group
    return [(start, end, True)]


def _touched(text: str, start: int, end: int, lead: str, wanted: Sequence[Span]) -> Iterator[Span]:
    """Of the pieces that each begin with a line that starts with `lead`."""
    position = start
    for low, high in wanted[max(0, bisect_left(wanted, (start, 0)) - 1) :]:
        if low >= end:
            return
        low = max(low, position)
        if high > low:
            position = max(position, text.rfind(f"\n{lead}", position, low + len(lead)) + 1)
        while position < min(high, end):
            following = text.find(f"\n{lead}", position, end) + 1 or end
            yield position, following
            position = following
