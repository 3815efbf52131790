"""Writes new decks, and adds cards to existing ones without touching what is there."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from gvd_quiz.cards import Card
from gvd_quiz.deckfile.document import Document
from gvd_quiz.deckfile.loader import LoadedDeck, parse_deck
from gvd_quiz.deckfile.yaml import emitter, outline
from gvd_quiz.deckfile.yaml.structs import keys_of
from gvd_quiz.errors import UserError, excerpt
from gvd_quiz.kinds.base import Header
from gvd_quiz.paths import NOTE_SUFFIXES

EntryValues = Mapping[str, object]

_EMPTY_LIST = re.compile(r"""^(\s*["']?cards["']?\s*:)?\s*\[\s*\](?=\s+#|\s*$)""", re.IGNORECASE)
_USE_AN_EDITOR = "The deck would not read as it should afterwards. Add the card in an editor."
_BULLET = re.compile(r"\s*[-*+] ")


def dump_deck(header: Mapping[str, object], entries: Iterable[EntryValues]) -> str:
    """Any text loads again unchanged, but for control characters, which the loader drops."""
    lines = list(emitter.mapping_lines(header))
    lines += ["", "cards:"] if lines else ["cards:"]
    return "\n".join([*lines, *_spaced(entries, "  "), ""])


def append_entries(path: Path, entries: Iterable[EntryValues]) -> None:
    document = Document.open(path)
    document.save(with_entries(document, list(entries)))


def with_entries(document: Document, entries: list[EntryValues]) -> str:
    """The longer text. Raises unless the old cards and the new ones all load as they should."""
    path = document.path
    lines = document.text.removesuffix("\n").split("\n") if document.text else []
    before = parse_deck(document.text, path)
    if path.suffix.lower() in NOTE_SUFFIXES:
        at, new = len(lines), _note_lines(lines, entries, path)
    elif before.deck is None and not _is_only_a_header(lines):
        error = next(problem for problem in before.problems if problem.severity == "error")
        raise UserError(f"{error} Nothing was added.")
    else:
        lines = _without_empty_list(lines)
        at, new = _yaml_lines(lines, entries, path)
    text = "\n".join([*lines[:at], *new, *lines[at:], ""])
    new_lines = range(at + 1, at + 1 + len(new))
    if reason := _objection(before, parse_deck(text, path), entries, new_lines):
        raise UserError(f"{path}: nothing was added. {reason}")
    return text


def _spaced(entries: Iterable[EntryValues], indent: str) -> list[str]:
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
    keys = [piece.key for piece in outline.pieces(lines)]
    if not keys:
        return not any(map(outline.has_content, lines))
    return set(keys) <= set(keys_of(Header))


def _without_empty_list(lines: list[str]) -> list[str]:
    """Opens up `cards: []`, or a file that is only `[]`, to take cards on the lines below."""
    content = [number for number, line in enumerate(lines) if outline.has_content(line)]
    keys = [piece.start for piece in outline.pieces(lines) if piece.key == "cards"]
    candidates = keys or (content if len(content) == 1 else [])
    return [
        _EMPTY_LIST.sub(r"\1", line) if number in candidates else line
        for number, line in enumerate(lines)
    ]


def _yaml_lines(lines: list[str], entries: list[EntryValues], path: Path) -> tuple[int, list[str]]:
    """Where the new lines go, and what they are."""
    pieces = outline.pieces(lines)
    if cards := [piece for piece in pieces if not piece.key]:
        new = _spaced(entries, " " * cards[-1].indent)
        is_airy = len(cards) > 1 and not lines[cards[-1].start - 1].strip()
        return _end_of(cards[-1], lines), ["", *new] if is_airy else new
    key = next((piece for piece in pieces if piece.key == "cards"), None)
    if key and _is_empty(key, lines):
        return _end_of(key, lines), _spaced(entries, " " * (key.indent + 2))
    if _is_only_a_header(lines):
        return len(lines), ["cards:", *_spaced(entries, "  ")]
    raise UserError(
        f"{path}: nothing was added, because its cards are not a list with '- ' before each. "
        "Add the card in an editor."
    )


def _is_empty(key: outline.Piece, lines: list[str]) -> bool:
    value = [lines[key.start].partition(":")[2], *lines[key.start + 1 : key.end]]
    return not any(map(outline.has_content, value))


def _end_of(piece: outline.Piece, lines: list[str]) -> int:
    """After its last line, and so before the blank lines and comments that lead to what follows."""
    end = piece.end
    while end > piece.start + 1:
        line = lines[end - 1]
        if line.strip() and (
            outline.has_content(line) or line.startswith(" " * (piece.indent + 1))
        ):
            break
        end -= 1
    return end


def _note_lines(lines: list[str], entries: list[EntryValues], path: Path) -> list[str]:
    if any(entry.keys() != {"q", "a"} or "\n" in f"{entry['q']}{entry['a']}" for entry in entries):
        raise UserError(
            f"{path}: a note holds only cards of one line, `question ::: answer`. "
            "Add this card to a YAML deck."
        )
    last = lines[-1] if lines else ""
    bullet = _BULLET.match(last) if ":::" in last else None
    cards = [f"{bullet[0] if bullet else ''}{entry['q']} ::: {entry['a']}" for entry in entries]
    return ["", *cards] if last.strip() and ":::" not in last else cards


def _objection(
    before: LoadedDeck, after: LoadedDeck, entries: list[EntryValues], lines: range
) -> str:
    """Why the file, with the entries on those lines, must not be saved; or nothing."""
    added = [card for card in after.cards if card.line in lines]
    kept = [card for card in after.cards if card.line not in lines]
    errors = [problem for problem in after.problems if problem.severity == "error"]
    if own_errors := [error for error in errors if error.line in lines]:
        return own_errors[0].message
    if len({card.line for card in added}) < len(entries):
        causes = [problem.message for problem in after.problems if problem.line in lines]
        causes += [f"Line {error.line}: {error.message}" for error in reversed(errors)]
        return causes[0] if causes else _USE_AN_EDITOR
    if list(map(_content, kept)) != list(map(_content, before.cards)):
        return _USE_AN_EDITOR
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
