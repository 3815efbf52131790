import random

import click

from gvd_quiz.cli import options
from gvd_quiz.cli.opening import open_collection, report
from gvd_quiz.cli.output import console, say_json
from gvd_quiz.drills.errors import DrillError
from gvd_quiz.errors import Problem, UserError
from gvd_quiz.library.reading import read_source


@click.command("preview")
@options.deck
@click.option(
    "--id", "wanted", metavar="ID", help="Only this card: its own id, or as `cards` lists it."
)
@options.seed
@options.as_json
def command(deck: str, wanted: str | None, seed: int | None, as_json: bool) -> None:
    """Show cards as the learner sees them, with their answers."""
    from gvd_quiz.kinds.table import exercise_for, seeded
    from gvd_quiz.views.common import appearance_for, heading_view
    from gvd_quiz.views.preview import preview_record, preview_view

    collection = open_collection()
    seed = random.randrange(1_000_000) if seed is None else seed
    problems: list[Problem] = []
    shown = []
    for loaded in filter(None, map(read_source, collection.library.sources_named(deck))):
        problems += loaded.problems
        appearance = appearance_for(collection.settings, loaded.deck)
        for card in loaded.cards:
            if loaded.deck and wanted in (None, card.key, card.id, card.family):
                try:
                    shown.append((exercise_for(card, seeded(card, seed)), appearance))
                except DrillError as fault:
                    place = loaded.locate(card, fault.key_path)
                    problems.append(Problem(loaded.deck.path, *place, str(fault)))
    report(problems)
    if not shown:
        which = f"with the id {wanted}" if wanted else "to show"
        raise UserError(f"{deck} has no card {which}.")
    if as_json:
        say_json([preview_record(*each) for each in shown])
        return
    screen = console()
    for exercise, appearance in shown:
        card = exercise.card
        screen.print(heading_view(f"{card.key} · {card.kind} · line {card.line}", appearance))
        screen.line()
        screen.print(preview_view(exercise, appearance))
        screen.line()
