"""The least that Anki must do for a review: no window, and a card for each line of input."""

import sys

from anki.collection import Card, Collection  # importing anki.cards first is circular
from anki.scheduler.v3 import CardAnswer


class Reviewer:
    """Makes the calls that Anki's own reviewer makes."""

    def __init__(self, collection: Collection) -> None:
        self._collection = collection

    def question(self) -> str:
        self._queued = self._collection.sched.get_queued_cards().cards[0]
        self._card = Card(self._collection, backend_card=self._queued.card)
        self._card.start_timer()
        return self._card.question()

    def grade(self) -> None:
        scheduler = self._collection.sched
        scheduler.answer_card(
            scheduler.build_answer(
                card=self._card, states=self._queued.states, rating=CardAnswer.GOOD
            )
        )


if __name__ == "__main__":
    reviewer = Reviewer(Collection(sys.argv[1]))
    print(reviewer.question(), flush=True)
    for _ in sys.stdin:
        reviewer.grade()
        print(reviewer.question(), flush=True)
