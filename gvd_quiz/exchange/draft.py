"""Notes as the text of a deck, and the cards that the loader finds in that text."""

from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from gvd_quiz.cards import Card
from gvd_quiz.deckfile.loader import parse_deck
from gvd_quiz.deckfile.writer import EntryValues, dump_deck
from gvd_quiz.errors import UserError
from gvd_quiz.exchange.incoming import Note


class DraftDeck(Struct, frozen=True):
    text: str
    cards: list[tuple[Card, Note]]


def draft_deck(header: dict[str, str], notes: list[Note], path: Path) -> DraftDeck:
    shared = [tag for tag in notes[0].tags if all(tag in note.tags for note in notes)]
    text = dump_deck({**header, "tags": shared or None}, (_entry(note, shared) for note in notes))
    note_at = dict(zip(_entry_lines(text), notes, strict=True))
    loaded = parse_deck(text, path)
    for problem in loaded.problems:
        if problem.severity == "error":
            start = max((line for line in note_at if line <= problem.line), default=0)
            place = f"{note_at[start].place}: " if start else ""
            raise UserError(f"Nothing was imported. {place}{problem.message}")
    return DraftDeck(text, [(card, note_at[card.line]) for card in loaded.cards])


def _entry(note: Note, shared_tags: list[str]) -> EntryValues:
    sides = {"cloze": note.question} if note.is_cloze else {"q": note.question, "a": note.answer}
    options = {
        "reverse": note.reverse,
        "type_in": note.type_in,
        "hint": note.hint,
        "why": note.why,
        "tags": [tag for tag in note.tags if tag not in shared_tags],
        "id": note.id,
    }
    return {**sides, **{key: value for key, value in options.items() if value}}


def _entry_lines(text: str) -> Iterator[int]:
    lines = text.split("\n")
    start = lines.index("cards:")
    return (at + 1 for at in range(start, len(lines)) if lines[at].startswith("  - "))
