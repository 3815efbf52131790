"""Recognises the decks that an earlier import of the same source made, whatever their names."""

import re
from pathlib import Path

from gvd_quiz.cards import Card, Deck
from gvd_quiz.deckfile.loader import load_deck
from gvd_quiz.exchange.imported import Note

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


def _text(card: Card) -> str:
    text = f"{card.question}\0{card.answer}"
    return _MEDIA_FOLDER.sub("", text) if ".media/" in text else text
