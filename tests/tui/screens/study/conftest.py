import pytest

from gvd_quiz.scheduling.events import Graded
from gvd_quiz.search import Scope
from gvd_quiz.study.review import Review


@pytest.fixture
def review(write_deck, collection, launch):
    """Starts the app on a review of this deck."""

    def start(deck):
        write_deck("deck", deck)
        collection.library.refresh()
        return launch(Review(collection, Scope()))

    return start


@pytest.fixture
def flashcards():
    return lambda count: "".join(
        f"- {{id: c{n}, q: Question {n}, a: Answer {n}}}\n" for n in range(1, count + 1)
    )


@pytest.fixture
def grades(collection):
    """Those in the database, card by card."""
    return lambda: [
        action.grade.label
        for record in collection.catalogue.records(Scope())
        for _, action in collection.log.history(record.key)
        if isinstance(action, Graded)
    ]
