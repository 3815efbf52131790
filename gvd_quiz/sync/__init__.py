"""Syncing through a shared folder. These two load the rest only on a machine that has joined."""

from gvd_quiz.errors import UserError
from gvd_quiz.study.collection import Collection


def sync_if_joined(collection: Collection) -> list[str]:
    """Returns warnings. No fault of the folder's may keep anyone from studying."""
    if not collection.paths.sync.exists():
        return []
    from gvd_quiz.sync.running import sync_now

    try:
        return sync_now(collection).warnings
    except UserError as error:
        return [str(error)]


def machines_heard(collection: Collection) -> str:
    if not collection.paths.sync.exists():
        return ""
    from gvd_quiz.sync.running import last_heard

    return " · ".join(last_heard(collection)) or "sync: no other machine yet"
