"""Recognises the decks that an earlier import of the same source made, whatever their names."""

from pathlib import Path

from gvd_quiz.cards import Card, Deck
from gvd_quiz.deckfile.loader import load_deck
from gvd_quiz.exchange.incoming import Note

IMPORTED_FROM = "Imported from "  # how the description of such a deck begins


def held_elsewhere(cards: list[tuple[Card, Note]], others: list[Deck]) -> dict[int, Deck]:
    """The deck that has each note already, by the line of its entry."""
    incoming = {(card.question, card.answer) for card, _ in cards}
    holders: dict[int, Deck] = {}
    for deck in others:
        if not deck.description.startswith(IMPORTED_FROM):
            continue
        held = load_deck(Path(deck.path)).cards
        texts = {(card.question, card.answer) for card in held}
        ids = {card.id for card in held if card.id}
        if 2 * len(texts & incoming) > min(len(texts), len(incoming)):
            holders |= {
                card.line: deck
                for card, _ in cards
                if card.id in ids or (card.question, card.answer) in texts
            }
    return holders
