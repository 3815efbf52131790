"""All the kinds of card. A new kind is a module beside this one, and a place in `KINDS`."""

import random
from functools import reduce
from operator import or_
from typing import Any

import msgspec

from gvd_quiz.cards import Card
from gvd_quiz.kinds.base import spellings_of
from gvd_quiz.kinds.choose import CHOOSE
from gvd_quiz.kinds.classify import CLASSIFY
from gvd_quiz.kinds.cloze import CLOZE
from gvd_quiz.kinds.drill import DRILL
from gvd_quiz.kinds.exercise import Exercise
from gvd_quiz.kinds.flashcard import FLASHCARD
from gvd_quiz.kinds.occlusion import OCCLUSION

KINDS = {kind.name: kind for kind in (FLASHCARD, CLOZE, CLASSIFY, CHOOSE, DRILL, OCCLUSION)}
KIND_OF_KEY = {spelling: kind for kind in KINDS.values() for spelling in spellings_of(kind.key)}

_ANY_TASK: Any = reduce(or_, (kind.task for kind in KINDS.values()))
_CARD_DECODER = msgspec.json.Decoder(
    Card, dec_hook=lambda _, task: msgspec.convert(task, _ANY_TASK)
)


def decode_card(json: str) -> Card:
    return _CARD_DECODER.decode(json)


def exercise_for(card: Card, rng: random.Random) -> Exercise:
    """Raises DrillError for a drill that cannot be drawn."""
    exercise = KINDS[card.kind].ask(card, rng)
    if card.context:
        exercise.question = f"{card.context}\n\n{exercise.question}"
        if exercise.answer_replaces_question:
            exercise.answer = f"{card.context}\n\n{exercise.answer}"
    return exercise


def seeded(card: Card, seed: int) -> random.Random:
    """A generator that gives a card the same numbers whichever cards come before it."""
    return random.Random(f"{seed} {card.key}")
