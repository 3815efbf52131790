"""A text file that is open for editing. Saving keeps the bytes of every line that is unchanged."""

import codecs
import os
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from msgspec import Struct

from gvd_quiz.deckfile.differences import changed_lines
from gvd_quiz.errors import UserError
from gvd_quiz.textfile import decode, read_bytes, write_atomically

_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_LINE_END = re.compile(r"(\r\n|\r|\n)")


class TextFile(Struct, frozen=True):
    path: Path
    text: str  # every line end is a newline
    stored: bytes
    encoding: str

    @classmethod
    def open(cls, path: Path) -> "TextFile":
        stored = read_bytes(path)
        decoded = decode(stored, path)
        return cls(path, decoded.text, stored, decoded.encoding)

    def save(self, text: str) -> "TextFile":
        """A text that the file's code page cannot hold is written as UTF-8."""
        text = text.replace("\r\n", "\n") if "\r" in text else text
        data, encoding = self._encoded(text)
        with _one_writer_at_a_time(self.path.resolve().parent):
            if not self.path.exists() or read_bytes(self.path) != self.stored:
                raise UserError(
                    f"{self.path}: the file has changed since it was opened, so nothing was saved. "
                    "Open it again."
                )
            self.require_writable()
            write_atomically(self.path, data)
        return TextFile(self.path, text, data, encoding)

    def require_writable(self) -> None:
        """An atomic write replaces the file, and so would ignore its permissions."""
        if not (self.path.stat().st_mode & 0o222 and os.access(self.path, os.W_OK)):
            raise UserError(f"{self.path}: the file is read-only, so nothing was saved.")

    def _encoded(self, text: str) -> tuple[bytes, str]:
        mark = next((mark for mark in _MARKS if self.stored.startswith(mark)), b"")
        if b"\r" in self.stored:
            text = self._with_line_ends(
                text, self.stored[len(mark) :].decode(self.encoding, "replace")
            )
        for encoding in (self.encoding, "utf-8"):
            with suppress(UnicodeEncodeError):
                return mark + text.encode(encoding), encoding
        raise UserError(f"{self.path}: the text is not valid Unicode.")

    def _with_line_ends(self, text: str, stored: str) -> str:
        """A new line ends as the one whose place it takes, or as the first."""
        ends = _LINE_END.findall(stored) or ["\n"]
        if len(set(ends)) == 1:
            return text.replace("\n", ends[0])
        ends.append(ends[0])
        for start, end, lines in reversed(changed_lines(self.text, text)):
            ends[start:end] = [ends[start] if start < end else ends[0]] * len(lines)
        *lines_before, last = text.split("\n")
        return "".join(line + end for line, end in zip(lines_before, ends, strict=False)) + last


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
