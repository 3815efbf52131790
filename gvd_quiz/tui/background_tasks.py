"""Keeping up with the world outside the app: changed files, a new day, and its backup."""

from threading import Thread
from time import monotonic
from typing import TYPE_CHECKING

from gvd_quiz.errors import UserError

if TYPE_CHECKING:
    from gvd_quiz.tui.app import GvdApp

POLL_SECONDS = 1.0
_LONGEST_WAIT_SECONDS = 5.0
_POLL_SHARE = 0.01  # of the time; a library of thousands of files is looked at less often


class BackgroundTasks:
    def __init__(self, app: "GvdApp") -> None:
        self._app = app
        self._next_poll = 0.0
        self._told = ""  # a fault that lasts is told once
        self._backed_up_on = 0

    def put_off(self) -> None:
        """Looking at the files waits for a lull, so that it delays no key."""
        self._next_poll = max(self._next_poll, monotonic() + POLL_SECONDS)

    def poll(self) -> None:
        if (started := monotonic()) >= self._next_poll:
            self.catch_up()
            self.back_up()
            took = monotonic() - started
            self._next_poll = started + min(took / _POLL_SHARE, _LONGEST_WAIT_SECONDS)

    def catch_up(self) -> None:
        app = self._app
        try:
            has_changed = app.collection.catch_up()
            app.theme = app.collection.settings.theme
            if has_changed:
                app.refresh_screen()
        except UserError as error:
            if str(error) != self._told:
                app.show_error(error)
            self._told = str(error)
        else:
            self._told = ""

    def back_up(self) -> None:
        """Once for each study day. Python waits for the thread, so quitting never cuts it short."""
        if self._backed_up_on != (today := self._app.collection.today()):
            self._backed_up_on = today
            Thread(target=self._take_backup).start()

    def _take_backup(self) -> None:
        try:
            self._app.collection.back_up()
        except UserError as error:
            self._app.show_error(error)
