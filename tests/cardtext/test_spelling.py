import random
from pathlib import Path

import pytest

from gvd_quiz.deckfile.loader import parse_deck
from gvd_quiz.kinds.table import exercise_for
from gvd_quiz.verdict import Outcome


@pytest.mark.parametrize(
    ("key", "typed", "header", "is_right"),
    [
        ("co\u00adop\u200berate\u200f", "cooperate", "", True),
        ("der Hund. [sound:hund.mp3]", "der hund", "", True),
        ("Maße", "Masse", "", False),
        ("ılık", "Ilık", "", True),
        ("İzmir", "izmir", "", True),
        ("élève", "eleve", "", False),
        ("élève", "eleve", "ignore_accents: true\n", True),
    ],
)
def test_a_typed_answer(key, typed, header, is_right):
    text = f"{header}cards:\n- q: Word\n  a: '{key}'\n  type_in: true\n"
    [card] = parse_deck(text, Path("deck.yaml")).cards
    verdict = exercise_for(card, random.Random(0)).mark(typed, [], exam=False)
    assert (verdict.outcome is Outcome.RIGHT) == is_right
