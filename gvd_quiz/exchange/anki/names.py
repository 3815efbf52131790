"""The names that Anki gives a note, as ours."""

from collections.abc import Iterable

from gvd_quiz.exchange.incoming import short_hash


def note_id(guid: str, ordinal: int = 0) -> str:
    """The same in every export. A guid itself is full of signs that a shell would take."""
    return short_hash(guid) + (f"-{ordinal + 1}" if ordinal else "")


def tags_of(decks: Iterable[str], tags: Iterable[str]) -> tuple[str, ...]:
    names = [*(deck for deck in decks if deck != "Default"), *tags]
    return tuple(name.replace("::", "/") for name in names if name)
