"""The daily backup, around a session."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from gvd_quiz.cli.output import warn
from gvd_quiz.errors import UserError
from gvd_quiz.study.collection import Collection


@contextmanager
def daily_backup(collection: Collection) -> Iterator[None]:
    """Taken beside the session, so that it delays no card, and again after it if that is due."""
    with ThreadPoolExecutor(1) as thread:
        first = thread.submit(collection.back_up)
        yield
    try:
        first.result()
        collection.back_up()
    except UserError as error:
        warn(str(error))
