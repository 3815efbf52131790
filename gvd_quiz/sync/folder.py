"""The shared folder. Each machine writes only under its own id, and never changes a file there.

gvd-quiz/MACHINE/000001.json    a batch: what it holds, each part with its length and hash
gvd-quiz/MACHINE/000001.jsonl   its events, as `progress export` writes them
gvd-quiz/MACHINE/files/HASH     a version of a deck or of a media file
"""

import re
from collections.abc import Iterator
from datetime import datetime
from hashlib import blake2b
from itertools import count
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from gvd_quiz.textfile import write_atomically

_MACHINE = r"^[0-9a-f]{12}$"
_LARGEST_BATCH = 2**27  # bytes of its own file


class Content(Struct, frozen=True):
    size: int
    digest: Annotated[str, Meta(pattern=r"^[0-9a-f]{32}$")]

    @classmethod
    def of(cls, data: bytes) -> "Content":
        return cls(len(data), blake2b(data, digest_size=16).hexdigest())


class Version(Struct, frozen=True):
    """Of one file of the deck folder."""

    content: Content | None  # None: it was deleted
    machine: Annotated[str, Meta(pattern=_MACHINE)]  # that has the content
    seen: dict[str, int]  # the latest batch of each machine whose change it includes

    def includes(self, other: "Version") -> bool:
        return all(self.seen.get(machine, 0) >= number for machine, number in other.seen.items())


class Batch(Struct, frozen=True):
    name: str  # of the machine, for people
    time: Annotated[datetime, Meta(tz=True)]
    events: Content | None = None
    files: dict[str, Version] = {}
    format: int = 1


class SharedFolder:
    def __init__(self, chosen: Path) -> None:
        self.root = chosen / "gvd-quiz"

    def machines(self) -> list[str]:
        return sorted(each.name for each in self.root.iterdir() if re.match(_MACHINE, each.name))

    def has_batch(self, machine: str, number: int) -> bool:
        return self._batch_path(machine, number).exists()

    def batches(self, machine: str, after: int) -> Iterator[tuple[int, Batch]]:
        """Up to the first that has not arrived whole."""
        for number in count(after + 1):
            path = self._batch_path(machine, number)
            try:
                if path.stat().st_size > _LARGEST_BATCH:
                    return
                batch = msgspec.json.decode(path.read_bytes(), type=Batch)
            except (OSError, ValueError, msgspec.DecodeError, RecursionError):
                return
            contents = (each for each in batch.files.values() if each.content)
            has_events = not batch.events or _read(self.events_path(machine, number), batch.events)
            if batch.format != 1 or not has_events or any(self.read(v) is None for v in contents):
                return
            yield number, batch

    def events_path(self, machine: str, number: int) -> Path:
        return self._batch_path(machine, number).with_suffix(".jsonl")

    def read(self, version: Version) -> bytes | None:
        if (content := version.content) is None:
            return None
        return _read(self.root / version.machine / "files" / content.digest, content)

    def add_file(self, machine: str, data: bytes) -> Content:
        content = Content.of(data)
        path = self.root / machine / "files" / content.digest
        if _read(path, content) is None:
            write_atomically(path, data)
        return content

    def add_batch(self, machine: str, number: int, batch: Batch, events: bytes) -> None:
        if events:
            write_atomically(self.events_path(machine, number), events)
        write_atomically(self._batch_path(machine, number), msgspec.json.encode(batch))

    def _batch_path(self, machine: str, number: int) -> Path:
        return self.root / machine / f"{number:06}.json"


def _read(path: Path, content: Content) -> bytes | None:
    """None while the file is missing or partly written."""
    try:
        data = path.read_bytes() if path.stat().st_size == content.size else None
    except OSError:
        return None
    return data if data is not None and Content.of(data) == content else None
