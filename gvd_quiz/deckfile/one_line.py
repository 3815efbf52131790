"""`question ::: answer`, alone on a line or run together with others."""

import re
from collections.abc import Iterator
from itertools import pairwise

from gvd_quiz.deckfile.keys import Draft
from gvd_quiz.deckfile.limits import MAX_CARDS, MAX_TEXT_LENGTH, TOO_LONG
from gvd_quiz.deckfile.nodes import Text
from gvd_quiz.deckfile.report import Refusal, Report
from gvd_quiz.errors import UserError
from gvd_quiz.spans import FILLER, masked

_SPACED = re.compile(r"(?<!\S):{3,}+(?!\S)")
_TIGHT = re.compile(r":::(?!:\s)")
_SENTENCE_END = re.compile(r"""[.!?…][)\]"'”’*_$`]{0,4}\s++|[。！？]\s*+""")
_QUESTION_END = re.compile(r"""[?？][)"'”’*_]{0,4}$""")
_NEVER_ENDS_A_SENTENCE = re.compile(r"\b(?:e\.g|i\.e|vs|cf|w\.r\.t|Mrs?|Ms|Dr|Prof)\.$")
_MAY_BE_SHORT_FOR_SOMETHING = re.compile(r"\b(?:[^\W\d]|etc|al|approx|St|Fig|Eq|No)\.$")


def separators(hidden: str) -> list[re.Match[str]]:
    """Beside a `:::` with spaces round it, one without them is text, as in `s3:::bucket`."""
    return list(_SPACED.finditer(hidden)) or list(_TIGHT.finditer(hidden))


def split_line(line: str, hidden: str) -> list[tuple[int, str, str]]:
    """Each card's offset, question and answer. `hidden` is the line with its spans masked."""
    found = separators(hidden)
    if not found:
        raise UserError(
            "There is no ::: outside code and maths. Write a card as `question ::: answer`."
        )
    starts = [0] + [_next_question(line, hidden, a.end(), b.start()) for a, b in pairwise(found)]
    cards = []
    for start, separator, end in zip(starts, found, [*starts[1:], len(line)], strict=True):
        question, answer = line[start : separator.start()], line[separator.end() : end]
        cards.append((start, *checked_sides(question, answer)))
    return cards


def checked_sides(question: str, answer: str) -> tuple[str, str]:
    question, answer = question.strip(), answer.strip()
    if not question:
        raise UserError("The question is missing. Write it before the :::, on the same line.")
    if not answer:
        raise UserError("The answer is missing. Write it after the :::, on the same line.")
    if len(question) > MAX_TEXT_LENGTH or len(answer) > MAX_TEXT_LENGTH:
        raise UserError(TOO_LONG)
    return question, answer


def _next_question(line: str, hidden: str, start: int, end: int) -> int:
    """Where, between two separators, an answer stops and the next question begins."""
    between = line[start:end].rstrip()
    breaks = [
        (stop.end(), before)
        for stop in _SENTENCE_END.finditer(between)
        if stop.end() < len(between) and hidden[start + stop.end() - 1] != FILLER
        if not _NEVER_ENDS_A_SENTENCE.search(
            before := between[max(0, stop.start() - 8) : stop.start() + 1]
        )
    ]
    if breaks and _QUESTION_END.search(between[-5:]):
        offset, before = breaks[-1]
        in_doubt = between[offset].islower() or _MAY_BE_SHORT_FOR_SOMETHING.search(before)
        if len(breaks) == 1 or not in_doubt:
            return start + offset
    raise UserError(
        "There is more than one :::, and it is not clear where the next question begins. "
        "Give each card a line of its own, or put a ::: that is text in `backticks`."
    )


def card_lines(text: str, hidden: str) -> Iterator[tuple[int, str, str]]:
    """Each line with its number from 0 and its masked twin. A span keeps its lines together."""
    number = position = 0
    for hidden_line in hidden.split("\n"):
        line = text[position : position + len(hidden_line)]
        yield number, line, hidden_line
        number += line.count("\n") + 1
        position += len(line) + 1


def add_line(drafts: list[Draft], place: Text, hidden: str, report: Report) -> None:
    try:
        cards = split_line(place.value, hidden)
    except UserError as error:
        report.error(place, str(error))
        return
    if ":::" in place.value.partition("\n")[2] and "\n" not in hidden:
        _warn_of_hidden_cards(place, report)
    for offset, question, answer in cards:
        drafts.append(Draft(Text(place.line, place.column + offset), question, answer))
    if len(drafts) > MAX_CARDS:
        raise Refusal(place, f"The deck has over {MAX_CARDS:,} cards. Split it.")


def _warn_of_hidden_cards(place: Text, report: Report) -> None:
    report.warn(
        place,
        "Maths that opens here runs over a later line with :::, which is therefore no card. "
        r"If the $$ or \[ is text, put it in `backticks`.",
    )


def split_card(text: str) -> tuple[str, str]:
    """The question and the answer of exactly one card, either of which may have several lines."""
    found = separators(masked(text))
    if len(found) > 1:
        raise UserError(
            "There is more than one :::. Add one card at a time, "
            "and put a ::: that is text in `backticks`."
        )
    if not found:  # a stray `$` or backtick on each side looks like a span round the separator
        raise UserError(
            "There is no ::: outside code and maths. Write a card as `question ::: answer`."
        )
    return checked_sides(text[: found[0].start()], text[found[0].end() :])
