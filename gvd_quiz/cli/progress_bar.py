"""A progress bar on stderr, shown only on a terminal and only once there is a report."""

import sys
from typing import TYPE_CHECKING, Self

from gvd_quiz.textfile import without_controls

if TYPE_CHECKING:
    from rich.progress import Progress

_STEPS = 500  # more reports than this would cost time, and show no more


class ProgressBar:
    def __init__(self) -> None:
        self._shown: Progress | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._shown:
            self._shown.stop()

    def report(self, doing: str, done: int, total: int) -> None:
        if done % (total // _STEPS + 1) or not sys.stderr.isatty():
            return
        bar = self._shown = self._shown or _started()
        bar.update(
            bar.task_ids[0], description=without_controls(doing), completed=done, total=total
        )


def _started() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TimeElapsedColumn()
    bar = Progress(SpinnerColumn(), *columns, console=Console(stderr=True), transient=True)
    bar.add_task("")
    bar.start()
    return bar
