"""Cards that two machines changed. Both texts are in the deck until the learner chooses."""

from contextlib import suppress

from gvd_quiz.cards import Card
from gvd_quiz.deckfile.merging import CONFLICT_MARK, CONFLICT_TAG
from gvd_quiz.errors import UserError
from gvd_quiz.search import Scope, Search
from gvd_quiz.study import card_changes
from gvd_quiz.study.collection import Collection


def conflicts(collection: Collection) -> list[tuple[Card, Card]]:
    """A card of each of the two entries."""
    marked = collection.find(Search(Scope(tags=(CONFLICT_TAG,))))
    seconds = {each.card.entry_key: each.card for each in marked}.values()
    pairs = ((_first_of(collection, second), second) for second in seconds)
    return [(first, second) for first, second in pairs if first]


def settle(collection: Collection, first: Card, second: Card, keep: str) -> None:
    """`keep` is "first", "second" or "both". Whichever stays has the card's history."""
    [(_, [one])], [(_, [other])] = (
        card_changes.opened(collection, [c.key]) for c in (first, second)
    )
    if keep == "both":
        card_changes.retag(collection, [second.key], (), [CONFLICT_TAG])
        return
    values = other.with_tags(tuple(tag for tag in other.own_tags if tag != CONFLICT_TAG))
    card_changes.delete(collection, [card.key for card in other.cards])
    # In a note, the first one's key depended on the second.
    twins = (
        each
        for each in collection.catalogue.with_question(first.question)
        if each.deck == first.deck
    )
    key = first.key if collection.card(first.key) else next(twins, first).key
    with suppress(UserError):  # the second may never have been studied
        collection.library.relink(key, second.key)
    if keep == "second":
        values |= {"id": one.values["id"]} if "id" in one.values else {}
        card_changes.rewrite(collection, key, lambda *_: values)


def _first_of(collection: Collection, second: Card) -> Card | None:
    name, mark, _ = second.entry_key.rpartition(CONFLICT_MARK)
    if mark:
        found = collection.card(name + second.key.removeprefix(second.entry_key))
        return found.card if found else None
    alike = (
        card
        for card in (each.card for each in collection.find(Search(Scope((second.deck,)))))
        if card.key != second.key
        and (card.question == second.question or card.answer == second.answer)
    )
    return next(alike, None)
