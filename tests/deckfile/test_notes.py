from pathlib import Path

import pytest

from gvd_quiz.deckfile.loader import parse_deck


def load(text):
    return parse_deck(text, Path("note.md"))


@pytest.mark.parametrize(
    "text",
    [
        "Some prose.\n\nQ ::: A\n\nMore prose.",
        *[f"{marker}Q ::: A" for marker in ("- ", "  * ", "12. ", "> - ", "- [ ] ", "## ", "• ")],
        "Q:::A",
        "Q\u00a0:::\tA  ",
        "Q ::: A <!-- to check -->",
        "<!--\nR ::: B\n-->\nQ ::: A",
        "```\nR ::: B\n```\nQ ::: A",
        "$$\nR ::: B\n$$\nQ ::: A",
        "Write `R ::: B` or $R ::: B$.\nQ ::: A",
        "::: warning\nQ ::: A\n:::",
        "> ::: tip\n> Q ::: A\n> :::",
        ":::: {.columns} ::::\nQ ::: A",
        "---\nabout: R ::: B\n---\nQ ::: A",
        "---\nQ ::: A\n---",
        "It costs $5, or `so\nQ ::: A\nThey` say, in US$",
    ],
)
def test_one_card(text):
    loaded = load(text)
    assert [(card.question, card.answer) for card in loaded.cards] == [("Q", "A")]
    assert (loaded.problems, loaded.unrelated) == ((), False)
    assert "Q" in text.split("\n")[loaded.cards[0].line - 1]


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("Quit::::q", [("Quit", ":q")]),
        ("+ ::: plus", [("+", "plus")]),
        ("|x| ::: the size, |-x|", [("|x|", "the size, |-x|")]),
        ("| Cards |\n|---|\n| Q ::: A |\n\n|x| ::: size", [("Q", "A"), ("|x|", "size")]),
        ("No. | Card\n:-- | --:\n1 | Q ::: A | R ::: B", [("Q", "A"), ("R", "B")]),
        ("> |a|b|c|\n> |-|-|-|\n> | Q | ::: | A |", [("Q", "A")]),
        ("|a|\n|-|\n| $|x|$ ::: a \\| b |", [("$|x|$", "a \\| b")]),
        ("Is `a ::: b` a card? ::: No", [("Is `a ::: b` a card?", "No")]),
        ("Area? ::: $$\nr^2\n$$", [("Area?", "$$\nr^2\n$$")]),
        (
            "A? ::: One (1). B? ::: Two. Too. C? ::: 3",
            [("A?", "One (1)."), ("B?", "Two. Too."), ("C?", "3")],
        ),
        (
            "A? ::: Yes. Is 0.5 vs. $a. B$ big? ::: No",
            [("A?", "Yes."), ("Is 0.5 vs. $a. B$ big?", "No")],
        ),
        ("A? ::: So. It is $x.$ Why? ::: No", [("A?", "So. It is $x.$"), ("Why?", "No")]),
    ],
)
def test_splitting(text, cards):
    assert [(card.question, card.answer) for card in load(text).cards] == cards


@pytest.mark.parametrize(
    ("text", "severity", "cause"),
    [
        ("A ::: B ::: C", "error", "not clear"),
        ("A? ::: no full stop B? ::: C", "error", "not clear"),
        ("A? ::: Yes. Who was J. Gibbs? ::: C", "error", "not clear"),
        ("A? :::", "error", "answer is missing"),
        ("```\nA ::: B", "error", "not closed"),
        ("```py\nA ::: B\n```js\n```", "warning", "not closed"),
        ('Is $HOME set? ::: Try "$HOME"', "warning", "backticks"),
        ("Shell's id ::: $$\nDisplay maths ::: $$", "warning", "backticks"),
        ("#flashcards", "warning", "gvd-quiz import"),
        ("?\nanswer", "warning", "gvd-quiz import"),
        ("<!--SR:!2024-01-01,3,250-->", "warning", "gvd-quiz import"),
    ],
)
def test_problems_name_their_line(text, severity, cause):
    loaded = load(f"First ::: card\n{text}")
    (problem,) = loaded.problems
    assert (problem.line, problem.severity, loaded.cards[0].question) == (2, severity, "First")
    assert cause in problem.message


def test_front_matter_gives_title_and_tags():
    loaded = load("---\nid: 2024\ntitle: Sets\ntags: [maths]\ndate: today\n---\nQ ::: A")
    (card,) = loaded.cards
    assert (loaded.deck.id, loaded.deck.title, loaded.problems) == ("note", "Sets", ())
    assert (card.tags, card.line) == (("maths",), 7)


@pytest.mark.parametrize(
    ("text", "unrelated"),
    [("", True), ("# Diary\n::: tip\n:::", True), ("Q? :::", False), ("Q\n?\nA", False)],
)
def test_notes_without_cards(text, unrelated):
    loaded = load(text)
    assert (loaded.cards, loaded.unrelated, len(loaded.problems)) == ((), unrelated, 1)


def test_colour_codes_are_dropped_whole():
    (card,) = parse_deck("\x1b[1;31mQ\x1b[0m ::: A\n", Path("note.md")).cards
    assert (card.question, card.answer) == ("Q", "A")


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("- Why is it? ::: Blue light is\n  scattered most.", [1]),
        ("Intro.\n\nWhy is the sky blue on\na clear day? ::: Scattering", [4]),
        ("Some animals\ndog ::: Hund\ncat ::: Katze\n\nmore prose", []),
        ("## Words that I keep on forgetting\ndog ::: Hund\nMore prose", []),
        ("::: warning\nmind the gap\n:::\nQ ::: A", []),
    ],
)
def test_a_card_that_an_editor_wrapped_is_pointed_out(text, lines):
    assert [p.line for p in load(text).problems if "Join the lines" in p.message] == lines


def test_a_note_without_cards_points_to_import():
    (problem,) = load("Force::newton").problems
    assert "`gvd-quiz import`" in problem.message


@pytest.mark.parametrize(
    ("typed", "answer"),
    [("Yes. #exam", "Yes."), ("$x$ #exam #hard", "$x$"), ("Use #include", "Use #include")],
)
def test_a_tag_after_a_sentence_or_a_formula_is_not_shown(typed, answer):
    assert [card.answer for card in load(f"Q ::: {typed}").cards] == [answer]
