"""Recognises the decks that an earlier import of the same source made, whatever their names."""

import re
from pathlib import Path

from msgspec.structs import replace

from gvd_quiz.cards import Card, Deck
from gvd_quiz.deckfile.file import TextFile
from gvd_quiz.deckfile.loader import load_deck
from gvd_quiz.deckfile.merging import MergedDeck, merge_decks
from gvd_quiz.exchange.imported import Note, short_hash
from gvd_quiz.exchange.validation import DraftDeck, draft_deck
from gvd_quiz.paths import Paths
from gvd_quiz.textfile import read_text

IMPORTED_FROM = "Imported from "  # how the description of such a deck begins
_MEDIA_FOLDER = re.compile(r"(?<=[( ])[^\s(]{1,300}\.media/")  # is named after its deck


def held_elsewhere(cards: list[tuple[Card, Note]], others: list[Deck]) -> dict[int, Deck]:
    """The deck that has each note already, by the line of its entry."""
    incoming = {_text(card) for card, _ in cards}
    holders: dict[int, Deck] = {}
    for deck in others:
        if not deck.description.startswith(IMPORTED_FROM):
            continue
        held = load_deck(Path(deck.path)).cards
        texts = {_text(card) for card in held}
        ids = {card.id for card in held if card.id}
        if 2 * len(texts & incoming) > min(len(texts), len(incoming)):
            holders |= {
                card.line: deck for card, _ in cards if card.id in ids or _text(card) in texts
            }
    return holders


def cards_dropped(path: Path, draft: DraftDeck) -> int:
    """How many of a deck's cards would be gone if the draft replaced it."""
    names = {card.key.partition(":")[2] for card, _ in draft.cards}
    return sum(card.key.partition(":")[2] not in names for card in load_deck(path).cards)


def last_import_path(paths: Paths, deck_id: str) -> Path:
    return paths.imports / f"{short_hash(deck_id)}.yaml"


def updated(
    path: Path, last: Path, draft: DraftDeck, header: dict[str, str], notes: list[Note]
) -> MergedDeck | None:
    """The deck with what has changed in Anki since `last`. None if it has none of these notes."""
    ids = {card.id for card in load_deck(path).cards}
    known = [replace(note, guid="") for note in notes if note.id in ids]
    if not known:
        return None
    # Without a record of the last import, whatever differs counts as changed here.
    base = read_text(last) if last.is_file() else draft_deck(header, known, path).text
    return merge_decks(path, base, TextFile.open(path).text, draft.text, is_import=True)


def _text(card: Card) -> str:
    text = f"{card.question}\0{card.answer}"
    return _MEDIA_FOLDER.sub("", text) if ".media/" in text else text
