from pathlib import Path

import pytest

from gvd_quiz.deckfile.loader import load_deck, parse_deck

ALIAS_BOMB = "a0: &a0 [x]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 10)
)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        pytest.param("cards: " + "[" * 100_000, "32 levels", id="brackets"),
        pytest.param("cards:\n" + "- " * 100_000, "32 levels", id="dashes"),
        pytest.param(ALIAS_BOMB + "cards: *a9", "Aliases repeat", id="aliases"),
        pytest.param("cards:\n" + "- a\n" * 2_000, "1,000 errors", id="errors"),
    ],
)
def test_refused_files(text, cause):
    loaded = parse_deck(text, Path("deck.yaml"))
    assert (loaded.deck, loaded.unrelated) == (None, False)
    assert cause in loaded.problems[-1].message


@pytest.mark.parametrize(
    ("name", "form"),
    [("a.yaml", "- Q ::: {}"), ("a.yaml", "- {{q: Q, a: {}}}"), ("a.md", "Q ::: {}")],
)
def test_card_length(name, form):
    assert parse_deck(form.format("a" * 100_000), Path(name)).problems == ()
    (problem,) = parse_deck(form.format("a" * 100_001), Path(name)).problems
    assert "100,000 characters" in problem.message


@pytest.mark.parametrize(
    ("limit", "value", "text", "cause"),
    [
        ("yaml.parser.MAX_VALUES", 5, "- a ::: b\n" * 9, "values"),
        ("yaml.parser.MAX_VALUES", 9, "- a ::: b: c\n" + "- a ::: b\n" * 9, "values"),
        ("keys.MAX_CARDS", 2, "- cloze: ==a== ==b== ==c==", "cards"),
        ("one_line.MAX_CARDS", 2, "- a:::b\n" * 3, "cards"),
        ("yaml.reader.MAX_CLOZE_TEXT", 20, "- cloze: ==a== ==b== ==c==", "gaps"),
    ],
)
def test_limits_on_a_whole_deck(monkeypatch, limit, value, text, cause):
    monkeypatch.setattr(f"gvd_quiz.deckfile.{limit}", value)
    loaded = parse_deck(text, Path("deck.yaml"))
    assert loaded.deck is None
    assert cause in loaded.problems[-1].message


def test_file_size(tmp_path):
    with (tmp_path / "deck.yaml").open("wb") as file:
        file.truncate(64 * 2**20 + 1)
    assert "64 MiB" in load_deck(tmp_path / "deck.yaml").problems[0].message


def test_an_alias_cannot_contain_itself():
    assert parse_deck("cards: &a [*a]", Path("deck.yaml")).problems[0].line == 1
