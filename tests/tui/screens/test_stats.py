import pytest

from gvd_quiz.scheduling.events import Graded
from gvd_quiz.scheduling.schedule import Grade
from gvd_quiz.study.quiz_plan import practise

DECK = """
- id: sum
  tags: ["[/]"]
  drill: Add 7 and 2.
  ask: [{prompt: Sum, answer: "9", mistakes: [{name: "[@click=app.quit]", value: "5", say: No.}]}]
- id: power
  drill: Square 7.
  ask: [{prompt: Square, answer: "49", mistakes: [{name: doubled, value: "14", say: No.}]}]
"""


@pytest.fixture
def user(launch, collection, write_deck):
    write_deck("d", DECK)
    collection.library.refresh()
    for key, typed in [("d:sum", "5"), ("d:sum", "5"), ("d:power", "14")]:
        practise(collection, [key], "E[x]").submit(typed)
    user = launch(size=(120, 40))
    user.press("t")
    return user


def test_without_data_each_page_says_what_will_show(launch):
    user = launch()
    user.press("t")
    assert "0 days in a row" in user.text
    user.press("right", "p", "3")
    user.wait_until(lambda: "When a drill can name the mistake" in user.text)
    assert "Practise mistakes" not in user.text


def test_the_pages_show_the_figures_and_keep_up(user, open_collection):
    assert "3 answered today" in user.text
    open_collection().record([("d:sum", Graded(Grade.GOOD))])
    user.do(user.app.catch_up)
    assert "4 answered today" in user.text
    user.click("Weak spots")
    user.wait_until(lambda: "1 [@click=app.quit]" in user.text)
    assert "[/]" in user.text
    assert "E[x]" in user.text


@pytest.mark.parametrize(("key", "question"), [("p", "Add 7 and 2."), ("2", "Square 7.")])
def test_one_key_practises_mistakes(user, key, question):
    user.press(key)
    user.wait_until(lambda: question in user.text)
