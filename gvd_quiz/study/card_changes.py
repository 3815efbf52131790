"""Editing, deleting and tagging cards in their files. History follows every change."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from hashlib import blake2s
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from gvd_quiz.cards import Card, deck_of
from gvd_quiz.cardtext.scanner import sub_in_prose
from gvd_quiz.deckfile.differences import changed_lines
from gvd_quiz.deckfile.entries import EntryValues, SourceEntry, entries_of
from gvd_quiz.deckfile.loader import parse_deck
from gvd_quiz.deckfile.rewording import reworded, successors, without_cards
from gvd_quiz.deckfile.splicing.yaml import Change
from gvd_quiz.deckfile.yaml.emitter import dump_deck
from gvd_quiz.errors import UserError, excerpt
from gvd_quiz.library.editing import OpenDocument
from gvd_quiz.paths import YAML_SUFFIXES
from gvd_quiz.search import tag_path
from gvd_quiz.study.collection import Collection

_DELETIONS_KEPT = 50


class Reversal(Struct, frozen=True):
    """What takes one file back to how it was before a change."""

    path: str
    digest: str  # of the text that it applies to
    lines: list[tuple[int, int, tuple[str, ...]]]
    successors: dict[str, str]


class Deletion(Struct, frozen=True):
    keys: list[str]
    reversal: Reversal
    entries: str  # as a deck, for when the file has changed since


def edit(collection: Collection, key: str, question: str | None, answer: str | None) -> str:
    """Returns the card's key, which may have changed."""
    return rewrite(collection, key, lambda entry, card: reworded(entry, card, question, answer))[0]


def rewrite(
    collection: Collection, key: str, values_of: Callable[[SourceEntry, Card], EntryValues]
) -> tuple[str, list[Reversal]]:
    [(deck, [entry])] = opened(collection, [key])
    card = next(card for card in entry.cards if card.key == key)
    reversal = _apply(deck, [(entry, values_of(entry, card))])
    collection.library.refresh()
    return {old: new for new, old in reversal.successors.items()}.get(key, key), [reversal]


def delete(collection: Collection, keys: Sequence[str]) -> list[Reversal]:
    """The other direction and the other gaps of an entry stay."""
    reversals, wanted = [], set(keys)
    deletions = collection.local_state.get("deletions", list[Deletion]) or []
    for deck, entries in opened(collection, keys):
        reversals.append(_apply(deck, [(each, without_cards(each, wanted)) for each in entries]))
        gone = [card.key for entry in entries for card in entry.cards if card.key in wanted]
        header = {"labels": deck.document.loaded.header.labels or None}
        text = dump_deck(header, [entry.with_tags(entry.own_tags) for entry in entries])
        deletions.append(Deletion(gone, reversals[-1], text))
        collection.local_state.put("deletions", deletions[-_DELETIONS_KEPT:])
    collection.library.refresh()
    return reversals


def undelete(collection: Collection, keys: Sequence[str]) -> int:
    """Brings back these deleted cards, or those that were deleted last. Says how many."""
    deletions = collection.local_state.get("deletions", list[Deletion]) or []
    if not (keys or deletions):
        raise UserError("There is no deletion to undo.")
    wanted = set(keys or deletions[-1].keys)
    if unknown := wanted - {key for each in deletions for key in each.keys}:
        raise UserError(f"The card {min(unknown)} is not among those deleted lately.")
    restored = 0
    for deletion in reversed(deletions):
        if not (found := {key for key in wanted & set(deletion.keys) if not collection.card(key)}):
            continue
        path = Path(deletion.reversal.path)
        if not path.exists():  # the file, or the whole deck folder, has moved
            path = collection.library.locate(deck_of(min(found)))
        deck = OpenDocument(collection.library, path)
        if found == set(deletion.keys) and _digest(deck.file.text) == deletion.reversal.digest:
            undo(collection, [replace(deletion.reversal, path=str(path))])
        else:
            deck_id = deck.document.loaded.deck.id if deck.document.loaded.deck else None
            entries = entries_of(parse_deck(deletion.entries, Path("deleted.yaml"), deck_id))
            back = [e for e in entries if len(entries) == 1 or any(c.key in found for c in e.cards)]
            present = [
                card.key for entry in back for card in entry.cards if collection.card(card.key)
            ]
            deck = OpenDocument(collection.library, deck.file.path, present)
            rest = [(entry, None) for entry in deck.document.entries_for(present)]
            deck.save(deck.document.changed(rest, [entry.values for entry in back]).text)
            collection.library.refresh()
        restored += len(found)
    _forget_restored(collection)
    return restored


def _forget_restored(collection: Collection) -> None:
    """Or a card that is reworded or moved afterwards could be brought back a second time."""
    if deletions := collection.local_state.get("deletions", list[Deletion]):
        left = [each for each in deletions if not all(map(collection.card, each.keys))]
        collection.local_state.put("deletions", left)


def retag(
    collection: Collection, keys: Sequence[str], added: Sequence[str], removed: Sequence[str] = ()
) -> list[Reversal]:
    """Tags belong to an entry, so its other cards get them too."""
    reversals, unwanted = [], set(map(tag_path, removed))
    added = [tag.removeprefix("#").replace("::", "/") for tag in added]
    for deck, entries in opened(collection, keys):
        changes: list[Change] = []
        regrouped: list[tuple[SourceEntry, EntryValues]] = []
        for entry in entries:
            tags = entry.cards[0].tags
            new = [tag for tag in added if tag_path(tag) not in map(tag_path, tags)]
            inherited = [tag for tag in tags if tag not in entry.own_tags]
            kept = entry.own_tags
            if leaves_group := any(tag_path(tag) in unwanted for tag in inherited):
                kept = _tags_outside_group(deck, entry, unwanted)
            values = entry.with_tags((*(t for t in kept if tag_path(t) not in unwanted), *new))
            if leaves_group:
                regrouped.append((entry, values))
            elif new or unwanted.intersection(map(tag_path, tags)):
                changes.append((entry, _without_hashtags(values, unwanted, deck.file.path)))
        changes += [(entry, None) for entry, _ in regrouped]
        reversals.append(_apply(deck, changes, [values for _, values in regrouped]))
    collection.library.refresh()
    return reversals


def undo(collection: Collection, reversals: Sequence[Reversal]) -> None:
    for reversal in reversed(reversals):
        deck = OpenDocument(collection.library, Path(reversal.path))
        if _digest(deck.file.text) != reversal.digest:
            raise UserError(f"{reversal.path} has changed since, so this cannot be undone.")
        lines = deck.file.text.split("\n")
        for start, end, replacement in reversed(reversal.lines):
            lines[start:end] = replacement
        deck.save("\n".join(lines), reversal.successors)
    collection.library.refresh()
    _forget_restored(collection)


def opened(
    collection: Collection, keys: Iterable[str]
) -> Iterator[tuple[OpenDocument, list[SourceEntry]]]:
    by_deck: dict[str, list[str]] = defaultdict(list)
    for key in keys:
        if not (found := collection.card(key)):
            raise UserError(f"There is no card {key}. `gvd-quiz cards` lists the ids.")
        by_deck[found.card.deck].append(key)
    for deck_id, own in by_deck.items():
        opened = OpenDocument(collection.library, collection.library.locate(deck_id), own)
        yield opened, opened.document.entries_for(own)


def _apply(
    deck: OpenDocument, changes: list[Change], added: Sequence[EntryValues] = ()
) -> Reversal:
    changes = [(entry, values) for entry, values in changes if values != entry.values]
    changed = deck.document.changed(changes, added)
    follows: dict[str, str] = {}
    for (entry, _), cards in zip(changes, changed.cards, strict=False):
        follows |= successors(entry.cards, cards)
    return saved(deck, changed.text, follows)


def saved(deck: OpenDocument, text: str, follows: dict[str, str]) -> Reversal:
    before = deck.file.text
    deck.save(text, follows)
    back = {new: old for old, new in follows.items()}
    return Reversal(str(deck.file.path), _digest(text), changed_lines(text, before), back)


def _digest(text: str) -> str:
    return blake2s(text.encode()).hexdigest()


def _tags_outside_group(
    deck: OpenDocument, entry: SourceEntry, unwanted: set[str]
) -> tuple[str, ...]:
    from_deck = deck.document.loaded.header_tags
    is_note = deck.file.path.suffix.lower() not in YAML_SUFFIXES
    for tag in entry.cards[0].tags:
        if (
            tag_path(tag) in unwanted
            and tag not in entry.own_tags
            and (is_note or tag in from_deck)
        ):
            giver = "the whole deck has" if tag in from_deck else "comes from a heading, as"
            raise UserError(f"{deck.file.path}: {giver} the tag {excerpt(tag)}. Change it there.")
    return tuple(tag for tag in entry.cards[0].tags if tag not in from_deck)


def _without_hashtags(values: dict[str, object], unwanted: set[str], path: Path) -> EntryValues:
    if path.suffix.lower() in YAML_SUFFIXES:
        return values

    def dropped(tag: str) -> str:
        return "" if tag_path(tag.strip()) in unwanted else tag

    hashtag = re.compile(r"(?:^| +)#\w[\w/-]*", re.MULTILINE)
    return {
        key: sub_in_prose(hashtag, dropped, value).strip() if isinstance(value, str) else value
        for key, value in values.items()
    }
