"""A text file that is open for editing."""

import codecs
import os
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from msgspec import Struct

from gvd_quiz.errors import UserError
from gvd_quiz.textfile import decode, read_bytes, write_atomically

_ENCODING_OF_MARK = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}


class Document(Struct, frozen=True):
    path: Path
    text: str  # every line end is a newline
    stored: bytes

    @classmethod
    def open(cls, path: Path) -> "Document":
        stored = read_bytes(path)
        return cls(path, decode(stored), stored)

    def save(self, text: str) -> "Document":
        """Keeps the line ends and a byte-order mark. A file without one is written as UTF-8."""
        data = self._encoded(text)
        with _one_writer_at_a_time(self.path.resolve().parent):
            if not self.path.exists() or read_bytes(self.path) != self.stored:
                raise UserError(
                    f"{self.path}: the file has changed since it was opened, so nothing was saved. "
                    "Open it again."
                )
            # An atomic write replaces the file, and so would ignore its permissions.
            if not (self.path.stat().st_mode & 0o222 and os.access(self.path, os.W_OK)):
                raise UserError(f"{self.path}: the file is read-only, so nothing was saved.")
            write_atomically(self.path, data)
        return Document(self.path, decode(data), data)

    def _encoded(self, text: str) -> bytes:
        mark = next((mark for mark in _ENCODING_OF_MARK if self.stored.startswith(mark)), b"")
        encoding = _ENCODING_OF_MARK.get(mark, "utf-8")
        line_end = re.search(r"\r\n|\r|\n", self.stored.decode(encoding, "replace"))
        try:
            return mark + re.sub(r"\r?\n", line_end[0] if line_end else "\n", text).encode(encoding)
        except UnicodeEncodeError as error:
            raise UserError(f"{self.path}: the text is not valid Unicode.") from error


@contextmanager
def _one_writer_at_a_time(folder: Path) -> Iterator[None]:
    """Keeps another gvd-quiz from saving between our check and our write, where folders lock."""
    with ExitStack() as stack:
        if sys.platform != "win32":
            import fcntl

            with suppress(OSError):
                descriptor = os.open(folder, os.O_RDONLY)
                stack.callback(os.close, descriptor)
                fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
