"""Moving cards to another deck, with their history, tags and pictures."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import unquote

from gvd_quiz.cards import Card, Deck
from gvd_quiz.cardtext.scanner import media_in
from gvd_quiz.deckfile.entries import EntryValues, SourceEntry
from gvd_quiz.errors import UserError
from gvd_quiz.kinds.classify import DEFAULT_LABELS
from gvd_quiz.library.editing import OpenDocument
from gvd_quiz.library.sources import is_bundled
from gvd_quiz.paths import YAML_SUFFIXES
from gvd_quiz.study.card_changes import Reversal, opened, saved
from gvd_quiz.study.collection import Collection
from gvd_quiz.textfile import read_bytes, write_atomically


def move(collection: Collection, keys: Sequence[str], target: Deck) -> list[Reversal]:
    """Entries are written to the target before they leave their deck, so none can be lost."""
    library, reversals = collection.library, []
    elsewhere = [key for key in keys if (e := collection.card(key)) and e.card.deck != target.id]
    for deck, entries in opened(collection, elsewhere):
        if not is_bundled(str(deck.file.path)):
            deck.file.require_writable()
        removal = deck.document.changed([(entry, None) for entry in entries])
        target = library.deck(target.id) or target
        twins = {entry.key: _twins(collection, entry, target) for entry in entries}
        moving = [entry for entry in entries if not twins[entry.key]]
        receiver = OpenDocument(library, Path(target.path))
        values = [_for_another_deck(deck, entry, receiver) for entry in moving]
        sources = [
            deck.document.source_of(entry) if each == entry.with_tags(entry.own_tags) else []
            for entry, each in zip(moving, values, strict=True)
        ]
        addition = receiver.document.changed(added=values, sources=sources)
        twins |= {entry.key: cards for entry, cards in zip(moving, addition.cards, strict=True)}
        follows = {
            old.key: new.key
            for entry in entries
            for old, new in zip(entry.cards, twins[entry.key], strict=True)
        }
        _copy_media(moving, deck.file.path.parent, receiver)
        reversals.append(saved(receiver, addition.text, {}))
        reversals.append(saved(deck, removal.text, follows))
        library.refresh()
    return reversals


def _twins(collection: Collection, entry: SourceEntry, target: Deck) -> tuple[Card, ...]:
    """The same cards in the target, as a move that was cut short leaves them."""
    twins = tuple(
        twin
        for card in entry.cards
        for twin in collection.catalogue.with_question(card.question)
        if (twin.deck, twin.answer, twin.task) == (target.id, card.answer, card.task)
    )
    return twins if len(twins) == len(entry.cards) else ()


def _for_another_deck(
    source: OpenDocument, entry: SourceEntry, target: OpenDocument
) -> EntryValues:
    """With what it had from its group and its deck, apart from the deck's tags."""
    here, there = source.document.loaded, target.document.loaded
    tags = [tag for tag in entry.cards[0].tags if tag not in here.header_tags]
    if target.file.path.suffix.lower() not in YAML_SUFFIXES:
        tags = ["-".join(tag.split()) for tag in tags]
    values = entry.with_tags(tuple(tags))
    if "classify" in values and here.header.labels != there.header.labels:
        values.setdefault("labels", here.header.labels or DEFAULT_LABELS)
    if here.header.ignore_accents and getattr(entry.cards[0].task, "ignore_accents", False):
        values["ignore_accents"] = "true"
    for name, body in here.deck.macros.items() if here.deck else ():
        is_used = re.search(rf"\\{re.escape(name)}(?![A-Za-z])", str(entry.values))
        if is_used and (there.deck.macros if there.deck else {}).get(name) != body:
            raise UserError(
                f"{target.file.path} lacks the macro \\{name}, which the card uses. "
                "Copy it to that deck's `macros` first."
            )
    return values


def _copy_media(entries: list[SourceEntry], folder: Path, target: OpenDocument) -> None:
    cards = (card for entry in entries for card in entry.cards)
    texts = (text for card in cards for text in (card.question, card.answer, card.hint, card.why))
    for name in {unquote(piece.target) for text in texts for piece in media_in(text)}:
        source, copy = folder / name, target.writable_folder / name
        is_inside = not (Path(name).is_absolute() or ".." in Path(name).parts)
        if is_inside and os.path.isfile(source) and not copy.exists():  # noqa: PTH113 - any name
            write_atomically(copy, read_bytes(source))
