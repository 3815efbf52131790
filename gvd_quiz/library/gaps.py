"""Keeps each gap's history with its text when the gaps of a cloze are numbered anew."""

from collections.abc import Iterable, Iterator
from hashlib import blake2s

from gvd_quiz.cards import Card
from gvd_quiz.store.index import Index, KnownText
from gvd_quiz.store.log import Log

Move = tuple[str, str]  # from one key to another


def gap_moves(
    changed: Iterable[tuple[Card, KnownText | None]], vanished: set[str], index: Index, log: Log
) -> Iterator[Move]:
    """Each must be recorded before the next is asked for.

    A history whose number has gone to other words waits under a key made from its own words.
    """
    gaps = [(card, old) for card, old in changed if card.sibling.isdecimal()]
    displaced = {card.key: old for card, old in gaps if old and _is_another_gap(old, card)}
    families = {key.rpartition(":")[0] for key in displaced}
    gone = index.texts(key for key in vanished if key.rpartition(":")[0] in families)
    for old in (*displaced.values(), *gone):
        waiting = _waiting_key(old.key, old.answer)
        # Another machine that saw the edit first may have sent these moves already.
        earlier = [move for move in log.moves(old.key) if waiting in move]
        if index.studied([old.key]) and earlier[-1:] != [(old.key, waiting)]:
            yield old.key, waiting
    arrived = (card for card, old in gaps if old is None or card.key in displaced)
    targets = {_waiting_key(card.key, card.answer): card.key for card in arrived}
    for waiting in sorted(index.studied(targets)):
        yield waiting, targets[waiting]


def _is_another_gap(old: KnownText, new: Card) -> bool:
    is_resized = old.answer in new.answer or new.answer in old.answer
    was_in_view = old.answer.strip("$`") in new.question or new.answer.strip("$`") in old.question
    return old.answer != new.answer and was_in_view and not (is_resized and _overlap(old, new))


def _overlap(old: KnownText, new: Card) -> bool:
    """Whether the shorter answer is hidden by both gaps, and does not merely occur twice."""
    shorter = min(old.answer, new.answer, key=len)
    longer_question = new.question if shorter == old.answer else old.question
    return shorter not in longer_question


def _waiting_key(key: str, answer: str) -> str:
    return f"{key.rpartition(':')[0]}:~{blake2s(answer.encode(), digest_size=6).hexdigest()}"
