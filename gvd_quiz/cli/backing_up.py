"""The daily backup, around a session."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Thread

from gvd_quiz.cli.output import warn
from gvd_quiz.errors import UserError
from gvd_quiz.study.collection import Collection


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
