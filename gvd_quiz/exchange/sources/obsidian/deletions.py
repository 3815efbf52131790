"""Cloze deletions, in whatever patterns the vault's settings name."""

import re
from collections.abc import Iterable, Iterator

from msgspec import Struct

from gvd_quiz.cardtext.gaps import is_comparison
from gvd_quiz.cardtext.scanner import masked, spliced
from gvd_quiz.errors import UserError
from gvd_quiz.exchange.sources.obsidian.text import note_spans

# A pattern is literal text around `answer`, with the number and the hint in square brackets.
_PART = re.compile(
    r"""
      \[ ((?:\\.|[^\\\[\]])*?) (123|hint) ((?:\\.|[^\\\[\]])*) \]  # with the text on either side
    | (answer)
    | \\?(.)
    """,
    re.VERBOSE,
)
_GROUPS = {"123": r"(?P<number>\d{1,9}|[ash]{1,99})", "hint": r"(?P<hint>[^\n]{1,200}?)"}
_ANSWER = r"(?P<answer>[^\s=](?:[^\n]{0,2000}?\S)??)"


class Deletion(Struct, frozen=True):
    start: int
    end: int
    answer: str
    hint: str
    number: str  # digits, or a letter for each card: a to ask, s to show, h to hide


class Patterns:
    def __init__(self, patterns: Iterable[str]) -> None:
        self._patterns = [_compiled(pattern) for pattern in patterns if pattern.strip()]

    def find(self, text: str) -> list[Deletion]:
        spans = note_spans(text)
        found = list(self._matches(text, masked(text, spans), 0, len(text)))
        for span in (span for span in spans if span.kind == "maths"):
            inside = self._matches(text, text, span.start, span.end)
            # In maths, `{{x}}` and `**` are the formula's own.
            found += [each for each in inside if each.number or text[each.start] == "="]
        kept: list[Deletion] = []
        for deletion in sorted(found, key=lambda each: each.start):
            if not kept or deletion.start >= kept[-1].end:
                kept.append(deletion)
        return kept

    def _matches(self, text: str, hidden: str, start: int, end: int) -> Iterator[Deletion]:
        for pattern in self._patterns:
            for match in pattern.finditer(hidden, start, end):
                parts = {name: text[slice(*match.span(name))] for name in pattern.groupindex}
                if not (match[0].startswith("==") and is_comparison(hidden, *match.span())):
                    hint, number = parts.get("hint", ""), parts.get("number", "")
                    yield Deletion(*match.span(), parts["answer"], hint, number)


def _compiled(pattern: str) -> re.Pattern[str]:
    def literal(text: str) -> str:
        return re.escape(re.sub(r"\\(.)", r"\1", text))

    pieces = []
    for before, group, after, answer, letter in _PART.findall(pattern):
        optional = f"(?:{literal(before)}{_GROUPS[group]}{literal(after)})?" if group else ""
        pieces.append(_ANSWER if answer else optional or re.escape(letter))
    try:
        if _ANSWER in pieces[1:-1]:
            return re.compile("".join(pieces))
    except re.error:
        pass  # it names a part twice
    raise UserError(f"The vault's cloze pattern {pattern!r} needs `answer` once, between marks.")


def with_gaps(text: str, deletions: list[Deletion]) -> str:
    """The text with gaps as our decks write them. Plain ones are numbered from the left."""
    numbered = [each for each in deletions if each.number.isdigit()]

    def gap(position: int, deletion: Deletion) -> str:
        if numbered and not deletion.number.isdigit():
            return deletion.answer
        hint = f"::{deletion.hint}" if deletion.hint else ""
        answer = deletion.answer
        if "`" not in answer:
            answer = answer.replace("::", r":\:")
        return f"{{{{c{int(deletion.number or position)}::{answer}{hint}}}}}"

    return _replaced(text, deletions, [gap(*each) for each in enumerate(deletions, 1)])


def overlapping_cards(text: str, deletions: list[Deletion]) -> list[tuple[str, str]]:
    """The question and the answer of each card, if the deletions are lettered and none numbered."""
    if any(each.number.isdigit() for each in deletions):
        return []
    cards = []
    for card in range(max(len(each.number) for each in deletions)):
        letters = [each.number[card : card + 1] for each in deletions]
        shown = [
            {"a": f"[{each.hint or '…'}]", "h": "…"}.get(letter, each.answer)
            for letter, each in zip(letters, deletions, strict=True)
        ]
        asked = [each.answer for each in deletions if each.number[card : card + 1] == "a"]
        cards.append((_replaced(text, deletions, shown), ", ".join(asked)))
    return cards


def _replaced(text: str, deletions: list[Deletion], replacements: list[str]) -> str:
    pairs = zip(deletions, replacements, strict=True)
    return spliced(text, ((deletion.start, deletion.end, new) for deletion, new in pairs))
