"""`plan` and `fit`."""

from datetime import date

import click
from msgspec import UNSET, UnsetType

from gvd_quiz.cli import options
from gvd_quiz.cli.opening import open_collection, read_decks
from gvd_quiz.cli.output import console, say, say_json
from gvd_quiz.errors import UserError
from gvd_quiz.scheduling.day import read_date
from gvd_quiz.scheduling.events import Planned
from gvd_quiz.study.planning import change_plan, fit_to_learner, plan_report, read_allowance


@click.command("plan")
@options.deck
@click.option("--new", metavar="N", help="The deck's own new cards a day, or none to share again.")
@click.option("--reviews", metavar="N", help="Its own reviews a day, or none. The exam's budget.")
@click.option("--pause/--resume", "paused", default=None, help="A paused deck has nothing due.")
@click.option("--exam", metavar="DATE", help="Plan towards this day, such as 2027-06-14, or none.")
@options.as_json
def plan(
    deck: str,
    new: str | None,
    reviews: str | None,
    paused: bool | None,
    exam: str | None,
    as_json: bool,
) -> None:
    """Show or set a deck's plan: its own limits, a pause or an exam."""
    collection = open_collection()
    deck_id, *others = read_decks(collection, [deck]).decks or ()
    if others:
        raise UserError(f"{deck} holds several decks, and a plan is for one. Name it.")
    day: date | UnsetType | None = UNSET
    if exam is not None:
        day = None if exam.lower() == "none" else read_date(exam, collection.today())
    limits = [UNSET if text is None else read_allowance(text) for text in (new, reviews)]
    change = Planned(deck_id, limits[0], limits[1], UNSET if paused is None else paused, day)
    change_plan(collection, change)
    report = plan_report(collection, deck_id)
    if as_json:
        say_json(report)
        return
    from gvd_quiz.views.common import appearance_for, heading_view
    from gvd_quiz.views.plan import PlanView

    appearance = appearance_for(collection.settings, None)
    console().print(heading_view(f"Plan for {deck_id}", appearance), PlanView(report, appearance))


@click.command("fit")
@options.as_json
def fit(as_json: bool) -> None:
    """Fit the memory model to your own reviews.

    The exam planner and the FSRS scheduler then use it, if it predicts better.
    """
    from gvd_quiz.views.plan import fit_summary

    found = fit_to_learner(open_collection())
    if as_json:
        say_json(found)
    else:
        say(fit_summary(found))
