"""Joining a shared folder, and one round of sending and receiving."""

import os
import platform
from datetime import datetime
from pathlib import Path

import msgspec
from msgspec import Struct

from gvd_quiz.errors import UserError
from gvd_quiz.library.sources import absolute
from gvd_quiz.scheduling.events import NO_CARD, Configured
from gvd_quiz.settings import Settings
from gvd_quiz.store.event_export import read_events, to_line
from gvd_quiz.study.collection import Collection
from gvd_quiz.study.phrasing import ago, counted, single_line
from gvd_quiz.sync.files import DeckFolder, stamps_in
from gvd_quiz.sync.folder import Batch, Content, SharedFolder
from gvd_quiz.textfile import read_bytes, write_atomically

SHARED_SETTINGS = ("scheduler", "desired_retention")


class Membership(Struct, frozen=True):
    folder: str
    machine: str
    place: str  # tells a copy of the data folder, which must not write under the same id


class Progress(Struct):
    """It lives in the database, so that restoring a backup takes it back too."""

    read: dict[str, int] = {}  # the last batch of each machine, this one included
    heard: dict[str, tuple[str, datetime]] = {}
    sent_row: int = 0
    stamps: Content | None = None  # of all the deck folder's files together
    settings: dict[str, str] = {}


class SyncReport(Struct):
    folder: str
    events_sent: int = 0
    events_received: int = 0
    files_sent: int = 0
    files_received: int = 0
    warnings: list[str] = []
    remarks: list[str] = []

    def lines(self) -> list[str]:
        sent = f"{counted(self.events_sent, 'event')} and {counted(self.files_sent, 'file')}"
        got = f"{counted(self.events_received, 'event')} and {counted(self.files_received, 'file')}"
        return [
            f"Synced with {self.folder}: sent {sent}, received {got}.",
            *self.warnings,
            *self.remarks,
        ]


def join(collection: Collection, folder: Path) -> SyncReport:
    folder, paths = absolute(folder), collection.paths
    shared = SharedFolder(folder.parent if _is_shared_root(folder) else folder)
    if any(
        shared.root.is_relative_to(each)
        for each in (collection.library.folder, *collection.library.linked)
    ):
        raise UserError(f"{folder} holds decks of your library. Choose a folder outside them.")
    if not folder.parent.is_dir() or folder.is_file():
        raise UserError(f"{folder} is not a folder, and cannot be made. Is its disk mounted?")
    before = _membership(collection) if paths.sync.exists() else None
    is_member = (
        before and (shared.root / before.machine).is_dir() and before.place == _place(collection)
    )
    machine = before.machine if before and is_member else os.urandom(6).hex()
    (shared.root / machine).mkdir(parents=True, exist_ok=True)
    membership = Membership(str(shared.root.parent), machine, _place(collection))
    write_atomically(paths.sync, msgspec.json.encode(membership))
    report = sync_now(collection)
    if set(shared.machines()) == {machine}:  # so that a mistyped folder is noticed
        report.remarks.append("No other machine has joined this folder yet.")
    return report


def leave(collection: Collection) -> str:
    if not collection.paths.sync.exists():
        return "Sync is off already."
    collection.paths.sync.unlink()
    return "Sync is off. Your decks, your progress and the shared folder stay as they are."


def sync_now(collection: Collection) -> SyncReport:
    if not collection.paths.sync.exists():
        raise UserError(
            "Sync is off. `gvd-quiz sync FOLDER` joins a folder that your machines share."
        )
    member = _membership(collection)
    shared, report = SharedFolder(Path(member.folder)), SyncReport(member.folder)
    try:
        if not (shared.root / member.machine).is_dir():
            raise UserError(
                f"Not synced: {member.folder} is not available. Is it mounted? Your progress is "
                "saved here. If the folder has moved, name it again with `gvd-quiz sync FOLDER`."
            )
        if member.place != _place(collection):
            return join(collection, Path(member.folder))
        if _has_news(collection, shared, member.machine):
            _exchange(collection, shared, member.machine, report)
    except OSError as error:
        raise UserError(
            f"Not synced: {error.filename or member.folder}: {error.strerror}."
        ) from error
    if linked := collection.library.linked:
        names = ", ".join(map(str, linked))
        report.remarks.append(
            "Linked files and folders stay where they are, and only their progress "
            f"travels: {names}"
        )
    report.remarks += (f"Heard from {line}" for line in last_heard(collection))
    return report


def last_heard(collection: Collection) -> list[str]:
    try:
        machine = _membership(collection).machine
    except UserError:
        return []
    others = (
        each for other, each in _progress(collection, machine).heard.items() if other != machine
    )
    return [f"{single_line(name)[:30]} {ago(time, collection.now())}" for name, time in others]


def _has_news(collection: Collection, shared: SharedFolder, machine: str) -> bool:
    progress = _progress(collection, machine)
    return (
        any(shared.has_batch(each, progress.read.get(each, 0) + 1) for each in shared.machines())
        or progress.sent_row != collection.log.last_row()
        or progress.settings != _settings(collection.settings)
        or progress.stamps != _stamps(collection)
    )


def _exchange(
    collection: Collection, shared: SharedFolder, machine: str, report: SyncReport
) -> None:
    """Whatever is done twice after a kill does no harm."""
    collection.library.refresh()  # so that a reworded card's history goes along with its file
    read = _progress(collection, machine).read
    arrived = [(m, *each) for m in shared.machines() for each in shared.batches(m, read.get(m, 0))]
    events = (shared.events_path(m, number) for m, number, batch in arrived if batch.events)
    report.events_received = collection.merge(
        (e for path in events for e in read_events(path)), True
    )
    with collection.transaction():  # which keeps out another gvd-quiz on this machine
        progress = _progress(collection, machine)
        arrived = [each for each in arrived if each[1] > progress.read.get(each[0], 0)]
        for other, number, batch in arrived:
            progress.read[other], progress.heard[other] = number, (batch.name, batch.time)
        number = progress.read.get(machine, 0) + 1
        decks = DeckFolder(collection, shared, machine, number)
        versions = [each for _, _, batch in arrived for each in batch.files.items()]
        versions.sort(key=lambda each: sum(each[1].seen.values()))
        decks.note_changes(versions)
        for name, version in versions:
            decks.receive(name, version)
        _share_settings(collection, progress)
        collection.library.refresh()
        progress.stamps = _stamps(collection)
        decks.note_changes([])
        own, progress.sent_row = collection.log.added_since(progress.sent_row, number == 1)
        if own or decks.to_send or number == 1:
            data = b"".join(map(to_line, own))
            batch = Batch(
                platform.node(), collection.now(), Content.of(data) if data else None, decks.to_send
            )
            shared.add_batch(machine, number, batch, data)
            progress.read[machine] = number
        decks.save()
        collection.local_state.put(f"sync {machine}", progress)
    report.events_sent, report.files_sent = len(own), len(decks.to_send)
    report.files_received, report.warnings = len(decks.received), decks.warnings
    if any(shared.has_batch(each, progress.read.get(each, 0) + 1) for each in shared.machines()):
        report.remarks.append("Some files are still arriving. The next sync will take them.")
    if decks.received:
        from gvd_quiz.sync.conflicts import conflicts

        if waiting := len(conflicts(collection)):
            report.warnings.append(
                f"Two machines changed {counted(waiting, 'card')}. Both texts are kept, the second "
                "with the tag sync-conflict, and the app asks which you want."
            )


def _share_settings(collection: Collection, progress: Progress) -> None:
    shared, usual = collection.decisions().settings, _settings(Settings())
    for name, value in _settings(collection.settings).items():
        last = progress.settings.get(name, value if name in shared else usual[name])
        if value != last:
            collection.record([(NO_CARD, Configured(name, value))])
        elif shared.get(name, value) != value:
            collection.change_setting(name, shared[name])
    progress.settings = _settings(collection.settings)


def _settings(settings: Settings) -> dict[str, str]:
    return {name: str(getattr(settings, name)) for name in SHARED_SETTINGS}


def _stamps(collection: Collection) -> Content:
    return Content.of(repr(list(stamps_in(collection.library.folder))).encode())


def _progress(collection: Collection, machine: str) -> Progress:
    return collection.local_state.get(f"sync {machine}", Progress) or Progress()


def _membership(collection: Collection) -> Membership:
    try:
        return msgspec.json.decode(read_bytes(collection.paths.sync), type=Membership)
    except (ValueError, msgspec.DecodeError) as error:
        raise UserError(
            f"{collection.paths.sync} is damaged. Run `gvd-quiz sync --off`, and join again."
        ) from error


def _place(collection: Collection) -> str:
    return f"{platform.node().partition('.')[0]} {collection.paths.data_folder}"


def _is_shared_root(folder: Path) -> bool:
    """The learner may name the folder that the first machine made inside the chosen one."""
    return folder.name == "gvd-quiz" and any(folder.glob("*/000001.json"))
