"""Finds the cards of a note, line by line. Where the plugin slips, it does what was meant."""

import re
from collections.abc import Iterator

from msgspec import Struct

from gvd_quiz.exchange.sources.gaps import HAS_GAP
from gvd_quiz.exchange.sources.obsidian.deletions import Patterns
from gvd_quiz.exchange.sources.obsidian.settings import VaultSettings
from gvd_quiz.exchange.sources.obsidian.text import masked_note, note_spans

_COMMENT = re.compile(r"<!--(?!SR:)(?:(?!<!--).)*?-->|%%(?:(?!%%).)*%%", re.DOTALL)
_SCHEDULE = re.compile(r"<!--SR:([^<>\n]*)-->")
_CALLOUT_FOR_SCHEDULE = re.compile(r"\s*> *\[!sr\|card-metadata\]")
_GONE = "\ufdd4"  # fills the place of a comment, whose line is not a blank line


class Line(Struct, frozen=True):
    number: int
    text: str  # a code fence or a displayed formula is one line
    hidden: str  # the same, with code and maths masked
    schedule: str = ""


class Found(Struct):
    line: int
    front: str
    back: str | None  # None: the front has cloze deletions
    reverse: bool = False
    schedule: str = ""
    last_line: int = 0


def _lines_of(text: str) -> Iterator[Line]:
    """Without comments; that of a schedule is set apart."""
    text = text.replace(_GONE, "")
    hidden = _COMMENT.sub(lambda comment: _GONE * len(comment[0]), masked_note(text))
    number, start = 1, 0
    for mask in hidden.split("\n"):
        source = text[start : start + len(mask)]
        kept = _SCHEDULE.sub(lambda comment: _GONE * len(comment[0]), mask)
        if schedule := _SCHEDULE.search(mask):
            kept = kept if kept.strip(f"> \t{_GONE}") else _GONE
        shown = source
        if _GONE in kept:
            shown = "".join(a for a, b in zip(source, kept, strict=False) if b != _GONE)
        is_only_comment = _GONE in kept and not shown.strip()
        if schedule or not (is_only_comment or _CALLOUT_FOR_SCHEDULE.match(mask)):
            yield Line(number, shown, kept.replace(_GONE, ""), schedule[1] if schedule else "")
        number += source.count("\n") + 1
        start += len(mask) + 1


class Scanner:
    """Gives each card, and each line that is outside every card."""

    def __init__(self, settings: VaultSettings, patterns: Patterns) -> None:
        self._end_marker = settings.end_marker.strip()
        self._patterns = patterns
        self._dividers = {settings.multiline: False, settings.multiline_reversed: True}
        self._dividers.pop("", None)
        separators = {settings.one_line: False, settings.one_line_reversed: True}
        self._separators = sorted(separators.items(), key=lambda pair: -len(pair[0]))

    def scan(self, text: str) -> Iterator[Found | Line]:
        lines = list(_lines_of(text))
        pending: list[Line] = []
        divider: int | None = None  # its place among the pending lines
        has_cloze = False
        for line, following in zip(lines, [*lines[1:], None], strict=False):
            is_blank = not line.text.strip()
            is_open = divider is not None or has_cloze
            is_end = bool(self._end_marker) and line.hidden.strip() == self._end_marker
            waits_for_marker = bool(self._end_marker) and is_open
            ends = is_end or bool(line.schedule) or (is_blank and not waits_for_marker)
            if divider is None and (card := self._one_line_card(line, following)):
                yield from self._finished(pending, None, has_cloze, "")
                yield card
                pending, has_cloze = [], False
                continue
            if divider is None and pending and line.hidden.strip() in self._dividers:
                divider = len(pending)
            if not is_end and not (is_blank and ends):
                pending.append(line)
                has_cloze = has_cloze or self._has_cloze(line)
            if ends:
                yield from self._finished(pending, divider, has_cloze, line.schedule)
                pending, divider, has_cloze = [], None, False
        yield from self._finished(pending, divider, has_cloze, "")

    def _has_cloze(self, line: Line) -> bool:
        in_maths = (line.text[s.start : s.end] for s in note_spans(line.text) if s.kind == "maths")
        return bool(
            any(map(HAS_GAP.search, (line.hidden, *in_maths))) or self._patterns.find(line.text)
        )

    def _one_line_card(self, line: Line, following: Line | None) -> Found | None:
        is_above_divider = following and following.hidden.strip() in self._dividers
        if is_above_divider or HAS_GAP.search(line.hidden):
            return None
        for separator, reverse in self._separators:
            if separator and (at := line.hidden.find(separator)) >= 0:
                if any(gap.start < at < gap.end for gap in self._patterns.find(line.text)):
                    return None
                below = following.schedule if following and not following.text.strip() else ""
                front, back = line.text[:at], line.text[at + len(separator) :]
                return Found(line.number, front, back, reverse, line.schedule or below)
        return None

    def _finished(
        self, lines: list[Line], divider: int | None, has_cloze: bool, schedule: str
    ) -> Iterator[Found | Line]:
        last = lines[-1].number + lines[-1].text.count("\n") if lines else 0
        if divider is not None:
            reverse = self._dividers[lines[divider].hidden.strip()]
            front, back = _joined(lines[:divider]), _joined(lines[divider + 1 :])
            yield Found(lines[0].number, front, back, reverse, schedule, last)
        elif has_cloze:
            yield Found(lines[0].number, _joined(lines), None, schedule=schedule, last_line=last)
        else:
            yield from lines


def _joined(lines: list[Line]) -> str:
    return "\n".join(line.text for line in lines)
