"""A deck file that is being edited: saving it loses neither the edits nor anyone else's."""

from itertools import count
from pathlib import Path

from gvd_quiz.deckfile.document import Document
from gvd_quiz.deckfile.merge import merged
from gvd_quiz.errors import UserError
from gvd_quiz.library.authoring import editable_path
from gvd_quiz.library.library import Library
from gvd_quiz.textfile import write_atomically


class OpenDeck:
    def __init__(self, path: Path) -> None:
        self._document = Document.open(path)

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
            self._document = Document.open(self.path)
        except UserError:
            return False
        return self.text != before

    def save(self, text: str, library: Library) -> bool:
        """True if the file had changed meanwhile, and so now holds those changes too."""
        current = Document.open(editable_path(library, self.path))
        joined = text if current.text == self.text else merged(self.text, text, current.text)
        if joined is None:
            raise UserError(
                f"{current.path}: the lines that you changed have also been changed outside "
                "this editor, so nothing was saved."
            )
        self._document = current.save(joined)
        return joined != text

    def save_copy(self, text: str, folder: Path) -> Path:
        """For text that cannot be saved in its own file."""
        names = (f"{self.path.stem}-{number}{self.path.suffix}" for number in count(1))
        copy = next(folder / name for name in names if not (folder / name).exists())
        write_atomically(copy, text.encode(errors="replace"))
        return copy
