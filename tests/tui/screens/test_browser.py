import pytest

from gvd_quiz.scheduling.events import Graded
from gvd_quiz.scheduling.schedule import Grade
from gvd_quiz.store.catalogue import Catalogue
from gvd_quiz.tui.screens.browser.screen import BrowserScreen

FRUIT = """
title: "[/] fruit"
cards:
  - {id: apple, q: "Apple E[x]", a: Red, tags: ["[@click=app.quit]"]}
  - {id: banana, q: Banana, a: Yellow}
  - {id: cherry, cloze: Cherry is ==red==}
"""
NAMES = ("Apple", "Banana", "Cherry", "Leek", "leech")


@pytest.fixture
def user(launch, write_deck):
    write_deck("fruit", FRUIT)
    write_deck("greens", "- {id: leek, q: Leek, a: Green}")
    user = launch()
    user.press("b")
    return user


def rows(user):
    return {line[4:].split()[0]: line for line in user.lines if line[4:].startswith(NAMES)}


def shows(user, names):
    user.wait_until(lambda: list(rows(user)) == names.split())


def test_searching_as_you_type(user):
    shows(user, "Apple Banana Cherry Leek")
    assert "Apple E[x]" in user.text
    user.type("RED")
    shows(user, "Apple Cherry")
    assert "2 cards" in user.lines[0]
    user.type("/@")
    user.wait_until(lambda: "No card matches" in user.text)
    user.press("escape")
    shows(user, "Apple Banana Cherry Leek")


def test_filters_combine_and_clear(user):
    user.press("down", "d", "down", "enter")
    shows(user, "Apple Banana Cherry")
    assert "[/] fruit" in user.text
    user.press("k", "f", "l", "enter")
    shows(user, "Apple Banana")
    user.press("t", "down", "enter")
    shows(user, "Apple")
    user.press("c", "down", "@", "f", "s", "u", "enter")
    shows(user, "Banana")


def test_it_opens_on_a_deck(user):
    user.open(BrowserScreen("greens"))
    shows(user, "Leek")


def test_sorting_by_a_heading_and_the_history_of_a_leech(user, collection, clock):
    for _ in range(9):
        collection.record([("greens:leek", Graded(Grade.AGAIN, mistakes=("E[y] slip",)))])
        clock.advance(days=1)
    user.do(user.app.catch_up)
    assert "leech Leek" in user.text
    user.click("Due")
    shows(user, "leech Apple Banana Cherry")
    user.press("i")
    user.wait_until(lambda: "2026-03-10  Again  1d" in user.text)
    assert "E[y] slip" in user.text
    assert "a leech" in user.text
    user.press("escape")
    user.click("Due")
    shows(user, "Cherry Banana Apple leech")


def test_acting_on_a_selection_and_undoing(user):
    def dues():
        return " ".join(line.split()[-1] for line in rows(user).values())

    user.press("down", "space", "down", "shift+down", "@")
    assert dues() == "suspended new suspended suspended"
    assert "3 selected of 4 cards" in user.lines[0]
    user.press("escape", "home", "down", "-")
    assert dues() == "suspended buried suspended suspended"
    user.press("u", "ctrl+z")
    assert dues() == "new new new new"
    assert user.notices == ["Undone: suspended 3 cards."]


def test_practising_and_editing_the_card_that_was_clicked(user):
    user.click("Banana")
    user.press("e")
    user.wait_until(lambda: "id: banana" in user.text)
    user.press("escape", "p")
    user.wait_until(lambda: "Show answer" in user.text)
    assert "Banana" in user.text


def test_a_deck_that_vanishes_leaves_the_filter(user, home):
    user.press("down", "d", "end", "enter")
    shows(user, "Leek")
    (home / "decks" / "greens.yaml").unlink()
    user.do(user.app.catch_up)
    shows(user, "Apple Banana Cherry")


def test_without_cards_every_key_is_safe(launch):
    user = launch()
    user.press("b", "down", "space", "shift+down", "ctrl+a", *"@-rRuieOp")
    assert "There are no cards yet" in user.text


def test_only_the_rows_in_view_are_read(launch, write_deck, monkeypatch):
    write_deck("many.txt", "".join(f"Card {n} ::: x\n" for n in range(3000)))
    read, entries = [], Catalogue.entries
    monkeypatch.setattr(Catalogue, "entries", lambda s, rows: read.extend(rows) or entries(s, rows))
    user = launch()
    user.press("b", "down", "end")
    assert any(line.startswith(" ›  Card 2999") for line in user.lines)
    assert len(set(read)) < 50


def test_ease_is_a_column_and_an_order_only_where_it_schedules(user, collection):
    user.resize(200, 30)
    user.press("down", "o", "b", "y", "space", "e", "enter")
    assert "Ease ↓" in user.text
    collection.change_setting("scheduler", "fsrs")
    user.do(user.screen.refresh_data)
    user.wait_until(lambda: "Deck ↓" in user.text)
    user.press("o")
    assert "By lapses" in user.text and "By ease" not in user.text and "Ease" not in user.text
