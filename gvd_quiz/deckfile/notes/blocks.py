"""The cards of a note that take more than a line: `Q:` and `A:`, and paragraphs with gaps."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gvd_quiz.cardtext.scanner import FILLER, masked

HASHTAG = re.compile(r"(?<!\S)#(?![0-9a-fA-F]{6}\b(?<=\d)|\d+\b)(\w[\w/-]*)")
HEADING = re.compile(r" {,3}(#{1,6}) +(.*?)[ #]*$")
# Quote marks, bullets, numbers, task boxes and heading marks before a question.
MARKERS = re.compile(r"\s*(?:(?:>+|[-*+•]|\d{1,3}[.)]|\[[ xX]\]|#{1,6})\s++(?!:::\s))*+")

_RULE = re.compile(r" {,3}(?:-{3,}|\*{3,}|_{3,}) *$")
_QUESTION, _ANSWER = re.compile(r" {,3}[Qq]:(?!:) *"), re.compile(r" {,3}[Aa]:(?!:) *")
_LIST_ITEM = re.compile(r" {,3}(?:[-*+]|\d{1,3}[.)]) ")
_NUMBERED_GAP = re.compile(r"\{\{[cC]\d+::")
_HIGHLIGHT = re.compile(r"(?<!=)==(?=[^\s=])[^=]*+(?<=\S)==")
_TRAILING_TAGS = re.compile(rf"(?:  |\n *|(?<=[.?!{FILLER}]) )(?:{HASHTAG.pattern} *)+$")


class Line(NamedTuple):
    """A code fence or a displayed formula is one line."""

    number: int
    text: str
    hidden: str  # with code and maths masked
    outside_code: str  # with only code masked
    in_card_table: bool


class Block(NamedTuple):
    line: int
    source: str
    question: str
    answer: str | None  # None: the question has gaps


def hashtags_in(text: str) -> list[str]:
    return HASHTAG.findall(masked(text)) if "#" in text else []


def without_trailing_tags(text: str) -> str:
    """Tags that are set apart from the last words are no part of the text. `#include` may be."""
    found = _TRAILING_TAGS.search(masked(text)) if "#" in text else None
    return text[: found.start()].rstrip() if found else text


def blocks_in(lines: list[Line], highlights: bool) -> Iterator[Block]:
    at = 0
    while at < len(lines):
        first = lines[at]
        is_question = bool(_QUESTION.match(first.hidden))
        end = at + 1
        if not _ends_a_block(first, alone=True):
            while end < len(lines) and _goes_on(lines[end], is_question):
                end += 1
            block = _question(lines[at:end]) if is_question else _cloze(lines[at:end], highlights)
            if block:
                yield block
        at = end


def _ends_a_block(line: Line, alone: bool = False) -> bool:
    if ":::" in line.hidden or HEADING.match(line.hidden) or _RULE.match(line.hidden):
        return True
    return not line.text.strip() if alone else bool(_QUESTION.match(line.hidden))


def _goes_on(line: Line, is_question: bool) -> bool:
    if _ends_a_block(line):
        return False
    if is_question:
        return not (line.in_card_table or _NUMBERED_GAP.search(line.outside_code))
    return bool(line.text.strip()) and not _LIST_ITEM.match(line.hidden)


def _question(lines: list[Line]) -> Block:
    cut = next((at for at, line in enumerate(lines) if _ANSWER.match(line.hidden)), len(lines))
    question = _QUESTION.sub("", _joined(lines[:cut]), count=1).strip()
    answer = _ANSWER.sub("", _joined(lines[cut:]), count=1).strip()
    return Block(lines[0].number, _joined(lines), question, answer)


def _cloze(lines: list[Line], highlights: bool) -> Block | None:
    has_gap = any(
        _NUMBERED_GAP.search(line.outside_code)
        or (highlights and _HIGHLIGHT.search(line.hidden.replace(FILLER, "x")))
        for line in lines
    )
    if not has_gap:
        return None
    source = _joined(lines)
    source = source[item.end() :] if (item := _LIST_ITEM.match(source)) else source
    return Block(lines[0].number, source, source.strip(), None)


def _joined(lines: list[Line]) -> str:
    return "\n".join(line.text for line in lines).rstrip()
