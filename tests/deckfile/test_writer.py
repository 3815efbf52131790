import re
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from gvd_quiz.deckfile.loader import load_deck, parse_deck
from gvd_quiz.deckfile.one_line import split_card
from gvd_quiz.deckfile.yaml.emitter import dump_deck
from gvd_quiz.errors import UserError
from gvd_quiz.textfile import without_controls
from tests.deckfile.appending import append_entries

NEW = [{"q": "New", "a": "card"}]
SIGNS = [
    *"ab1 \n\t:-#&*!|>'\"%@`$\\[](){},?.=~é\u2028\ufeff\xa0",
    " ::: ",
    "\\nu",
    "---",
    "```",
    "<<",
]
ANY_TEXT = st.text() | st.lists(st.sampled_from(SIGNS), max_size=8).map("".join)
TEXT = ANY_TEXT.map(without_controls).filter(str.strip)


def sides(loaded):
    return [(card.question, card.answer) for card in loaded.cards]


def test_a_dumped_deck_reads_well():
    entries = [
        {"q": "Peru?", "a": "Lima"},
        {"q": "Chile?", "a": "Santiago"},
        {"q": "Note: it's", "a": "one\n\n  two", "reverse": True, "tags": ["a", "b"]},
        {"choose": "Which?", "options": ["a, b", "*c"], "answer": "*c"},
    ]
    assert dump_deck({"title": "Geo", "labels": {"A": "Ant"}}, entries) == (
        "title: Geo\nlabels:\n  A: Ant\n\ncards:\n  - Peru? ::: Lima\n  - Chile? ::: Santiago\n\n"
        "  - q: 'Note: it''s'\n    a: |\n      one\n\n        two\n"
        "    reverse: true\n    tags: [a, b]\n\n"
        "  - choose: Which?\n    options:\n      - a, b\n      - '*c'\n    answer: '*c'\n"
    )


@given(TEXT, TEXT)
def test_any_text_survives_a_dump(question, answer):
    entries = [
        {"q": question, "a": answer},
        {"id": "x", "q": answer, "a": "A", "accept": [question]},
    ]
    text = dump_deck({"title": question}, entries)
    loaded = parse_deck(text, Path("deck.yaml"))
    assert (sides(loaded), loaded.problems) == ([(question, answer), (answer, "A")], ())
    assert (loaded.deck.title, loaded.cards[1].task.accept) == (question, (question,))
    assert yaml.load(text, yaml.CBaseLoader)["title"].rstrip("\n") == question.rstrip("\n")


@pytest.mark.parametrize("name", ["deck.yaml", "note.md"])
@given(question=ANY_TEXT, answer=ANY_TEXT)
def test_an_added_card_is_unchanged_or_refused(tmp_path_factory, name, question, answer):
    path = tmp_path_factory.mktemp("add") / name
    path.write_bytes(b"- Old ::: card\n")
    try:
        append_entries(path, [{"q": question, "a": answer}])
    except UserError:
        assert path.read_bytes() == b"- Old ::: card\n"
        is_sound = all(
            text.strip() and text == without_controls(text) for text in (question, answer)
        )
        assert name == "note.md" or not is_sound
    else:
        assert sides(load_deck(path)) == [("Old", "card"), (question, answer)]


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("a.yaml", "cards:\n  - A ::: 1\n", "cards:\n  - A ::: 1\n  - @\n"),
        ("a.yaml", "Cards: # all\n- A ::: 1", "Cards: # all\n- A ::: 1\n- @\n"),
        (
            "a.yaml",
            "cards:\n    -   q: A\n        a: 1\n",
            "cards:\n    -   q: A\n        a: 1\n    - @\n",
        ),
        ("a.yaml", "# mine\n- A ::: 1\n\n- B ::: 2\n", "# mine\n- A ::: 1\n\n- B ::: 2\n\n- @\n"),
        ("a.yaml", "- q: A\n  a: |\n    1\n    # two", "- q: A\n  a: |\n    1\n    # two\n- @\n"),
        (
            "a.yaml",
            "cards:\n- A ::: 1\n\n# t\ntags:\n- x\n",
            "cards:\n- A ::: 1\n- @\n\n# t\ntags:\n- x\n",
        ),
        ("a.yaml", "---\n- A ::: 1\n...\n", "---\n- A ::: 1\n- @\n...\n"),
        ("a.yaml", "cards: []  # none\nid: x\n", "cards:  # none\n  - @\nid: x\n"),
        ("a.yaml", "cards:\n", "cards:\n  - @\n"),
        ("a.yaml", "title: T\n", "title: T\ncards:\n  - @\n"),
        ("a.yaml", "", "cards:\n  - @\n"),
        ("a.yaml", "[]\n", "- @\n"),
        ("a.yaml", "- A ::: b: c\n", "- A ::: b: c\n- @\n"),
        ("a.yaml", "- New ::: other\n", "- New ::: other\n- @\n"),
        ("a.md", "Prose", "Prose\n\n@\n"),
        ("a.md", "* A ::: 1\n", "* A ::: 1\n* @\n"),
        ("a.txt", "", "@\n"),
    ],
)
@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8", "\n"), ("utf-16", "\r\n")])
def test_appending_keeps_the_layout(tmp_path, name, before, after, encoding, line_end):
    if "\n" not in before:
        encoding, line_end = "utf-8", "\n"
    path = tmp_path / name
    path.write_bytes(before.replace("\n", line_end).encode(encoding))
    append_entries(path, NEW)
    expected = after.replace("@", "New ::: card").replace("\n", line_end)
    assert path.read_bytes() == expected.encode(encoding)


@pytest.mark.parametrize(
    ("name", "before", "entries", "cause"),
    [
        ("a.yaml", "- New ::: card\n", NEW, "duplicate of the card on line 1"),
        ("a.yaml", "name: CI\n", NEW, "needs `cards:`"),
        ("a.yaml", "cards: [A:::1]\n", NEW, "not a list with '- '"),
        ("a.yaml", "cards:\n", [{"cloze": "none"}], "no gap"),
        ("a.yaml", "cards:\n", [{"q": "a\x1b", "a": "b"}], "control characters"),
        ("a.md", "```\ncode\n", NEW, "Line 1: This code fence is not closed"),
        ("a.md", "", [{"q": "a", "a": "c", "hint": "b"}], "YAML deck"),
        ("a.md", "", [{"q": "1. a", "a": "c"}], "would not read"),
        ("a.csv", "", NEW, "ends in"),
    ],
)
def test_refusals_leave_the_file_alone(tmp_path, name, before, entries, cause):
    path = tmp_path / name
    path.write_bytes(before.encode())
    with pytest.raises(UserError, match=re.escape(cause)):
        append_entries(path, entries)
    assert path.read_bytes() == before.encode()


@pytest.mark.parametrize(
    ("text", "expected"),
    [(" Q: #1 :::  a\nb ", ("Q: #1", "a\nb")), ("`:::`:::A", ("`:::`", "A"))],
)
def test_split_card(text, expected):
    assert split_card(text) == expected


@pytest.mark.parametrize("text", ["", "Q", "Q :::", "::: A", "Q? ::: A. R? ::: B"])
def test_split_card_wants_exactly_one(text):
    with pytest.raises(UserError, match=":::"):
        split_card(text)
