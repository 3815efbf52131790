"""How many cards each deck may still show today: by its own plan, or from the shared limits."""

from collections import Counter
from collections.abc import Mapping
from heapq import heapify, heappop, heappush

from msgspec import Struct

from gvd_quiz.scheduling.day import Day
from gvd_quiz.scheduling.exam import new_cards_a_day, reviews_a_day
from gvd_quiz.scheduling.fold import Measure
from gvd_quiz.search import Scope
from gvd_quiz.study.collection import Collection

SHARED = ""  # in place of a deck's id


class Limit(Struct, frozen=True):
    """Today's limit on new cards, or on reviews."""

    allowed: dict[str, int]  # for SHARED, and for each deck that has its own
    done: Counter[str]  # by deck
    day: Day

    def owner(self, deck: str) -> str:
        return deck if deck in self.allowed else SHARED

    def balance(self, deck: str) -> int:
        """A lowered limit or a merge can leave it below zero."""
        owner = self.owner(deck)
        used = sum(count for each, count in self.done.items() if self.owner(each) == owner)
        return self.allowed[owner] - used

    def left(self, deck: str) -> int:
        return max(0, self.balance(deck))

    def shares(self, waiting: Mapping[str, int]) -> Counter[str]:
        """Each shared card goes to the deck that has had fewest today. Ties take turns by day."""
        shares = Counter({d: min(n, self.left(d)) for d, n in waiting.items() if d in self.allowed})
        sharing = [deck for deck, count in waiting.items() if count and deck not in self.allowed]
        left = self.left(SHARED)
        if sum(waiting[deck] for deck in sharing) <= left:
            return shares + Counter({deck: waiting[deck] for deck in sharing})
        first = self.day * self.allowed[SHARED]
        turns = [(self.done[d], (at - first) % len(sharing), d) for at, d in enumerate(sharing)]
        heapify(turns)
        for _ in range(left):
            had, turn, deck = heappop(turns)
            shares[deck] += 1
            if shares[deck] < waiting[deck]:
                heappush(turns, (had + 1, turn, deck))
        return shares


def limits(collection: Collection) -> tuple[Limit, Limit]:
    """On new cards, and on reviews."""
    today, settings = collection.today(), collection.settings
    learned, reviewed, extra_new, extra_reviews = (
        collection.totals.by_label(measure, range(today, today + 1))
        for measure in (Measure.LEARNED, Measure.REVIEWED, Measure.EXTRA_NEW, Measure.EXTRA_REVIEWS)
    )
    new: dict[str, int | None] = {SHARED: settings.new_per_day}
    reviews: dict[str, int | None] = {SHARED: settings.reviews_per_day}
    for deck, plan in collection.decisions().plans.items():
        new[deck], reviews[deck] = plan.new, plan.reviews
        if plan.exam_ahead(today):
            unseen, cards = collection.queue_queries(Scope()).unseen_and_all(deck)
            new[deck] = new_cards_a_day(plan, unseen + learned[deck], today)
            reviews[deck] = reviews_a_day(plan, cards, settings.reviews_per_day)
    return (
        Limit({d: n + extra_new[d] for d, n in new.items() if n is not None}, learned, today),
        Limit(
            {d: n + extra_reviews[d] for d, n in reviews.items() if n is not None}, reviewed, today
        ),
    )
