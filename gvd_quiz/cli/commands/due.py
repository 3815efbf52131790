import click

from gvd_quiz.cli import options
from gvd_quiz.cli.opening import open_collection, read_decks
from gvd_quiz.cli.output import say, say_json
from gvd_quiz.study.phrasing import later_cards_lines
from gvd_quiz.study.queue import Queue, later_cards


@click.command("due")
@options.decks
@options.tags
@options.as_json
def command(decks: tuple[str, ...], tags: tuple[str, ...], as_json: bool) -> None:
    """Count the cards that a review would show now."""
    collection = open_collection()
    scope = read_decks(collection, decks, tags)
    counts = Queue(collection, scope).counts
    if as_json:
        say_json(counts)
        return
    say(f"{counts.new} new, {counts.due} due, {counts.repeat} to repeat")
    if not counts.total:
        for line in later_cards_lines(later_cards(collection, scope), collection.today()):
            say(line)
