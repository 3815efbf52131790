from pathlib import Path

import pytest

from gvd_quiz.library.live_check import LiveCheck

PATH = Path("deck.yaml")
DECK = """\
title: T
cards:
  - |
    A ::: 1
    broken
    B ::: $x^$
  - id: c
    q: C
    a: D
    reverse: true
  - E ::: f: g
  - tags: [t]
    cards:
      - H ::: 2
      - I ::: 3
"""


def finished(check, text):
    return check.complete(check.read(text, PATH), is_outdated=lambda: False)


def lines(problems):
    return [problem.line for problem in problems]


@pytest.mark.parametrize(
    ("line", "questions", "faulty"),
    [
        (1, "", []),
        (3, "A", []),
        (5, "", [5]),
        (6, "B", [6]),
        (10, "CD", []),
        (11, "", [11]),
        (12, "H", []),
        (16, "I", []),
    ],
)
def test_what_lies_at_a_line(line, questions, faulty):
    cards, problems = finished(LiveCheck(), DECK).at(line)
    assert ("".join(card.question for card in cards), lines(problems)) == (questions, faulty)


def test_a_known_fault_moves_with_its_card_before_any_card_is_tried():
    check = LiveCheck()
    assert lines(check.read(DECK, PATH).problems) == [5, 11]
    finished(check, DECK)
    assert lines(check.read("\n" + DECK, PATH).problems) == [6, 7, 12]


def test_a_new_macro_has_cards_tried_again():
    check, deck = LiveCheck(), "cards:\n- A ::: $\\mine$\n"
    assert lines(finished(check, deck).problems) == [2]
    assert finished(check, deck + "macros: {mine: x}\n").problems == []
