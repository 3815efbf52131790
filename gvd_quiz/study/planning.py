"""Setting a deck's plan, and estimating where it leads."""

import random
from collections import defaultdict
from datetime import date
from itertools import cycle, islice
from statistics import fmean

from msgspec import Struct
from msgspec.structs import replace

from gvd_quiz.errors import UserError
from gvd_quiz.scheduling.day import Day
from gvd_quiz.scheduling.decisions import Plan
from gvd_quiz.scheduling.events import NO_CARD, Fitted, Planned
from gvd_quiz.scheduling.exam import by_gain, new_cards_a_day, reviews_a_day
from gvd_quiz.scheduling.fitting import Fit, fit
from gvd_quiz.scheduling.memory import Memory, MemoryModel, memory_of
from gvd_quiz.scheduling.schedule import Grade
from gvd_quiz.search import Scope
from gvd_quiz.settings import Range
from gvd_quiz.study.collection import Collection
from gvd_quiz.study.queue import Counts, Queue

LONGEST_PLAN_DAYS = 730
_SIMULATED_CARDS = 400  # a larger deck is sampled, and a smaller one repeated
_KNOWN_AT_FIRST_SIGHT = 0.6
_USUAL_SECONDS = 10.0  # for an answer
_ASSUMED_ANSWERS = 20  # at that pace, so that the first few real ones do not set the estimate
_WEAKEST_TOPICS = 5

Studied = tuple[Memory, Day]  # with the day of its last review


class BudgetOutcome(Struct, frozen=True):
    reviews: int  # a day
    recall: float  # on exam day
    minutes: float  # a day


class TopicRecall(Struct, frozen=True):
    name: str
    recall: float  # today, with an unseen card counted as 0
    cards: int


class ExamEstimate(Struct, frozen=True):
    """By the memory model."""

    days_left: int
    new_per_day: int
    reviews_per_day: int
    expected_recall: float
    recall_without_study: float
    minutes_per_day: float
    budgets: list[BudgetOutcome]
    recall_by_day: list[float]  # from today to the exam
    weakest_topics: list[TopicRecall]


class PlanReport(Struct, frozen=True):
    """The JSON of `plan --json`."""

    deck: str
    new: int | None
    reviews: int | None
    paused: bool
    exam: date | None
    today: Counts
    estimate: ExamEstimate | None


def read_allowance(text: str) -> int | None:
    rule = Range("A deck's limit", 0, 1_000_000)
    if text.lower() == "none":
        return None
    if (number := rule.read(text)) is None:
        raise UserError(f"{rule.meaning} must be {rule.allowed}, or none, not '{text}'.")
    return int(number)


def check_plan(collection: Collection, change: Planned) -> None:
    if isinstance(change.exam, date):
        days = change.exam.toordinal() - collection.today()
        if days < 0:
            raise UserError(f"{change.exam} is in the past. Give the date of a coming exam.")
        if days > LONGEST_PLAN_DAYS:
            raise UserError(f"{change.exam} is more than two years away. Check the year.")


def change_plan(collection: Collection, change: Planned) -> None:
    check_plan(collection, change)
    if change != Planned(change.deck):
        collection.record([(NO_CARD, change)])


def plan_report(collection: Collection, deck_id: str, plan: Plan | None = None) -> PlanReport:
    """With `plan`, of one that has not been set yet."""
    plan = plan or collection.decisions().plan(deck_id)
    exam = plan.exam_ahead(collection.today())
    return PlanReport(
        deck_id,
        plan.new,
        plan.reviews,
        plan.paused,
        date.fromordinal(plan.exam) if plan.exam else None,
        Queue(collection, Scope((deck_id,))).counts,
        _estimate(collection, deck_id, plan, exam) if exam else None,
    )


def fit_to_learner(collection: Collection) -> Fit:
    found = fit((history for _, history in collection.log.histories()), collection.memory_model)
    if found.kept:
        collection.record([(NO_CARD, Fitted(found.parameters))])
        collection.use_scheduler()
    return found


def _estimate(collection: Collection, deck_id: str, plan: Plan, exam: Day) -> ExamEstimate | None:
    today, model = collection.today(), collection.memory_model
    cards: list[Studied | None] = []
    by_topic: dict[str, list[float]] = defaultdict(list)
    for tags, schedule in collection.catalogue.tagged_schedules(deck_id):
        memory = memory_of(schedule)
        cards.append((memory, schedule.reviewed_on) if memory else None)
        for tag in tags:
            by_topic[tag].append(_recall(model, cards[-1:], today))
    if not cards:
        return None
    budget = reviews_a_day(plan, len(cards), collection.settings.reviews_per_day)
    answered, spent = collection.totals.answers_and_seconds()
    seconds = (spent + _USUAL_SECONDS * _ASSUMED_ANSWERS) / (answered + _ASSUMED_ANSWERS)
    outcomes, curves = {}, {}
    for reviews in sorted({budget // 2, budget, max(budget * 3 // 2, 10)}):
        curves[reviews], answers = _simulated(model, cards, replace(plan, reviews=reviews), today)
        minutes = round(answers * seconds / 60, 1)
        outcomes[reviews] = BudgetOutcome(reviews, curves[reviews][-1], minutes)
    topics = [TopicRecall(tag, round(fmean(each), 3), len(each)) for tag, each in by_topic.items()]
    return ExamEstimate(
        days_left=exam - today,
        new_per_day=new_cards_a_day(plan, cards.count(None), today),
        reviews_per_day=budget,
        expected_recall=outcomes[budget].recall,
        recall_without_study=round(_recall(model, cards, exam), 3),
        minutes_per_day=outcomes[budget].minutes,
        budgets=list(outcomes.values()),
        recall_by_day=curves[budget],
        weakest_topics=sorted(topics, key=lambda each: (each.recall, -each.cards))[
            :_WEAKEST_TOPICS
        ],
    )


def _simulated(
    model: MemoryModel, deck: list[Studied | None], plan: Plan, today: Day
) -> tuple[list[float], float]:
    """Follows the plan up to the exam. Gives the recall on each morning, and the answers a day."""
    assert plan.exam
    assert plan.reviews is not None
    rng = random.Random(0)
    cards = list(islice(cycle(rng.sample(deck, len(deck))), _SIMULATED_CARDS))
    scale = _SIMULATED_CARDS / len(deck)
    curve, answers, new_owed, reviews_owed = [], 0, 0.0, 0.0
    for day in range(today, plan.exam):
        curve.append(round(_recall(model, cards, day), 3))
        unseen = [at for at, card in enumerate(cards) if card is None]
        studied = {at: card for at, card in enumerate(cards) if card and card[1] < day}
        new_owed = new_owed % 1 + scale * new_cards_a_day(plan, round(len(unseen) / scale), day)
        reviews_owed = reviews_owed % 1 + scale * plan.reviews
        places, ranked = list(studied), by_gain(model, list(studied.values()), day, plan.exam)
        chosen = [places[at] for at in ranked[: int(reviews_owed)]]
        for at in chosen + unseen[: int(new_owed + 0.5)]:
            memory, last = cards[at] or (None, day)
            chance = model.recall(memory, day - last) if memory else _KNOWN_AT_FIRST_SIGHT
            grade = Grade.GOOD if rng.random() < chance else Grade.AGAIN
            cards[at] = model.after(memory, grade, day - last), day
            answers += 1 + grade.repeats_today
    curve.append(round(_recall(model, cards, plan.exam), 3))
    return curve, answers / scale / max(1, plan.exam - today)


def _recall(model: MemoryModel, cards: list[Studied | None], day: Day) -> float:
    return sum(model.recall(memory, day - last) for memory, last in filter(None, cards)) / len(
        cards
    )
