"""A deck file that is being edited: saving it loses neither the edits nor anyone else's."""

from collections.abc import Collection, Iterable
from functools import cached_property
from itertools import count
from pathlib import Path

from gvd_quiz.deckfile.differences import merged
from gvd_quiz.deckfile.document import DeckDocument
from gvd_quiz.deckfile.entries import EntryValues
from gvd_quiz.deckfile.file import TextFile
from gvd_quiz.errors import UserError
from gvd_quiz.library.authoring import editable_path
from gvd_quiz.library.library import Library
from gvd_quiz.library.sources import is_bundled
from gvd_quiz.textfile import read_bytes, write_atomically


class OpenDocument:
    """A deck whose cards are about to be changed. The caller refreshes the library afterwards."""

    def __init__(self, library: Library, path: Path, keys: Collection[str] = ()) -> None:
        self._library, self._keys = library, keys
        self.file = TextFile.open(path)

    @cached_property
    def document(self) -> DeckDocument:
        default_id, known = self._library.last_reading(self.file.path)
        return DeckDocument(self.file.path, self.file.text, default_id, known, self._keys)

    @property
    def writable_folder(self) -> Path:
        return self._library.folder if is_bundled(str(self.file.path)) else self.file.path.parent

    def save(self, text: str, successors: dict[str, str] | None = None) -> None:
        """A bundled deck is saved as the user's own copy."""
        if text == self.file.text:
            return
        if is_bundled(str(self.file.path)):
            copy = TextFile.open(editable_path(self._library, self.file.path))
            if copy.text != self.file.text:
                raise UserError(f"You have your own copy of this deck, {copy.path}. Change that.")
            self.file = copy
        self._library.announce(successors or {})
        try:
            self.file = self.file.save(text)
        except UserError:
            self._library.withdraw(successors or {})
            raise


def add_cards(library: Library, path: Path, entries: Iterable[EntryValues]) -> Path:
    """Returns the file that now holds them."""
    if is_bundled(str(path)) and (own := library.deck(path.stem)):
        path = Path(own.path)
    deck = OpenDocument(library, path)
    changed = deck.document.changed(added=list(entries))
    deck.save(changed.text)
    library.refresh(read=changed.reading)
    return deck.file.path


class OpenDeck:
    """A deck's whole text, in the editor."""

    def __init__(self, path: Path) -> None:
        self._document = TextFile.open(path)

    @property
    def path(self) -> Path:
        return self._document.path

    @property
    def text(self) -> str:
        """As last read or saved."""
        return self._document.text

    def reload(self) -> bool:
        """True if the file has changed. One that cannot be read just now has not."""
        before = self.text
        try:
            if read_bytes(self.path) != self._document.stored:
                self._document = TextFile.open(self.path)
        except UserError:
            return False
        return self.text != before

    def save(self, text: str, library: Library) -> bool:
        """True if the file had changed meanwhile, and so now holds those changes too."""
        current = TextFile.open(editable_path(library, self.path))
        joined = text if current.text == self.text else merged(self.text, text, current.text)
        if joined is None:
            raise UserError(
                f"{current.path}: the lines that you changed have also been changed outside "
                "this editor, so nothing was saved."
            )
        library.refresh()
        unasked = {old.key for old, _ in library.possible_rewordings()}
        self._document = current.save(joined)
        library.refresh()
        for old, new in library.possible_rewordings():
            if old.key not in unasked and old.answer == new.answer:
                library.relink(new.key, old.key)
        return joined != text

    def save_copy(self, text: str, folder: Path) -> Path:
        """For text that cannot be saved in its own file."""
        names = (f"{self.path.stem}-{number}{self.path.suffix}" for number in count(1))
        copy = next(folder / name for name in names if not (folder / name).exists())
        write_atomically(copy, text.encode(errors="replace"))
        return copy
