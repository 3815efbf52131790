"""Handing over to the TUI."""

import os
import sys

import click

from gvd_quiz.cli.backing_up import back_up_after_session
from gvd_quiz.cli.opening import open_collection
from gvd_quiz.cli.progress_bar import ProgressBar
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
    # Nothing here uses a network. asyncio does without OpenSSL, a tenth of the app's memory, if
    # it cannot be imported.
    sys.modules.setdefault("ssl", None)  # type: ignore[arg-type]
    from gvd_quiz.tui.app import run

    if status := run(collection, session):
        click.get_current_context().exit(status)
    back_up_after_session(collection)
