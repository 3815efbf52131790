import pytest

from gvd_quiz.scheduling.events import Graded
from gvd_quiz.scheduling.schedule import Grade
from gvd_quiz.search import Search
from gvd_quiz.study.browsing import Browsing


@pytest.fixture
def browsing(collection, write_deck):
    write_deck("d", "".join(f"- {{id: {name}, q: Card {name}, a: '-'}}\n" for name in "uvwxyz"))
    collection.library.refresh()
    return Browsing(collection, Search())


def names(browsing, rows):
    return "".join(entry.card.id for entry in browsing.collection.catalogue.entries(rows))


def in_state(browsing, state):
    collection = browsing.collection
    return names(browsing, collection.catalogue.find(Search(state=state), collection.today()))


def test_a_range_stretches_and_shrinks_around_an_earlier_selection(browsing):
    browsing.toggle()
    browsing.move_to(3)
    for end, selected in [(5, "uxyz"), (4, "uxy"), (0, "uvwx"), (2, "uwx")]:
        browsing.select_to(end)
        assert names(browsing, sorted(browsing.selected)) == selected


def test_no_action_reaches_a_card_that_is_filtered_out(browsing):
    browsing.select_all(True)
    browsing.find(Search(text="w"))
    assert browsing.suspend() == "Suspended 1 card."
    assert in_state(browsing, "suspended") == "w"


@pytest.mark.parametrize(("action", "state"), [("suspend", "suspended"), ("bury", "buried")])
def test_a_switch_goes_on_for_all_then_off_and_undoes_to_any_depth(browsing, action, state):
    seen = []
    for last in (0, 2, 2):
        browsing.select_to(last)
        getattr(browsing, action)()
        seen.append(in_state(browsing, state))
    for _ in range(3):
        browsing.undo()
        seen.append(in_state(browsing, state))
    assert seen == ["u", "uvw", "", "uvw", "u", ""]
    assert browsing.undo() == "There is nothing to undo."


def test_a_reset_can_be_taken_back_on_a_later_visit(browsing, collection, clock):
    collection.record([("d:u", Graded(Grade.GOOD))])
    browsing.select_all(True)
    assert browsing.reset() == "Reset 1 card."
    assert in_state(browsing, "young") == ""
    clock.advance(days=30)
    assert Browsing(collection, Search()).unreset() == "Took back the reset of 1 card."
    assert in_state(browsing, "young") == "u"


def test_the_cursor_follows_its_card_or_else_stays_in_place(browsing, collection):
    browsing.find(Search(order="due"))
    browsing.move_to(2)
    collection.record([("d:z", Graded(Grade.GOOD))])
    browsing.refresh()
    assert (browsing.cursor, browsing.entry(3).card.id) == (3, "w")
    browsing.find(Search(state="new"))
    browsing.move_to(2)
    browsing.suspend()
    assert browsing.entry(browsing.cursor).card.id == "x"


def test_practice_asks_the_selection_in_the_order_shown(browsing):
    browsing.find(Search(), is_reversed=True)
    browsing.select_to(2)
    quiz = browsing.practise()
    assert (quiz.turn.card.id, quiz.remaining) == ("z", 3)


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("ENTROPY", "u"),
        ("tro", "uv"),
        ("cross tro", "u"),
        ("e[x]", "w"),
        ("[", "w"),
        ("a*b", "x"),
        ("a?b", ""),
        ("straße", "y"),
        ("熵", "z"),
        ("entropy" * 10_000, ""),
    ],
    ids=lambda value: value[:12],
)
def test_a_search_takes_every_sign_literally(collection, write_deck, text, found):
    questions = ("Cross-entropy", "A trophy", "E[X]", "a*b and a+b", "STRASSE", "信息熵")
    cards = zip("uvwxyz", questions, strict=True)
    write_deck("d", "".join(f"- {{id: {name}, q: '{q}', a: '-'}}\n" for name, q in cards))
    collection.library.refresh()
    browsing = Browsing(collection, Search(text=text))
    assert names(browsing, browsing.rows) == found
