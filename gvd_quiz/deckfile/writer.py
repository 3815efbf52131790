"""Writes new decks, and adds cards to existing ones without touching what is there."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from gvd_quiz.cards import Card
from gvd_quiz.deckfile import emitter, layout
from gvd_quiz.deckfile.convert import keys_of
from gvd_quiz.deckfile.document import Document
from gvd_quiz.deckfile.entries import Header
from gvd_quiz.deckfile.loader import NOTE_SUFFIXES, LoadedDeck, parse_deck
from gvd_quiz.deckfile.one_line import split_card
from gvd_quiz.deckfile.report import excerpt
from gvd_quiz.errors import UserError

__all__ = ["append_entries", "dump_deck", "split_card"]

Entry = Mapping[str, object]

_EMPTY_LIST = re.compile(r"""^(\s*["']?cards["']?\s*:)?\s*\[\s*\](?=\s+#|\s*$)""", re.IGNORECASE)
_BULLET = re.compile(r"\s*[-*+] ")


def dump_deck(header: Mapping[str, object], entries: Iterable[Entry]) -> str:
    """Any text loads again unchanged, but for control characters, which the loader drops."""
    lines = list(emitter.mapping_lines(header))
    lines += ["", "cards:"] if lines else ["cards:"]
    return "\n".join([*lines, *_spaced(entries, "  "), ""])


def append_entries(path: Path, entries: Iterable[Entry]) -> None:
    """Writes only if the old cards and the new ones all load as they should."""
    entries = list(entries)
    document = Document.open(path)
    lines = document.text.removesuffix("\n").split("\n") if document.text else []
    before = parse_deck(document.text, path)
    if path.suffix.lower() in NOTE_SUFFIXES:
        lines += _note_lines(lines, entries, path)
    elif before.deck is None and not _is_only_a_header(lines):
        error = next(problem for problem in before.problems if problem.severity == "error")
        raise UserError(f"{error} Nothing was added.")
    else:
        _insert_cards(lines, entries, path)
    text = "\n".join([*lines, ""])
    if reason := _objection(before, parse_deck(text, path), entries):
        raise UserError(f"{path}: nothing was added. {reason}")
    document.save(text)


def _spaced(entries: Iterable[Entry], indent: str) -> list[str]:
    """The cards, with a blank line on either side of each that has several lines."""
    lines: list[str] = []
    after_long = False
    for entry in entries:
        card = list(emitter.card_lines(entry, indent))
        if lines and (after_long or len(card) > 1):
            lines.append("")
        lines += card
        after_long = len(card) > 1
    return lines


def _is_only_a_header(lines: list[str]) -> bool:
    keys = [piece.key for piece in layout.pieces(lines)]
    if not keys:
        return not any(map(layout.has_content, lines))
    return set(keys) <= set(keys_of(Header))


def _insert_cards(lines: list[str], entries: list[Entry], path: Path) -> None:
    pieces = layout.pieces(lines)
    cards = [piece for piece in pieces if not piece.key]
    key = next((piece for piece in pieces if piece.key == "cards"), None)
    if cards:
        end = _end_of(cards[-1], lines)
        new = _spaced(entries, " " * cards[0].indent)
        gap = len(cards) > 1 and not lines[cards[-1].start - 1].strip() and lines[end - 1].strip()
        lines[end:end] = ["", *new] if gap else new
        return
    start, stop = (key.start, key.end) if key else (0, len(lines))
    lines[start:stop] = [_EMPTY_LIST.sub(r"\1", line) for line in lines[start:stop]]
    if key and _is_empty(key, lines):
        end = _end_of(key, lines)
        lines[end:end] = _spaced(entries, " " * (key.indent + 2))
    elif _is_only_a_header(lines):
        lines += ["cards:", *_spaced(entries, "  ")]
    else:
        raise UserError(
            f"{path}: nothing was added, because its cards are not a list with '- ' before each. "
            "Add the card in an editor."
        )


def _is_empty(key: layout.Piece, lines: list[str]) -> bool:
    value = [lines[key.start].partition(":")[2], *lines[key.start + 1 : key.end]]
    return not any(map(layout.has_content, value))


def _end_of(piece: layout.Piece, lines: list[str]) -> int:
    """After its last line, and so before the blank lines and comments that lead to what follows."""
    end = piece.end
    while end > piece.start + 1:
        line = lines[end - 1]
        if line.strip() and (layout.has_content(line) or line.startswith(" " * (piece.indent + 1))):
            break
        end -= 1
    return end


def _note_lines(lines: list[str], entries: list[Entry], path: Path) -> list[str]:
    if any(entry.keys() != {"q", "a"} or "\n" in f"{entry['q']}{entry['a']}" for entry in entries):
        raise UserError(
            f"{path}: a note holds only cards of one line, `question ::: answer`. "
            "Add this card to a YAML deck."
        )
    last = lines[-1] if lines else ""
    bullet = _BULLET.match(last) if ":::" in last else None
    cards = [f"{bullet[0] if bullet else ''}{entry['q']} ::: {entry['a']}" for entry in entries]
    return ["", *cards] if last.strip() and ":::" not in last else cards


def _objection(before: LoadedDeck, after: LoadedDeck, entries: list[Entry]) -> str:
    known = {problem.message for problem in before.problems}
    faults = [problem for problem in after.problems if problem.message not in known]
    errors = [problem for problem in faults if problem.severity == "error"]
    old, added = after.cards[: len(before.cards)], after.cards[len(before.cards) :]
    if errors:
        return errors[0].message
    if list(map(_content, old)) != list(map(_content, before.cards)):
        return "It would change the cards above it. Add the card in an editor."
    if len({card.line for card in added}) < len(entries):
        causes = [problem for problem in after.problems if problem.severity == "error"]
        if any("duplicate" in problem.message for problem in after.problems) and not causes:
            return "The deck already has this card."
        return causes[-1].message if causes else "The card would not be read at the file's end."
    pairs = {(card.question, card.answer) for card in added}
    for entry in entries:
        if "q" in entry and "a" in entry and (entry["q"], entry["a"]) not in pairs:
            return (
                f"The card {excerpt(str(entry['q']))} would not be read as it was typed. "
                "Remove any control characters. In a note, it cannot start like a list item."
            )
    return ""


def _content(card: Card) -> tuple[object, ...]:
    """All but the key, which changes when a question is repeated."""
    return card.question, card.answer, card.task, card.tags, card.hint, card.why, card.plots
