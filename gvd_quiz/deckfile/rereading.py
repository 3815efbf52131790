"""Reading a deck again after a change: only the entries that differ, where that is safe."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from gvd_quiz.cards import KnownDeck, Layout
from gvd_quiz.deckfile.differences import differences
from gvd_quiz.deckfile.loader import LoadedDeck, parse_deck
from gvd_quiz.deckfile.report import MAX_CARDS, MAX_PROBLEMS
from gvd_quiz.deckfile.yaml.excerpt import Excerpt, excerpt
from gvd_quiz.errors import Problem
from gvd_quiz.paths import YAML_SUFFIXES

_ANCHOR = re.compile(r"(?:^ *|[-:,\[{] *)&\w", re.MULTILINE)
_LINE_NUMBER = re.compile(r"(?<=[Ll]ine )\d+")


class NeedsFullReading(Exception):
    """The changed entries may bear on the others."""


class UnchangedLines(NamedTuple):
    start: int  # in the old text, from 1
    end: int
    shift: int


def reread(known: KnownDeck | None, text: str, path: Path, default_id: str | None) -> LoadedDeck:
    """As `parse_deck`, except that cards which have not changed may be in the layout only."""
    if known and path.suffix.lower() in YAML_SUFFIXES:
        try:
            return _changes_only(known, text, path, default_id)
        except NeedsFullReading:
            pass
    return parse_deck(text, path, default_id)


def _changes_only(known: KnownDeck, text: str, path: Path, default_id: str | None) -> LoadedDeck:
    found = differences(known.text, text)
    # One character more on each side, since a new line may belong to the entry above it.
    before = excerpt(known.text, [(each.old_start - 1, each.old_end + 1) for each in found])
    after = excerpt(text, [(each.new_start - 1, each.new_end + 1) for each in found])
    if not (before and after and after.omitted) or before.frame != after.frame:
        raise NeedsFullReading
    unchanged = list(_unchanged_lines(known.text, before, text, after))
    loaded = parse_deck(after.text, path, default_id)
    has_errors = any(each.severity == "error" for each in (*known.problems, *loaded.problems))
    if has_errors or loaded.unrelated or _ANCHOR.search(before.entries + after.entries):
        raise NeedsFullReading
    problems = [*loaded.problems, *_kept_problems(known.problems, unchanged)]
    layout = _spliced(known.layout, unchanged, loaded)
    if max(len(problems), len(known.problems)) >= MAX_PROBLEMS or len(layout.keys) > MAX_CARDS:
        raise NeedsFullReading
    problems.sort(key=lambda problem: (problem.line, problem.column))
    return replace(loaded, layout=layout, problems=tuple(problems), text=text)


def _unchanged_lines(
    old: str, before: Excerpt, new: str, after: Excerpt
) -> Iterator[UnchangedLines]:
    if len(before.omitted) != len(after.omitted):
        raise NeedsFullReading
    old_line = new_line = 1
    old_at = new_at = 0
    for (old_start, old_end), (new_start, new_end) in zip(
        before.omitted, after.omitted, strict=True
    ):
        if old[old_start:old_end] != new[new_start:new_end]:
            raise NeedsFullReading
        old_line += old.count("\n", old_at, old_start)
        new_line += new.count("\n", new_at, new_start)
        lines = old.count("\n", old_start, old_end - 1) + 1
        yield UnchangedLines(old_line, old_line + lines, new_line - old_line)
        old_line, new_line, old_at, new_at = old_line + lines, new_line + lines, old_end, new_end


def _spliced(old: Layout, unchanged: list[UnchangedLines], loaded: LoadedDeck) -> Layout:
    if old.lines != sorted(old.lines):  # an alias gives a card the line of its anchor
        raise NeedsFullReading
    read, layout = loaded.layout, Layout([], [], [])
    touched, others, other_keys = set(read.questions), [], []
    old_at = read_at = 0
    for start, end, shift in (*unchanged, UnchangedLines(2**62, 2**62, 0)):
        first, last = bisect_left(old.lines, start), bisect_left(old.lines, end)
        read_end = bisect_left(read.lines, start + shift)
        touched.update(old.questions[old_at:first])
        others += old.questions[first:last]
        other_keys += old.keys[first:last]
        layout.keys.extend(read.keys[read_at:read_end] + old.keys[first:last])
        layout.questions.extend(read.questions[read_at:read_end] + old.questions[first:last])
        layout.lines.extend(read.lines[read_at:read_end])
        layout.lines.extend([line + shift for line in old.lines[first:last]])
        old_at, read_at = last, read_end
    listed = "\n".join(("", *other_keys, ""))
    names = {card.entry_key for card in loaded.cards}
    is_taken = any(f"\n{name}{end}" in listed for name in names for end in "\n:")
    if is_taken or not touched.isdisjoint(others):
        raise NeedsFullReading
    return layout


def _kept_problems(
    problems: tuple[Problem, ...], unchanged: list[UnchangedLines]
) -> Iterator[Problem]:
    def moved(line: int) -> int | None:
        at = bisect_right(unchanged, line, key=lambda lines: lines.start) - 1
        return line + unchanged[at].shift if at >= 0 and line < unchanged[at].end else None

    for problem in problems:
        line = moved(problem.line)
        named = [moved(int(number)) for number in _LINE_NUMBER.findall(problem.message)]
        if any((other is None) != (line is None) for other in named):
            raise NeedsFullReading
        if line:
            message = _LINE_NUMBER.sub(lambda number: str(moved(int(number[0]))), problem.message)
            yield replace(problem, line=line, message=message)
