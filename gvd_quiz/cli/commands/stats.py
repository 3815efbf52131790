import click

from gvd_quiz.cli import options
from gvd_quiz.cli.opening import open_collection, read_decks
from gvd_quiz.cli.output import console, say_json
from gvd_quiz.study.statistics import statistics


@click.command("stats")
@options.as_json
def command(as_json: bool) -> None:
    """Show your streak, forecast, retention and weak spots."""
    collection = open_collection()
    read_decks(collection)
    stats = statistics(collection)
    if as_json:
        say_json(stats)
        return
    from gvd_quiz.views.charts.report import PAGES, Chart, with_all_macros
    from gvd_quiz.views.common import appearance_for, heading_view

    screen = console()
    appearance = with_all_macros(appearance_for(collection.settings, None), collection)
    for charts in PAGES.values():
        for title, draw in charts.items():
            screen.print(heading_view(title, appearance), Chart(draw, stats, appearance))
            screen.line()
    if any(mistake.cards for mistake in stats.mistakes):
        screen.print("`gvd-quiz quiz --mistakes` practises your frequent mistakes.", style="dim")
