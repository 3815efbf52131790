"""Keeps the deck folder in step with the other machines' versions of its files."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

from msgspec import Struct

from gvd_quiz.errors import UserError
from gvd_quiz.paths import DECK_SUFFIXES
from gvd_quiz.store.snapshots import unused_path
from gvd_quiz.study.collection import Collection
from gvd_quiz.sync.folder import Content, SharedFolder, Version
from gvd_quiz.textfile import decode, write_atomically

LARGEST_FILE = 100 * 2**20
_VERSIONS_KEPT = 200  # of each file, among which a merge looks for the common one


class KnownFile(Struct):
    stamp: str  # of the file on this machine, when it was `current`
    current: Version
    earlier: list[Version] = []


def stamps_in(folder: Path, prefix: str = "") -> Iterator[tuple[str, str]]:
    """Each file's name within the deck folder, and something that changes when the file does."""
    with suppress(FileNotFoundError), os.scandir(folder) as entries:
        for entry in sorted(entries, key=lambda each: each.name):
            if not _is_shared(entry.name):
                continue
            if entry.is_dir(follow_symlinks=False):
                yield from stamps_in(Path(entry.path), f"{prefix}{entry.name}/")
            elif entry.is_file() and (status := entry.stat()).st_size <= LARGEST_FILE:
                yield (
                    prefix + entry.name,
                    f"{status.st_mtime_ns} {status.st_ctime_ns} {status.st_size}",
                )


def _is_shared(name: str) -> bool:
    return name.isprintable() and not name.startswith(".") and "\\" not in name


class DeckFolder:
    def __init__(
        self, collection: Collection, shared: SharedFolder, machine: str, batch: int
    ) -> None:
        """`batch` is the number under which this machine's changes will be sent."""
        self._collection, self._shared, self._machine, self._batch = (
            collection,
            shared,
            machine,
            batch,
        )
        self._folder = collection.library.folder
        self.known = collection.local_state.get(f"files {machine}", dict[str, KnownFile]) or {}
        self.to_send: dict[str, Version] = {}
        self.received: set[str] = set()
        self.warnings: list[str] = []

    def save(self) -> None:
        self._collection.local_state.put(f"files {self._machine}", self.known)

    def note_changes(self, arriving: list[tuple[str, Version]]) -> None:
        """Makes a version of each file that has changed here, unless a sync cut short did that."""
        for name, version in arriving:
            known, data = self.known.get(name), self._bytes(name)
            is_here = version.machine == self._machine or (
                version.content == (None if data is None else Content.of(data))
            )
            if is_here and (known is None or version.includes(known.current)):
                self._become(name, version)
        stamps = dict(stamps_in(self._folder))
        for name in stamps.keys() | self.known.keys():
            known, stamp = self.known.get(name), stamps.get(name, "none")
            if not known or known.stamp != stamp:
                data = self._bytes(name)
                if (None if data is None else Content.of(data)) != (
                    known and known.current.content
                ):
                    self._make_version(name, data, known.current.seen if known else {})
                if name in self.known:
                    self.known[name].stamp = stamp

    def receive(self, name: str, theirs: Version) -> None:
        parts = PurePosixPath(name).parts
        is_inside = (
            parts and self._folder in (self._folder / name).parents and not Path(name).anchor
        )
        if not (is_inside and all(map(_is_shared, parts))):
            self.warnings.append(f"Sync left out the file '{name}', whose name is not safe here.")
            return
        known = self.known.get(name)
        if known and known.current.includes(theirs):
            known.earlier = [theirs, *known.earlier][-_VERSIONS_KEPT:]
        elif not known or theirs.includes(known.current):
            self._write(name, self._content(theirs), keep_copy=theirs.content is None)
            self._become(name, theirs)
        else:
            ours = known.current
            seen = {
                each: max(v.seen.get(each, 0) for v in (ours, theirs))
                for each in ours.seen | theirs.seen
            }
            known.earlier.append(theirs)
            if ours.content == theirs.content:
                self._become(name, Version(ours.content, ours.machine, seen))
            else:
                data = self._joined(name, ours, theirs)
                self._write(name, data, keep_copy=True)
                self._make_version(name, data, seen)

    def _joined(self, name: str, *versions: Version) -> bytes | None:
        """Every machine gives the same result, whichever of the two is its own."""
        from gvd_quiz.deckfile.merging import merge_decks

        ours, theirs = self._bytes(name), self._content(versions[1])
        if not (ours and theirs):  # a change outweighs a deletion
            return ours or theirs or b""
        first, second = sorted((ours, theirs), key=lambda data: Content.of(data).digest)
        path = self._folder / name
        common = [
            each for each in self.known[name].earlier if all(v.includes(each) for v in versions)
        ]
        base = max(
            common, key=lambda each: (sum(each.seen.values()), str(each.content)), default=None
        )
        if path.suffix.lower() in DECK_SUFFIXES:
            with suppress(UserError):
                contents = ((base and self._shared.read(base)) or b"", first, second)
                texts = [decode(data, path).text for data in contents]
                text = merge_decks(path, texts[0], texts[1], texts[2], is_import=False).text
                return first if text == texts[1] else second if text == texts[2] else text.encode()
        if first != second:
            copy = path.with_stem(f"{path.stem} (conflicted copy {Content.of(second).digest[:6]})")
            write_atomically(copy, second)
            self.warnings.append(
                f"{path} was changed on two machines. The other version is {copy.name}."
            )
        return first

    def _make_version(self, name: str, data: bytes | None, seen: dict[str, int]) -> None:
        content = None if data is None else self._shared.add_file(self._machine, data)
        self.to_send[name] = Version(content, self._machine, seen | {self._machine: self._batch})
        self._become(name, self.to_send[name])

    def _become(self, name: str, version: Version) -> None:
        known = self.known.get(name)
        is_sent = known and known.current.seen.get(self._machine) != self._batch
        earlier = [*known.earlier, *[known.current] * bool(is_sent)] if known else []
        self.known[name] = KnownFile("", version, earlier[-_VERSIONS_KEPT:])

    def _content(self, version: Version) -> bytes | None:
        data = self._shared.read(version)
        if version.content and data is None:
            raise UserError("A file left the shared folder while it was being read. Sync again.")
        return data

    def _bytes(self, name: str) -> bytes | None:
        path = self._folder / name
        return path.read_bytes() if path.is_file() else None

    def _write(self, name: str, data: bytes | None, keep_copy: bool) -> None:
        path, before = self._folder / name, self._bytes(name)
        if data == before:
            return
        if before is not None and keep_copy:
            stamp = f"{self._collection.now():%Y-%m-%d-%H%M%S}"
            write_atomically(
                unused_path(self._collection.paths.backups / f"sync-{stamp}" / name), before
            )
        if data is None:
            path.unlink()
        else:
            write_atomically(path, data)
        self.received.add(name)
