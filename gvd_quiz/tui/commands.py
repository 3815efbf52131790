"""What the command palette offers."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from textual.app import App, SystemCommand
from textual.screen import Screen

# Title, explanation and action.
_EVERYWHERE = (
    ("Review all decks", "Study today's cards", "app.review"),
    ("Quiz", "A scored quiz or exam that leaves the schedule alone", "app.quiz"),
    ("Browse", "Search, suspend and reset cards", "app.browse"),
    ("Statistics", "Streak, forecast, retention and mistakes", "app.statistics"),
    ("Add a card", "Write a new card into a deck", "app.add"),
    ("Settings", "Daily limits, scheduler and appearance", "app.settings"),
    ("Theme", "Change the colours", "app.change_theme"),
    ("Help", "What this screen does, and its keys", "help"),
    ("Quit", "Every answer is already saved", "app.quit"),
)


def commands(app: App[None], screen: Screen[Any]) -> Iterator[SystemCommand]:
    """The app's, and those that the screen's key bar shows."""
    own = (
        (binding.description, binding.tooltip, binding.action)
        for node, binding, enabled, _ in screen.active_bindings.values()
        if node is screen and enabled and binding.show
    )
    by_action = {
        action.removeprefix("app."): (title, about, action)
        for title, about, action in (*own, *_EVERYWHERE)
    }
    for title, about, action in by_action.values():
        yield SystemCommand(title, about, partial(app.run_action, action, screen))
