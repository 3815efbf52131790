"""`import` and `export`."""

import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from gvd_quiz.cli import options
from gvd_quiz.cli.opening import open_collection, report
from gvd_quiz.cli.output import ProgressBar, say, warn
from gvd_quiz.errors import UserError, shortened
from gvd_quiz.library.sources import read_source
from gvd_quiz.study.phrasing import counted

if TYPE_CHECKING:
    from gvd_quiz.exchange.importing import ImportResult

_PATH = click.Path(path_type=Path)
_MISSING_MEDIA_SHOWN = 10


@click.command("import")
@click.argument("file", type=_PATH)
@click.option("-o", "--output", type=_PATH, metavar="DECK.yaml", help="Write the deck here.")
@click.option("--force", is_flag=True, help="Replace a deck that has other content.")
@click.option(
    "--separator", metavar="TEXT", help="Tables: what parts the cells, such as tab or ---."
)
@click.option(
    "--card-separator", metavar="TEXT", help="Tables: what parts the cards, if not lines."
)
@click.option("--header/--no-header", default=None, help="Tables: whether a row names the columns.")
@click.option("--question", metavar="COLUMN", help="Tables: the questions, by heading or number.")
@click.option("--answer", metavar="COLUMN", help="Tables: the answers.")
@click.option("--hint", metavar="COLUMN", help="Tables: the hints.")
@click.option("--why", metavar="COLUMN", help="Tables: what is shown with an answer.")
@click.option("--tags", metavar="COLUMN", help="Tables: the tags.")
@click.option("--reverse", is_flag=True, help="Tables: ask each card both ways.")
@click.option(
    "--markup",
    type=click.Choice(("plain", "markdown", "html"), case_sensitive=False),
    help="Tables: how the cells are written.",
)
def import_command(
    file: Path,
    output: Path | None,
    force: bool,
    separator: str | None,
    card_separator: str | None,
    header: bool | None,
    reverse: bool,
    markup: str | None,
    **columns: str | None,
) -> None:
    """Bring in cards from Anki, Obsidian or a table, with their schedules.

    FILE is an .apkg or .colpkg, an Obsidian note or vault, or a .csv, .tsv or .txt table. The deck
    goes into your deck folder, unless -o names a place.
    """
    from gvd_quiz.exchange.imported import Request, TableOptions
    from gvd_quiz.exchange.importing import Importer

    chosen = {role: name for role, name in columns.items() if name}
    table = TableOptions(separator, card_separator, header, chosen, markup, reverse)
    collection = open_collection()
    importer = Importer(
        collection.library,
        collection.log,
        collection.transaction,
        collection.now(),
        collection.paths.backups,
    )
    with ProgressBar() as bar:
        starts_at = collection.settings.day_starts_at
        request = Request(day_starts_at=starts_at, table=table, progress=bar.report)
        result = importer.run(file, output, request, force)
    for line in result.imported.remarks:
        say(line)
    for line in _losses(result):
        warn(line)
    if not result.cards and not result.elsewhere:
        raise UserError(f"{file}: no cards were found in it, so nothing was imported.")
    for line in _summary(result, file):
        say(line)


def _losses(result: "ImportResult") -> Iterator[str]:
    for each in result.imported.left_out:
        excerpt = shortened(each.text, 50)
        yield f"{each.place}: left out, because {each.reason}" + (
            f": {excerpt}" if excerpt else "."
        )
    if missing := result.imported.media.missing:
        names = ", ".join(name[:100] for name in missing[:_MISSING_MEDIA_SHOWN])
        more = " and others" * (len(missing) > _MISSING_MEDIA_SHOWN)
        yield (
            f"The source lacks {counted(len(missing), 'media file')} ({names}{more}). "
            f"The cards look in {result.path.with_name(result.imported.media.folder)}."
        )


def _summary(result: "ImportResult", file: Path) -> Iterator[str]:
    for deck, held in result.elsewhere:
        update = shlex.join(("gvd-quiz", "import", str(file), "-o", deck.path, "--force"))
        yield f"The deck '{deck.id}' already has {held:,} of these cards."
        yield f"To replace that deck and keep its progress: {update}"
    cards = counted(result.cards, "card")
    if not result.joined:
        written = f"Wrote {cards} to {result.path}, but did not add it to your library."
        yield written if result.cards else "Nothing was imported."
        return
    left_out = f" ({len(result.imported.left_out):,} left out)" * bool(result.imported.left_out)
    if result.was_there:
        yield f"Already imported: {cards}{left_out} in {result.path}"
    else:
        yield f"Imported {cards}{left_out} into {result.path}"
    if result.replaced_copy:
        yield f"The deck that it replaced is kept as {result.replaced_copy}"
    if result.new_events:
        yield f"Brought the schedule of {counted(result.scheduled, 'card')}."
    if result.studied_here:
        yield f"Kept the progress made here on {counted(result.studied_here, 'card')}."
    if media := result.imported.media.files:
        folder = result.imported.media.folder
        yield f"With {counted(len(media), 'media file')} in {folder}, beside it."
    yield f"Study it with: gvd-quiz review {shlex.quote(result.deck_id)}"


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
def export_command(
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
