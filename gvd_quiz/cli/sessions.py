"""What happens around a session: starting the app, and the daily backup."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Thread

import click

from gvd_quiz.cli.opening import open_collection
from gvd_quiz.cli.output import ProgressBar, warn
from gvd_quiz.errors import UserError
from gvd_quiz.study.collection import Collection
from gvd_quiz.study.session import Session


def has_terminal() -> bool:
    is_dumb = os.environ.get("TERM") == "dumb"
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty() and not is_dumb)


def open_home() -> None:
    collection = open_collection()
    with ProgressBar() as bar:
        collection.library.refresh(bar.report)
    run_tui(collection)


def run_tui(collection: Collection, session: Session | None = None) -> None:
    if not has_terminal():
        raise UserError(
            "The app needs a terminal. `gvd-quiz review --plain` and `gvd-quiz quiz` work without."
        )
    from gvd_quiz.tui.app import run

    if status := run(collection, session):
        click.get_current_context().exit(status)
    back_up_after_session(collection)


@contextmanager
def daily_backup(collection: Collection) -> Iterator[None]:
    """Taken beside the session, so that it delays no card."""

    def back_up_quietly() -> None:
        with suppress(UserError):  # the attempt after the session will tell of it
            collection.back_up()

    thread = Thread(target=back_up_quietly)
    thread.start()
    try:
        yield
    finally:
        thread.join()
    back_up_after_session(collection)


def back_up_after_session(collection: Collection) -> None:
    try:
        collection.back_up()
    except UserError as error:
        warn(str(error))
