"""Reading and writing the user's text files."""

import codecs
import os
import re
from codecs import BOM_UTF8
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from gvd_quiz.errors import UserError, shortened

MAX_FILE_BYTES = 64 * 2**20
_NAME_THE_ENCODING = "save it as UTF-8, or name its encoding with `import --encoding NAME`."

# C0 and C1 controls except tab and newline, and the overrides that reorder displayed text.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")


def without_controls(text: str) -> str:
    """Text that is safe to send to a terminal."""
    return _CONTROLS.sub("", text)


def without_colour_codes(text: str) -> str:
    """Text that a program printed, or that was copied from a terminal, may have them."""
    return _COLOUR_CODE.sub("", text)


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        if path.stat().st_size > limit:
            raise UserError(f"{path}: the file is larger than the limit of {limit // 2**20} MiB.")
        return path.read_bytes()
    except OSError as error:
        raise UserError(f"{path}: cannot be read: {error.strerror}.") from error


class Decoded(NamedTuple):
    text: str  # every line end is a newline
    encoding: str = "utf-8"

    @property
    def doubt(self) -> tuple[int, str] | None:
        """Unless it was read as Unicode: the first line that may be misread, and a message."""
        found = not self.encoding.startswith("utf") and re.search(r"[^\0-\x7f]", self.text)
        if not found:
            return None
        start = self.text.rfind("\n", 0, found.start()) + 1
        line = self.text[max(start, found.start() - 30) :].partition("\n")[0]
        return self.text.count("\n", 0, start) + 1, (
            f'This file is not UTF-8, so it was read as {self.encoding}: "{shortened(line, 70)}". '
            f"If that is wrong, {_NAME_THE_ENCODING}"
        )


class EncodingError(UserError):
    def __init__(self, path: Path, line: int, reason: str) -> None:
        super().__init__(f"{path}:{line}: {reason}")
        self.line, self.reason = line, reason


def decode(data: bytes, path: Path, encoding: str | None = None) -> Decoded:
    """As UTF-8, UTF-16 or Windows-1252, unless an encoding is named."""
    if not data.removeprefix(BOM_UTF8):  # bs4 would log that it cannot decode this
        return Decoded("")
    from bs4 import UnicodeDammit

    named = [_codec(encoding)] if encoding else []
    read = UnicodeDammit(data, named, user_encodings=["utf-8", "cp1252"])
    text = read.unicode_markup or ""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    taken = read.original_encoding or "cp1252"
    if named and _codec(taken) != named[0]:
        _refuse_as(named[0], data, path)
    elif not (named or taken.startswith("utf")) and _is_mostly_utf8(data):
        _refuse_as("utf-8", data, path)
    return Decoded(text, "windows-1252" if taken == "cp1252" else taken)


def _codec(name: str) -> str:
    try:
        b"text".decode(name, "replace")  # refuses codecs such as base64 too
    except (LookupError, UnicodeError) as error:
        raise UserError(
            f"There is no encoding '{name}'. Some are cp1251, cp1250, shift_jis, gbk and euc_kr."
        ) from error
    return codecs.lookup(name).name


def _is_mostly_utf8(data: bytes) -> bool:
    """Then a byte that is not has strayed in, and a code page would garble all the others."""
    text = data.decode(errors="replace")
    strays = text.count("\ufffd")
    return 3 * (len(text) - len(text.encode("ascii", "ignore")) - strays) >= strays


def _refuse_as(encoding: str, data: bytes, path: Path) -> None:
    lines = data.decode(encoding, "replace").split("\n")
    at = next((at for at, line in enumerate(lines) if "\ufffd" in line), 0)
    reason = (
        f'This line has a byte that is not {encoding.upper()}: "{shortened(lines[at], 70)}". '
        f"Type that character again. If the whole file looks wrong, {_NAME_THE_ENCODING}"
    )
    raise EncodingError(path, at + 1, reason)


def read_text(path: Path, limit: int = MAX_FILE_BYTES) -> str:
    return decode(read_bytes(path, limit), path).text


def is_stream(path: Path) -> bool:
    """A pipe or a device. So is /dev/stdout, even when it leads to a file."""
    return path.is_fifo() or path.is_char_device() or str(path.parent) in ("/dev", "/dev/fd")


def write_atomically(path: Path, data: bytes | Iterable[bytes]) -> None:
    """Leave either the old file or the whole new one, whatever happens."""
    if is_stream(path) or (path.exists() and not path.is_file()):
        raise UserError(f"{path}: cannot be written: it is a folder, a pipe or a device.")
    target = path.resolve()  # a link stays a link
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as file:
                file.writelines([data] if isinstance(data, bytes) else data)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise UserError(f"{path}: cannot be written: {error.strerror}.") from error
