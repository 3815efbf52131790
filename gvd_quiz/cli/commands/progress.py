from pathlib import Path

import click

from gvd_quiz.cli.opening import open_collection, read_decks
from gvd_quiz.cli.output import say
from gvd_quiz.errors import UserError
from gvd_quiz.paths import Paths
from gvd_quiz.scheduling.day import local_now
from gvd_quiz.store import backups
from gvd_quiz.store.portable import read_events, write_events
from gvd_quiz.study.words import counted

_FILE = click.Path(path_type=Path)


@click.group("progress")
def command() -> None:
    """Carry progress between machines, or bring back a backup."""


@command.command()
@click.argument("file", type=_FILE)
def export(file: Path) -> None:
    """Write all your progress to FILE, as JSON Lines."""
    collection = open_collection()
    read_decks(collection)  # so that the export knows of the latest edits
    written = write_events(file, collection.log.events())
    say(f"Wrote {counted(written, 'event')} to {file}")


@command.command()
@click.argument("file", type=_FILE)
def merge(file: Path) -> None:
    """Add the progress in FILE to yours. Merging it again changes nothing."""
    collection = open_collection()
    added = collection.log.merge(read_events(file))
    read_decks(collection)  # afterwards, so that an edited card's history is there to follow it
    say(f"Merged {counted(added, 'new event')}.")


@command.command()
@click.argument("backup", type=_FILE, required=False)
@click.option("--list", "only_list", is_flag=True, help="List the backups, newest first.")
def restore(backup: Path | None, only_list: bool) -> None:
    """Bring back a backup, by default the newest. The current database is kept beside them."""
    paths = Paths.for_user()
    daily = backups.daily_backups(paths)
    if not (backup or daily):
        raise UserError(f"There is no backup in {paths.backups}.")
    if only_list:
        say("\n".join(map(str, daily)))
        return
    chosen = backup or daily[0]
    kept = backups.restore(
        paths, chosen if chosen.exists() else paths.backups / chosen, local_now()
    )
    say(f"Restored {chosen}")
    if kept:
        say(f"The database that it replaced is kept as {kept}")
