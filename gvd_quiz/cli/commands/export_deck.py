from pathlib import Path

import click

from gvd_quiz.cli import options
from gvd_quiz.cli.opening import open_collection, report
from gvd_quiz.cli.output import say
from gvd_quiz.library.reading import read_source
from gvd_quiz.study.phrasing import counted


@click.command("export")
@options.deck
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    required=True,
    metavar="FILE",
    help=".apkg or .txt for Anki, .csv for a spreadsheet, .md for a worksheet.",
)
@click.option(
    "--variants",
    type=click.IntRange(1, 1000),
    metavar="N",
    help="Fixed cards to make of each drill: by default 5, and 1 on a worksheet.",
)
@click.option("-n", "count", type=click.IntRange(1), metavar="N", help="Questions on a worksheet.")
@options.seed
@options.tags
@options.kinds
@click.option("--with-progress", is_flag=True, help="Put your schedules and reviews in the .apkg.")
@click.option("--force", is_flag=True, help="Replace a file that has other content.")
def command(
    deck: str,
    output: Path,
    variants: int | None,
    count: int | None,
    seed: int | None,
    tags: tuple[str, ...],
    kinds: tuple[str, ...],
    with_progress: bool,
    force: bool,
) -> None:
    """Write a deck for Anki or a spreadsheet, or as a worksheet with its answer key."""
    from gvd_quiz.exchange.exporting import ExportOptions, export

    collection = open_collection()
    collection.library.refresh()  # so that an edited card's progress has followed it
    decks = list(filter(None, map(read_source, collection.library.sources_named(deck))))
    report([problem for loaded in decks for problem in loaded.problems])
    options = ExportOptions(output, seed, variants, count, tags, kinds, force)
    log = collection.log if with_progress else None
    cards, paths = export(decks, options, collection.now(), log)
    say(f"Wrote {counted(len(cards), 'card')} to {' and '.join(map(str, paths))}")
    if plotted := sum(bool(each.card.plots) for each in cards):
        say(f"Plots are drawn only in gvd-quiz, and are left off {counted(plotted, 'card')}.")
