import click

from gvd_quiz.cards import Card
from gvd_quiz.cli.opening import open_collection, read_decks
from gvd_quiz.cli.output import say, say_columns
from gvd_quiz.errors import UserError
from gvd_quiz.render.text import one_line
from gvd_quiz.scheduling.day import iso_date
from gvd_quiz.study.card_actions import ACTIONS, act, affected, outcome, undo_reset
from gvd_quiz.study.card_history import card_history
from gvd_quiz.study.collection import Collection
from gvd_quiz.study.phrasing import interval
from gvd_quiz.views.common import appearance_for, question_line


@click.command("card")
@click.argument("action", type=click.Choice(["history", *ACTIONS, "unreset"]), metavar="ACTION")
@click.argument("ids", nargs=-1, required=True, metavar="ID...")
def command(action: str, ids: tuple[str, ...]) -> None:
    """Suspend, bury or reset cards, or show their history.

    ACTION is history, suspend, bury or reset; unsuspend, unbury and unreset are the ways back.
    `gvd-quiz cards` lists the IDs.
    """
    collection = open_collection()
    read_decks(collection)
    cards = [found.card for found in map(collection.card, ids) if found]
    if unknown := set(ids) - {card.key for card in cards}:
        raise UserError(f"There is no card {min(unknown)}. `gvd-quiz cards` lists the ids.")
    if action == "history":
        for card in cards:
            _say_history(collection, card)
        return
    schedules = {key: collection.schedule(key) for key in ids}
    if action == "unreset":
        changed = undo_reset(collection, schedules)
    else:
        changed = len(act(collection, action, affected(action, schedules, collection.today())))
    say(outcome(action, changed))


def _say_history(collection: Collection, card: Card) -> None:
    appearance = appearance_for(collection.settings, collection.library.deck(card.deck))
    say(f"{card.key}  {question_line(card, appearance).plain}")
    rows = [
        (
            iso_date(each.day),
            each.what,
            interval(each.interval) if each.interval else "",
            "; ".join(one_line(name, appearance).plain for name in each.mistakes),
        )
        for each in card_history(collection, card.key)
    ]
    say_columns(rows or [("Not studied yet.",)])
