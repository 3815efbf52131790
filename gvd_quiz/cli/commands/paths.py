import click

from gvd_quiz.cli import options
from gvd_quiz.cli.output import say_columns, say_json
from gvd_quiz.paths import Paths, bundled_decks


@click.command("paths")
@options.as_json
def command(as_json: bool) -> None:
    """Show where your files are. GVD_QUIZ_HOME moves them all."""
    paths = Paths.for_user()
    places = {
        "database": str(paths.database),
        "decks": str(paths.decks),
        "backups": str(paths.backups),
        "config": str(paths.config),
        "bundled": str(bundled_decks()),
    }
    if as_json:
        say_json(places)
    else:
        say_columns(places.items())
