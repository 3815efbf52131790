"""The event log as JSON Lines, an event a line, for carrying progress between machines."""

from collections.abc import Iterable, Iterator
from datetime import date, datetime
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Raw, Struct

from gvd_quiz.errors import UserError
from gvd_quiz.scheduling.events import (
    FIRST_DATE,
    LAST_DATE,
    Count,
    Event,
    Imported,
    event_time,
    utc_moment,
)
from gvd_quiz.textfile import read_bytes, write_atomically

MAX_EXPORT_BYTES = 2 * 2**30


class _Line(Struct, frozen=True):
    id: Annotated[str, Meta(min_length=1)]
    time: Annotated[datetime, Meta(tz=True)]
    day: date
    card: str
    kind: str
    version: Count
    data: Raw


def write_events(path: Path, events: Iterable[Event]) -> int:
    lines = [msgspec.json.encode(_line(event)) + b"\n" for event in events]
    write_atomically(path, b"".join(lines))
    return len(lines)


def read_events(path: Path) -> Iterator[Event]:
    decoder = msgspec.json.Decoder(_Line)
    content = read_bytes(path, MAX_EXPORT_BYTES).removeprefix(b"\xef\xbb\xbf")
    for number, text in enumerate(content.splitlines(), 1):
        if not text.strip():
            continue
        try:
            yield _event(decoder.decode(text))
        except (ValueError, RecursionError, msgspec.DecodeError) as error:
            raise UserError(
                f"{path}:{number}: not an event from `gvd-quiz progress export` ({error}). "
                "Nothing was merged."
            ) from error


def _line(event: Event) -> _Line:
    moment, day = utc_moment(event.time), date.fromordinal(event.day)
    return _Line(event.id, moment, day, event.card, event.kind, event.version, Raw(event.data))


def _event(line: _Line) -> Event:
    time, day, data = event_time(line.time), line.day.toordinal(), bytes(line.data).decode()
    event = Event(time, line.id, day, line.card, line.kind, data, line.version)
    action = event.action()  # refuses a known kind with bad data before it is stored for ever
    due = action.due if isinstance(action, Imported) else None
    for stated in (line.day, line.time.date(), due):
        if stated and not FIRST_DATE <= stated <= LAST_DATE:
            raise ValueError(f"the date {stated} is out of range")
    return event
