"""Joins two people's changes to one text, line by line."""

from difflib import SequenceMatcher
from itertools import pairwise

Change = tuple[int, int, tuple[str, ...]]  # the original's lines start:end, and what replaces them


def merged(original: str, mine: str, theirs: str) -> str | None:
    """None if the two changed the same lines or neighbouring ones."""
    lines = original.split("\n")
    changes = sorted(_changes(lines, mine.split("\n")) | _changes(lines, theirs.split("\n")))
    if any(first[1] >= second[0] for first, second in pairwise(changes)):
        return None
    for start, end, replacement in reversed(changes):
        lines[start:end] = replacement
    return "\n".join(lines)


def _changes(old: list[str], new: list[str]) -> set[Change]:
    return {
        (start, end, tuple(new[new_start:new_end]))
        for kind, start, end, new_start, new_end in SequenceMatcher(a=old, b=new).get_opcodes()
        if kind != "equal"
    }
