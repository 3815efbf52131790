"""Reading a source with the loader, and deciding which file holds a deck id."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from gvd_quiz.cards import Deck
from gvd_quiz.errors import Problem
from gvd_quiz.library.sources import Source
from gvd_quiz.paths import bundled_decks

if TYPE_CHECKING:
    from gvd_quiz.deckfile.loader import LoadedDeck


def read_source(source: Source, was_deck: bool = False) -> "LoadedDeck | None":
    """None for a file that merely shares a folder with decks."""
    from gvd_quiz.deckfile.loader import load_deck

    loaded = load_deck(Path(source.path), source.default_id)
    is_wrecked = was_deck and loaded.deck is None
    return None if loaded.unrelated and not (source.named or is_wrecked) else loaded


def is_bundled(path: str) -> bool:
    return Path(path).parent == bundled_decks()


def holders(decks: Iterable[Deck]) -> dict[str, Deck]:
    """The deck that holds each id: the first, but the user's own copy before a bundled one."""
    chosen: dict[str, Deck] = {}
    for deck in decks:
        if deck.id not in chosen or is_bundled(chosen[deck.id].path):
            chosen[deck.id] = deck
    return chosen


def clash(loser: Deck, holder: Deck) -> Problem:
    message = (
        f"the deck id '{loser.id}' is also that of {holder.path}, so this file is not loaded. "
        "Give one of them another `id` or file name."
    )
    return Problem(loser.path, 1, 1, message)
