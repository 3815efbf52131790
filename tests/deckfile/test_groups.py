from pathlib import Path

import pytest

from gvd_quiz.deckfile.loader import load_deck, parse_deck
from gvd_quiz.deckfile.yaml.outline import piece_at, pieces
from tests.deckfile.appending import append_entries

PATH = Path("deck.yaml")
GROUPED = """\
tags: [all]
cards:
  - tags: [a]
    cards: |
      One: 1 ::: x
      Two ::: y
  - Three ::: z
  - Cards:
      - Four ::: w
      - tags: c, all
        cards:
          - q: Five
            a: v
            tags: [d]
    Tags: b
"""


def tags_by_question(loaded):
    return {card.question: " ".join(card.tags) for card in loaded.cards}


def test_a_card_has_the_tags_of_its_deck_then_its_groups_then_its_own():
    loaded = parse_deck(GROUPED, PATH)
    assert loaded.problems == ()
    assert [(card.question, " ".join(card.tags), card.line) for card in loaded.cards] == [
        ("One: 1", "all a", 5),
        ("Two", "all a", 6),
        ("Three", "all", 7),
        ("Four", "all b", 9),
        ("Five", "all b c d", 12),
    ]
    assert loaded.locate(loaded.cards[-1], ("a",)) == (13, 16)


def test_grouping_changes_no_key():
    flat = "One: 1 ::: x\nTwo ::: y\nThree ::: z\nFour ::: w\nFive ::: v\n"
    grouped, listed = parse_deck(GROUPED, PATH), parse_deck(flat, Path("deck.md"))
    assert [card.key for card in grouped.cards] == [card.key for card in listed.cards]


@pytest.mark.parametrize(
    ("old", "new", "line", "cause", "lost"),
    [
        ("Four ::: w", "Four ::: w: 2", 9, "colon", {"Four"}),
        ("a: v", "a: 'v", 13, "never closed", {"Five"}),
        ("Two ::: y", "Two", 6, "no :::", {"Two"}),
        ("Tags: b", "Tags: {b: c}", 15, None, set()),
        ("Tags: b", "Tags: [b", 15, "not well formed", set()),
        ("Tags: b", "tag: b", 15, 'Did you mean "tags"', set()),
        ("Tags: b", "cards: x", 15, "given twice", set()),
        ("Tags: b", "cloze: ==x==", 15, "cannot have both", set()),
    ],
)
def test_a_fault_in_a_group_costs_at_most_its_own_card(old, new, line, cause, lost):
    loaded = parse_deck(GROUPED.replace(old, new), PATH)
    assert {"One: 1", "Two", "Three", "Four", "Five"} - tags_by_question(loaded).keys() == lost
    assert {problem.line for problem in loaded.problems} == ({line} if cause else set())
    assert (cause or "") in " ".join(problem.message for problem in loaded.problems)


def test_cards_beside_a_syntax_error_keep_their_tags():
    loaded = parse_deck(GROUPED.replace("Four ::: w", "Four ::: *w*: 2"), PATH)
    assert tags_by_question(loaded)["Five"] == "all b c d"


def test_groups_nested_by_aliases_are_refused():
    chain = "".join(f"g{n + 1}: &g{n + 1} {{cards: *g{n}}}\n" for n in range(50))
    loaded = parse_deck(f"g0: &g0 A:::b\n{chain}cards: *g50\n", PATH)
    assert loaded.deck is None
    assert any("nested deeper" in problem.message for problem in loaded.problems)


def test_an_added_card_goes_after_the_last_group(tmp_path):
    path = tmp_path / "deck.yaml"
    path.write_text(GROUPED, encoding="utf-8")
    append_entries(path, [{"q": "Six", "a": "u"}])
    assert path.read_text(encoding="utf-8") == GROUPED + "  - Six ::: u\n"
    assert tags_by_question(load_deck(path))["Six"] == "all"


@pytest.mark.parametrize(
    ("line", "first", "last"), [(1, 1, 1), (5, 3, 6), (7, 7, 7), (8, 9, 9), (10, 12, 14)]
)
def test_the_piece_at_a_line_is_the_innermost_card(line, first, last):
    piece = piece_at(GROUPED.splitlines(), pieces(GROUPED.splitlines()), line - 1)
    assert (piece.start + 1, piece.end) == (first, last)
