"""Finds a deck's keys and cards by their indentation alone, so it works on broken YAML too."""

import re
from collections.abc import Iterator

from msgspec import Struct

_KEY = re.compile(r""" *["']?([\w-]+)["']? *:(?:\s|$)""")
_DASH = re.compile(r"[ \t]*-(?:\s|$)")
_NO_CONTENT = re.compile(r"\s*(?:#|$)|%|(?:---|\.\.\.)\s*(?:#|$)")


class Piece(Struct, frozen=True):
    """The lines `start:end`, counted from 0, of a top-level key or of one item of the card list."""

    start: int
    end: int
    indent: int
    key: str  # in lower case; "" for a card


def has_content(line: str) -> bool:
    return not _NO_CONTENT.match(line)


def pieces(lines: list[str]) -> list[Piece]:
    starts = list(_starts(lines))
    ends = [start for start, _, _ in starts[1:]] + [len(lines)]
    return [
        Piece(start, end, indent, key)
        for (start, indent, key), end in zip(starts, ends, strict=False)
    ]


def _starts(lines: list[str]) -> Iterator[tuple[int, int, str]]:
    key_indent = card_indent = None
    in_cards = True  # a bare list has no key above it
    for number, line in enumerate(lines):
        if not has_content(line):
            continue
        indent = len(line) - len(line.lstrip(" "))
        if key_indent is None:
            key_indent = indent
        if indent <= key_indent and (key := _KEY.match(line)):
            in_cards = key[1].lower() == "cards"
            yield number, indent, key[1].lower()
        elif in_cards and _DASH.match(line):
            if card_indent is None:
                card_indent = indent
            if indent <= card_indent + 1:  # what belongs to a card starts two columns further in
                yield number, indent, ""
        elif in_cards and indent == card_indent and line[indent] == "-":
            yield number, indent, ""  # a card that lacks the space after its dash
