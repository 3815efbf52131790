import click

from gvd_quiz.cli import options
from gvd_quiz.cli.opening import open_collection, read_decks
from gvd_quiz.cli.output import warn
from gvd_quiz.cli.sessions import has_terminal, run_tui
from gvd_quiz.search import Search
from gvd_quiz.study.review import Review


@click.command("review")
@options.decks
@options.tags
@click.option("--plain", is_flag=True, help="Line mode, as when there is no terminal.")
@click.option(
    "--more",
    type=click.IntRange(1, 1_000_000),
    metavar="N",
    help="Study up to N cards beyond today's limits.",
)
def command(decks: tuple[str, ...], tags: tuple[str, ...], plain: bool, more: int | None) -> None:
    """Study today's cards.

    A DECK that is a path joins the library.
    """
    collection = open_collection()
    library = collection.library
    scope = read_decks(collection, decks, tags)
    for path in filter(None, map(library.path_named, decks)):
        library.link(path)
    review = Review(collection, scope)
    if tags and not review.turn and not collection.count(Search(scope)):
        warn(f"No card has the tag {' or '.join(tags)}.")
    if more:
        review.study_more(more)
    if has_terminal() and not plain:
        run_tui(collection, review)
    else:
        from gvd_quiz.cli.line_mode.review import LineReview

        LineReview(review).study()
