"""Reading only what changed must give what a full reading gives."""

import random
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gvd_quiz.cards import KnownDeck
from gvd_quiz.deckfile.differences import changed_lines
from gvd_quiz.deckfile.loader import parse_deck
from gvd_quiz.deckfile.rereading import reread

PATH = Path("deck.yaml")
ENTRIES = (
    "- Question {n} ::: Answer {m}",
    "- q: Question {n}\n  a: Answer {m}\n  tags: [t{m}]",
    "- q: Word {n}\n  a: Meaning {m}\n  reverse: true\n  id: word-{n}",
    "- cloze: Fact {n} is ==one== and ==two {m}==",
    "- |\n  Line {n} ::: {m}\n  Other line {n} ::: {m}\n  Third line {n} ::: {m}",
    "- tags: group{m}\n  cards:\n    - In group {n} ::: {m}\n    - Also in {n} ::: x",
    "- Cut {n} ::: see #{m}",
    "# A comment",
)
STRAY_LINES = (
    "",
    "# note",
    "  why: Because.",
    "    hint: Think.",
    "title: New",
    "- 'open",
    "  - x",
)


def entry(rng, indent):
    text = rng.choice(ENTRIES).format(n=rng.randrange(400), m=rng.randrange(3))
    return [indent + line for line in text.split("\n")]


def edited(lines, rng, indent):
    lines = list(lines)
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(lines) + 1)
        starts = [n for n, line in enumerate(lines) if line.startswith(f"{indent}- ")]
        match rng.randrange(6):
            case 0:
                del lines[at : at + rng.randint(1, 3)]
            case 1:
                lines.insert(at, rng.choice(STRAY_LINES))
            case 2 | 3:
                lines[at : at + 1] = [line + " more" for line in lines[at : at + 1]]
            case _:
                at = rng.choice([*starts, len(lines)])
                lines[at:at] = entry(rng, indent)
    return lines


@pytest.mark.parametrize("large_item", [20_000, 10])
def test_it_equals_a_full_reading(large_item, monkeypatch):
    monkeypatch.setattr("gvd_quiz.deckfile.yaml.excerpt.LARGE_ITEM", large_item)
    partial_readings = 0
    for seed in range(400):
        rng = random.Random(seed)
        head, indent = rng.choice([(["title: T", "cards:"], "  "), (["cards:"], ""), ([], "")])
        lines = head + [line for _ in range(25) for line in entry(rng, indent)]
        old, new = ("\n".join(each) + "\n" for each in (lines, edited(lines, rng, indent)))
        before, full = parse_deck(old, PATH), parse_deck(new, PATH)
        after = reread(KnownDeck(old, before.layout, before.problems), new, PATH, None)
        assert (after.deck, after.layout, after.problems) == (full.deck, full.layout, full.problems)
        cards = {card.key: card for card in (*before.cards, *after.cards)}
        for card in full.cards:
            assert (cards[card.key].answer, cards[card.key].tags) == (card.answer, card.tags), seed
        partial_readings += len(after.cards) < len(full.cards)
    assert partial_readings > 80


@given(*[st.lists(st.sampled_from(["a", "b" * 150, "c" * 90, ""]), max_size=30)] * 2)
def test_the_changed_lines_lead_from_one_text_to_the_other(old, new):
    old, new = old or [""], new or [""]
    lines = list(old)
    for start, end, replacement in reversed(changed_lines("\n".join(old), "\n".join(new))):
        lines[start:end] = replacement
    assert lines == new
