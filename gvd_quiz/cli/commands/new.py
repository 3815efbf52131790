import shlex

import click

from gvd_quiz.cli.opening import open_collection
from gvd_quiz.cli.output import say, say_columns


@click.command("new")
@click.argument("name")
@click.option("--empty", is_flag=True, help="Leave out the examples.")
def command(name: str, empty: bool) -> None:
    """Start a deck, with an example of each kind of card.

    It goes into your deck folder, unless NAME is a path that ends in .yaml, or in .md for a
    note.
    """
    from gvd_quiz.library.authoring import create_deck

    deck = create_deck(open_collection().library, name, with_examples=not empty)
    say(f"Created {deck.path}\n")
    quoted = shlex.quote(deck.id)
    say_columns(
        [
            (f"  gvd-quiz edit {quoted}", "opens it in your editor"),
            (f"  gvd-quiz add {quoted} 'Question ::: Answer'", "adds a card"),
            (f"  gvd-quiz review {quoted}", "studies it"),
        ]
    )
