from pathlib import Path

import click

from gvd_quiz.cli import options
from gvd_quiz.cli.opening import one_file, open_collection
from gvd_quiz.cli.output import say


# A card may well start with a minus sign.
@click.command("add", context_settings={"ignore_unknown_options": True})
@options.deck
@click.argument("text", metavar='"QUESTION ::: ANSWER"')
@click.argument("answer", required=False, metavar="")
@click.option("--tag", "tags", multiple=True, help="Give the card this tag. Repeatable.")
@click.option("--reverse", is_flag=True, help="Add it the other way round too.")
def command(deck: str, text: str, answer: str | None, tags: tuple[str, ...], reverse: bool) -> None:
    """Append a flashcard to a deck.

    The question and the answer may also be given as two arguments.
    """
    from gvd_quiz.deckfile.writer import split_card
    from gvd_quiz.library.authoring import add_cards

    question, answer = split_card(text) if answer is None else (text, answer)
    extras = {"reverse": reverse, "tags": list(tags)}
    entry = {"q": question, "a": answer} | {key: value for key, value in extras.items() if value}
    collection = open_collection()
    path = add_cards(collection.library, Path(one_file(collection, deck).path), [entry])
    say(f"Added to {path}")
