import shlex
from pathlib import Path

import click

from gvd_quiz.cli.opening import open_collection, read_decks, refuse_own_file
from gvd_quiz.cli.output import say, say_columns, warn
from gvd_quiz.errors import UserError
from gvd_quiz.paths import Paths
from gvd_quiz.scheduling.day import local_now
from gvd_quiz.store.errors import StoreError
from gvd_quiz.store.event_export import read_events, write_events
from gvd_quiz.store.log import Log
from gvd_quiz.store.restore import best_backup, listed_backups, restore
from gvd_quiz.store.salvage import Salvage, holds_progress, is_database
from gvd_quiz.study.phrasing import counted

_FILE = click.Path(path_type=Path)


@click.group("progress")
def command() -> None:
    """Carry progress between machines, or bring back a backup."""


@command.command("export")
@click.argument("file", type=_FILE)
def export_progress(file: Path) -> None:
    """Write all your progress to FILE, as JSON Lines.

    It replaces only an export, and only one whose progress is all here.
    """
    refuse_own_file(file)
    collection = open_collection()
    if file.is_file():
        _refuse_to_lose(file, collection.log)
    read_decks(collection)  # so that the export knows of the latest edits
    written = write_events(file, collection.log.events())
    say(f"Wrote {counted(written, 'event')} to {file}")


@command.command("merge")
@click.argument("file", type=_FILE)
def merge_progress(file: Path) -> None:
    """Add the progress in FILE to yours. Merging it again changes nothing.

    FILE is an export or a database: a backup, another machine's, or one that `restore` replaced.
    """
    if Paths.for_user().reserves(file):
        raise UserError(f"{file} is one of gvd-quiz's own files, so there is nothing to merge.")
    salvage = Salvage(file) if is_database(file) else None
    collection = open_collection()
    added = collection.log.merge(salvage or read_events(file))
    read_decks(collection)  # afterwards, so that an edited card's history is there to follow it
    if salvage and not salvage.is_whole:
        warn(f"{file} is damaged: only the events that could still be read were taken.")
    say(f"Merged {counted(added, 'new event')}.")


@command.command("restore")
@click.argument("backup", type=_FILE, required=False)
@click.option("--list", "only_list", is_flag=True, help="List the backups, newest first.")
def restore_backup(backup: Path | None, only_list: bool) -> None:
    """Bring back a backup, by default the newest. The current database is kept beside them."""
    paths = Paths.for_user()
    if only_list:
        _list_backups(paths)
        return
    chosen = backup or best_backup(paths)
    kept = restore(paths, chosen if chosen.exists() else paths.backups / chosen, local_now())
    say(f"Restored {chosen}")
    if kept:
        say(f"The database that it replaced is kept as {kept}")
    if kept and holds_progress(kept):
        say(f"To add its later grades: gvd-quiz progress merge {shlex.quote(str(kept))}")


def _refuse_to_lose(file: Path, log: Log) -> None:
    try:
        only_there = sum(not log.holds(event) for event in read_events(file))
    except StoreError:
        raise
    except UserError as error:
        raise UserError(
            f"{file} exists and is not a progress export, so it was left. Choose another name."
        ) from error
    if only_there:
        raise UserError(
            f"{file} holds {counted(only_there, 'event')} that you do not have, so it was left. "
            "Run `gvd-quiz progress merge` on it first, or choose another name."
        )


def _list_backups(paths: Paths) -> None:
    rows = [
        (str(each.path), "unreadable" if each.events is None else counted(each.events, "event"))
        for each in listed_backups(paths)
    ]
    say_columns(rows or [(f"There is no backup in {paths.backups}.",)])
