import random
from pathlib import Path

import pytest

from gvd_quiz.deckfile.loader import parse_deck
from gvd_quiz.drills.attempt import draw


@pytest.fixture(scope="session")
def card_of():
    """The last card of a deck's text."""

    def load(text):
        loaded = parse_deck(text, Path("deck.yaml"))
        assert not loaded.problems
        return loaded.cards[-1]

    return load


@pytest.fixture(scope="session")
def drill_of(card_of):
    """A drill of one part, from that part's keys and the card's other keys."""

    def build(part="answer: 1", text="Question", **keys):
        others = "".join(f"  {key}: {value}\n" for key, value in keys.items())
        return card_of(f"- drill: |-\n    {text}\n  ask: {{prompt: Part, {part}}}\n{others}")

    return build


@pytest.fixture(scope="session")
def attempt_of(drill_of):
    return lambda *arguments, **keys: draw(drill_of(*arguments, **keys), random.Random(0))
