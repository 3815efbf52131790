"""Suspending, burying and resetting cards outside a review."""

from collections.abc import Iterable

from gvd_quiz.scheduling.events import Action, Buried, Event, Reset, Suspended
from gvd_quiz.study.collection import Collection

ACTIONS: dict[str, Action] = {
    "suspend": Suspended(on=True),
    "unsuspend": Suspended(on=False),
    "bury": Buried(on=True),
    "unbury": Buried(on=False),
    "reset": Reset(),
}


def act(collection: Collection, name: str, keys: Iterable[str]) -> tuple[Event, ...]:
    """`Collection.undo` takes the returned events back."""
    return collection.record([(key, ACTIONS[name]) for key in keys])


def undo_reset(collection: Collection, keys: Iterable[str]) -> int:
    """Takes back each card's latest reset, however long ago, and says how many had one."""
    resets = []
    for key in keys:
        history = collection.log.history(key)
        resets += [event for event, action in history if isinstance(action, Reset)][-1:]
    collection.undo(resets)
    return len(resets)
