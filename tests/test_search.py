import json

import pytest

from gvd_quiz.errors import UserError
from gvd_quiz.scheduling.events import Graded, Suspended
from gvd_quiz.scheduling.schedule import Grade
from gvd_quiz.search import Search


@pytest.fixture
def found(collection, write_deck, clock):
    write_deck(
        "stats",
        """
        title: Applied statistics
        cards:
          - {id: a, q: Prior odds, a: before the data, tags: [ML/Bayes]}
          - {id: b, q: Odds of a prior kind, a: '-1', tags: ['ml::trees', two words]}
          - id: c
            cloze: |
              A prior
              ==odds== ratio
        """,
    )
    write_deck("code", "- {id: d, q: 'What is tag:x -> y?', a: 5 - 3, tags: [mlops]}")
    collection.library.refresh()
    collection.record([("stats:a", Graded(Grade.GOOD)), ("code:d", Suspended(on=True))])
    clock.advance(days=2)
    return lambda text: "".join(sorted(e.card.id for e in collection.find(Search(text=text))))


SEARCHES = {
    "prior odds": "abc",
    '"prior odds"': "a",
    '"prior   odds': "a",
    '"a prior"': "bc",
    "odds -data": "bc",
    'odds -"prior odds"': "bc",
    "-odds": "d",
    "-1": "b",
    '-"1"': "acd",
    "5 - 3": "d",
    "->": "d",
    "tag:ml": "ab",
    "TAG:ML::bayes": "a",
    "tag:#ml/trees": "b",
    'tag:"two words"': "b",
    "tag:ml tag:ml/trees": "b",
    "-tag:ml": "cd",
    '"tag:x"': "d",
    "tag:": "abcd",
    "deck:stats": "abc",
    'deck:"applied statistics" kind:cloze': "c",
    "deck:stat": "",
    "-deck:Stats": "d",
    "is:due": "a",
    "-is:due": "bcd",
    "is:new odds": "bc",
    "is:Suspended": "d",
    "x " * 5000: "d",
}


def test_each_term_narrows_the_search(found):
    assert {text: found(text) for text in SEARCHES} == SEARCHES


def test_an_unknown_state_names_the_nearest(found):
    with pytest.raises(UserError, match='Did you mean "suspended"'):
        found("is:suspend")


@pytest.mark.parametrize(("tag", "card"), [("ML::Bayes", "stats:a"), ("ml/trees", "stats:b")])
def test_a_tag_is_found_in_either_spelling(found, run, tag, card):
    for option in (("--tag", tag), ("--search", f"tag:{tag}")):
        assert [each["id"] for each in json.loads(run("cards", *option, "--json").stdout)] == [card]
    counts = json.loads(run("due", "--tag", tag, "--json").stdout)
    assert counts["due"] + counts["new"] == 1
