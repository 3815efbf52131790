"""Work that follows the keyboard without holding it up."""

import asyncio
from collections.abc import Awaitable, Callable

from textual.widget import Widget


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
