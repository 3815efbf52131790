import click

from gvd_quiz.cards import Kind
from gvd_quiz.cli import options
from gvd_quiz.cli.opening import open_collection, read_decks
from gvd_quiz.cli.output import say, say_columns, say_json
from gvd_quiz.scheduling.day import iso_date
from gvd_quiz.store.catalogue import ORDERS, STATES, Entry, Search


@click.command("cards")
@options.decks
@click.option("--search", "text", default="", help="Only cards that have each of these words.")
@options.tags
@options.kinds
@click.option("--state", type=click.Choice(list(STATES)), help="Only cards in this state.")
@click.option("--sort", type=click.Choice(list(ORDERS)), default="deck", show_default=True)
@options.as_json
def command(
    decks: tuple[str, ...],
    text: str,
    tags: tuple[str, ...],
    kinds: tuple[Kind, ...],
    state: str | None,
    sort: str,
    as_json: bool,
) -> None:
    """List cards with their schedules."""
    collection = open_collection()
    search = Search(read_decks(collection, decks, tags, kinds), text, state, sort)
    entries = collection.catalogue.entries(collection.catalogue.find(search, collection.today()))
    if as_json:
        say_json([_record(entry) for entry in entries])
    elif rows := [_row(entry) for entry in entries]:
        say_columns([("ID", "KIND", "DUE", "QUESTION"), *rows])
    else:
        say("No cards match.")


def _record(entry: Entry) -> dict[str, object]:
    card, schedule = entry.card, entry.schedule
    return {
        "id": card.key,
        "deck": card.deck,
        "kind": card.kind,
        "question": card.question,
        "answer": card.answer,
        "tags": card.tags,
        "due": iso_date(schedule.due) if schedule.due else None,
        "interval": schedule.interval,
        "ease": schedule.ease / 100,
        "repetitions": schedule.repetitions,
        "lapses": schedule.lapses,
        "suspended": schedule.suspended,
        "leech": schedule.is_leech,
    }


def _row(entry: Entry) -> tuple[str, ...]:
    card, schedule = entry.card, entry.schedule
    due = "suspended" if schedule.suspended else iso_date(schedule.due) if schedule.due else "new"
    return card.key, card.kind, due, " ".join(card.question.split())
