"""Reading and writing the user's text files."""

import os
import re
from codecs import BOM_UTF8
from collections.abc import Iterable
from pathlib import Path

from gvd_quiz.errors import UserError

MAX_FILE_BYTES = 64 * 2**20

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


def decode(data: bytes) -> str:
    """The text of a UTF-8, UTF-16 or Windows-1252 file, with every line end as a newline."""
    if not data.removeprefix(BOM_UTF8):  # bs4 would log that it cannot decode this
        return ""
    from bs4 import UnicodeDammit

    text = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path, limit: int = MAX_FILE_BYTES) -> str:
    return decode(read_bytes(path, limit))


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
