"""Joins two versions of a deck card by card, given the version that both come from."""

from hashlib import blake2s
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from gvd_quiz.deckfile.differences import merged, replaced_in_place
from gvd_quiz.deckfile.document import DeckDocument
from gvd_quiz.deckfile.entries import EntryValues, SourceEntry
from gvd_quiz.deckfile.splicing.yaml import Change
from gvd_quiz.errors import UserError
from gvd_quiz.paths import YAML_SUFFIXES

CONFLICT_TAG = "sync-conflict"
CONFLICT_MARK = "-conflict-"  # between a card's id and the rest of its second text's

Entries = dict[str, SourceEntry]  # by the key that each had in the common version


class MergedDeck(Struct):
    text: str
    added: int = 0
    changed: int = 0
    kept: int = 0  # entries that both changed


def merge_decks(path: Path, base: str, ours: str, theirs: str, is_import: bool) -> MergedDeck:
    """An entry that both changed keeps both texts. An import keeps ours, and removes nothing.

    Raises UserError if a version has errors, or the deck's own keys were changed by both.
    """
    old, mine, other = (DeckDocument(path, text) for text in (base, ours, theirs))
    for problem in (*mine.loaded.problems, *other.loaded.problems):
        if problem.severity == "error":
            raise UserError(str(problem))
    before = _named(old, {})
    here, there = _named(mine, before), _named(other, before)
    result = MergedDeck(ours)
    changes: list[Change] = []
    added: list[EntryValues] = []
    for name in {**here, **there}:
        was, our, their = (_content(each.get(name), name) for each in (before, here, there))
        if their in (was, our) or (their is None and (is_import or our != was)):
            continue
        if our is None:
            added += [_values_for(mine, there[name])] * (was is None or not is_import)
        elif our == was:
            changes.append(
                (here[name], _values_for(mine, there[name], here[name]) if their else None)
            )
        else:
            result.kept += 1
            if not is_import:
                _keep_both(mine, here[name], there[name], changes, added)
    # The other side may have kept the same second text already.
    added = list({values.get("id") or at: values for at, values in enumerate(added)}.values())
    result.added, result.changed = len(added), len(changes)
    changes = _with_their_ids(changes, here, there)
    if changes or added:
        result.text = mine.changed(changes, added).text
    if not is_import:
        result.text = _by_lines(path, base, ours, theirs, result.text) or _with_header(
            result.text, old, mine, other
        )
    return result


def _with_their_ids(changes: list[Change], here: Entries, there: Entries) -> list[Change]:
    """Those that hold a key in place beside the second text of a conflict."""
    new = {entry.key: (entry, values) for entry, values in changes}
    for name in here.keys() & there.keys():
        entry, values = new.get(here[name].key, (here[name], here[name].values))
        if (
            values
            and "id" not in values
            and name in (here[name].cards[0].id, there[name].cards[0].id)
        ):
            new[entry.key] = entry, {**values, "id": name}
    return list(new.values())


def _named(document: DeckDocument, before: Entries) -> Entries:
    """A reworded entry goes by the name of the one in whose place it stands."""
    entries = {entry.key.partition(":")[2]: entry for entry in document.entries}
    replaced = replaced_in_place(list(before), list(entries))
    was = {
        new: old
        for old, new in replaced.items()
        if not (before[old].cards[0].id and entries[new].cards[0].id)
    }
    return {was.get(name, name): entry for name, entry in entries.items()}


def _content(entry: SourceEntry | None, name: str = "") -> list[object] | None:
    """An id that only repeats the entry's name changes nothing."""
    if entry is None:
        return None
    cards = (
        replace(card, key="", deck="", family="", line=0, id="", tags=()) for card in entry.cards
    )
    first = entry.cards[0]
    return [*cards, set(first.tags), first.id != name and first.id, entry.values.get("guid")]


def _values_for(
    deck: DeckDocument, entry: SourceEntry, replaced: SourceEntry | None = None
) -> dict[str, object]:
    """With the tags that it had from its group or its deck, unless it gets them here too."""
    if replaced:
        given = set(replaced.cards[0].tags) - set(replaced.own_tags)
    else:
        given = set(deck.loaded.header_tags)
    is_note = deck.path.suffix.lower() not in YAML_SUFFIXES
    tags = entry.own_tags if is_note else entry.cards[0].tags
    return entry.with_tags(tuple(tag for tag in tags if tag not in given))


def _keep_both(
    deck: DeckDocument,
    ours: SourceEntry,
    theirs: SourceEntry,
    changes: list[Change],
    added: list[EntryValues],
) -> None:
    values = _values_for(deck, theirs)
    values["tags"] = tuple(dict.fromkeys((*theirs.own_tags, CONFLICT_TAG)))
    if deck.path.suffix.lower() in YAML_SUFFIXES:
        # With its own name as its id, the first keeps its key beside a card with the same question.
        name = ours.cards[0].id or ours.key.partition(":")[2]
        card = theirs.cards[0]
        digest = blake2s(f"{card.question}{card.answer}{card.why}".encode(), digest_size=3)
        values["id"] = f"{name}{CONFLICT_MARK}{digest.hexdigest()}"
        if any(entry.cards[0].id == values["id"] for entry in deck.entries):
            return
        if not ours.cards[0].id:
            changes.append((ours, {**ours.values, "id": name}))
    added.append(values)


def _by_lines(path: Path, base: str, ours: str, theirs: str, by_cards: str) -> str | None:
    """This also keeps comments and places, and is right if it gives the same cards."""
    if (text := merged(base, ours, theirs)) is None:
        return None
    one, other = DeckDocument(path, text), DeckDocument(path, by_cards)
    cards, expected = ({e.key: _content(e) for e in each.entries} for each in (one, other))
    return (
        text
        if cards == expected and len(one.loaded.problems) <= len(other.loaded.problems)
        else None
    )


def _with_header(text: str, *versions: DeckDocument) -> str:
    """With their changes to what stands above the cards."""
    old, mine, other = versions
    if old.loaded.header == other.loaded.header or mine.loaded.header == other.loaded.header:
        return text
    heads = [each.text.partition("cards:")[0] for each in versions]
    head = merged(*heads) if all("cards:" in each.text for each in versions) else None
    if head is None or not text.startswith(heads[1]):
        raise UserError(f"{mine.path}: the deck's own keys were changed on both sides.")
    return head + text.removeprefix(heads[1])
