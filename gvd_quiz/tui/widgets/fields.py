"""The fields of forms, and work that follows typing without holding it up."""

import asyncio
from collections.abc import Awaitable, Callable

from rich.text import Text
from textual.widget import Widget
from textual.widgets import Checkbox, TextArea

from gvd_quiz.textfile import without_controls

# TextArea would break a line at each of these. They get the meaning that the loader gives them.
_ODD_LINE_ENDS = dict.fromkeys("\u2028\u2029", " ") | dict.fromkeys("\x0b\x0c\x1c\x1d\x1e\x85", "")


def editable(text: str) -> str:
    for odd, meaning in _ODD_LINE_ENDS.items():  # `translate` takes a second over a long deck
        text = text.replace(odd, meaning)
    return text


class TextBox(TextArea):
    """Control characters stay in the text, but are not sent to the terminal."""

    def get_line(self, line_index: int) -> Text:
        line = super().get_line(line_index)
        if not line.plain.isprintable():
            line.plain = "".join(without_controls(each) or "\u200b" for each in line.plain)
        return line


class TickBox(Checkbox):
    BUTTON_LEFT = BUTTON_RIGHT = ""
    BUTTON_INNER = "[ ]"

    def watch_value(self) -> None:
        self.BUTTON_INNER = "[x]" if self.value else "[ ]"
        super().watch_value()


class Debounced:
    """Runs a job once the requests for it pause, and never two runs at a time."""

    def __init__(self, owner: Widget, job: Callable[[], Awaitable[None]], pause: float) -> None:
        self._owner, self._job, self._pause = owner, job, pause
        self._requests = self._served = 0
        self._is_running = False

    def request(self) -> None:
        self._requests += 1
        if not self._is_running:
            self._is_running = True
            self._owner.run_worker(self._run)  # type: ignore[arg-type]

    def is_outdated(self) -> bool:
        """Whether the run under way may stop, as another will follow or its owner has gone."""
        return self._served != self._requests or not self._is_running

    async def _run(self) -> None:
        try:
            while self._served != self._requests:
                self._served = self._requests
                await asyncio.sleep(self._pause)
                if not self.is_outdated():
                    await self._job()
        finally:
            self._is_running = False
