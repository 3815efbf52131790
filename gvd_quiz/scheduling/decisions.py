"""What the learner has decided about whole decks. The latest event for each field wins."""

from msgspec import UNSET, Struct
from msgspec.structs import replace

from gvd_quiz.scheduling.day import Day
from gvd_quiz.scheduling.events import Configured, Fitted, Planned
from gvd_quiz.scheduling.history import History


class Plan(Struct, frozen=True):
    new: int | None = None  # a day; None: the deck shares the daily limit
    reviews: int | None = None
    paused: bool = False
    exam: Day | None = None
    exam_set_on: Day = 0

    def exam_ahead(self, today: Day) -> Day | None:
        return self.exam if self.exam and self.exam >= today else None


class Decisions(Struct):
    plans: dict[str, Plan] = {}  # by deck id
    fitted: tuple[float, ...] = ()
    settings: dict[str, str] = {}  # those that machines share

    def plan(self, deck_id: str) -> Plan:
        return self.plans.get(deck_id, Plan())


def decisions_in(history: History) -> Decisions:
    decisions = Decisions()
    for event, action in history:
        match action:
            case Planned():
                decisions.plans[action.deck] = planned(
                    decisions.plan(action.deck), action, event.day
                )
            case Fitted():
                decisions.fitted = action.parameters
            case Configured():
                decisions.settings[action.name] = action.value
    return decisions


def planned(plan: Plan, change: Planned, day: Day) -> Plan:
    fields = {name: getattr(change, name) for name in ("new", "reviews", "paused")}
    plan = replace(plan, **{name: value for name, value in fields.items() if value is not UNSET})
    if change.exam is not UNSET and (exam := change.exam and change.exam.toordinal()) != plan.exam:
        return replace(plan, exam=exam, exam_set_on=day)
    return plan
