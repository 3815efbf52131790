"""A note, or a vault of them, to notes of ours."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from os import walk
from pathlib import Path, PurePosixPath

from msgspec.structs import replace

from gvd_quiz.errors import UserError
from gvd_quiz.exchange.imported import ImportedDeck, LeftOut, Note, Request, read_source_text
from gvd_quiz.exchange.limits import MAX_MEDIA_FILE_BYTES
from gvd_quiz.exchange.media import Load, Media
from gvd_quiz.exchange.sources.obsidian.note import NoteReader
from gvd_quiz.exchange.sources.obsidian.settings import read_settings, vault_of
from gvd_quiz.exchange.sources.obsidian.text import note_to_markdown
from gvd_quiz.textfile import read_bytes

NOTE_SUFFIXES = (".md", ".markdown")


@contextmanager
def read_notes(path: Path, request: Request) -> Iterator[ImportedDeck]:
    source = path.resolve()
    vault = vault_of(source)
    settings = read_settings(vault)
    title = source.name if source.is_dir() else source.stem
    imported = ImportedDeck(title, Media(request.media_folder, _Attachments(vault).find))
    reader = NoteReader(settings, request.day_starts_at, imported)

    def folder_of(note: Path) -> str:
        return "/".join(note.parent.relative_to(vault).parts)

    if not source.is_dir():
        reader.read(read_source_text(path), path.name, folder_of(source))
    ignored = tuple(f"{folder.strip('/*')}/" for folder in settings.ignored_folders)
    notes = [
        file
        for file in _files_in(source)
        if file.suffix.lower() in NOTE_SUFFIXES and not f"{folder_of(file)}/".startswith(ignored)
    ]
    untagged = 0
    for done, note in enumerate(notes):
        request.progress("Reading notes", done, len(notes))
        name = note.relative_to(source).as_posix()
        try:
            text = read_source_text(note)
        except UserError as error:
            imported.left_out.append(
                LeftOut(name, str(error).removeprefix(f"{note}: ").rstrip("."))
            )
            continue
        if settings.folders_are_decks or reader.is_tagged(text):
            reader.read(text, name, folder_of(note))
        else:
            untagged += 1
    if untagged:
        tags = " or ".join(settings.tags)
        imported.remarks.append(f"Notes without the tag {tags} were passed over: {untagged:,}.")
    imported.notes = _with_context(imported.notes, reader.headings, imported.media)
    yield imported


def _with_context(notes: list[Note], headings: dict[str, str], media: Media) -> list[Note]:
    """Obsidian shows the heading above a card. We add it where only that tells two apart."""
    answers, contexts = defaultdict(set), defaultdict(set)
    for note in notes:
        answers[note.question].add(note.answer)
        contexts[note.question].add(headings[note.place])

    def in_context(note: Note) -> Note:
        if len(answers[note.question]) < 2 or len(contexts[note.question]) < 2:
            return note
        gap = "\n" if "\n" in note.question else " "
        heading = note_to_markdown(headings[note.place], media)
        return replace(note, question=f"{heading}:{gap}{note.question}")

    return list(map(in_context, notes))


def _files_in(folder: Path) -> Iterator[Path]:
    for parent, folders, names in walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        paths = (Path(parent, name) for name in sorted(names) if not name.startswith("."))
        yield from filter(Path.is_file, paths)


class _Attachments:
    """Obsidian finds a file by its name, anywhere in the vault. Nothing outside it is read."""

    def __init__(self, vault: Path) -> None:
        self._vault = vault

    @cached_property
    def _by_name(self) -> dict[str, list[Path]]:
        files = defaultdict(list)
        for file in _files_in(self._vault):
            files[file.name.casefold()].append(file)
        return files

    def find(self, reference: str) -> Load | None:
        parts = tuple(part for part in PurePosixPath(reference).parts if part not in ("..", "/"))
        named = self._by_name.get(parts[-1].casefold(), []) if parts else []
        inside = [file for file in named if file.resolve().is_relative_to(self._vault)]
        best = min(inside, key=lambda file: file.parts[-len(parts) :] != parts, default=None)
        return partial(read_bytes, best, MAX_MEDIA_FILE_BYTES) if best else None
