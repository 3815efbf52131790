"""The pictures and sounds of a card as files, and the system's programs for them."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote

from gvd_quiz.cardtext.scanner import Image, media_in, printable
from gvd_quiz.errors import UserError

# The system picks a program by the suffix or by the content, so both must be of the right kind.
_SIGNATURES = {
    "image": {
        ".png": rb"\x89PNG",
        **dict.fromkeys((".jpg", ".jpeg"), rb"\xff\xd8\xff"),
        ".gif": rb"GIF8",
        ".webp": rb"RIFF.{4}WEBP",
        ".bmp": rb"BM",
        **dict.fromkeys((".tif", ".tiff"), rb"II\*\x00|MM\x00\*"),
        ".avif": rb".{4}ftypavi",
        ".svg": rb"(?:\xef\xbb\xbf)?\s*<.*?(?<=<)svg",
    },
    "sound": {
        ".mp3": rb"ID3|\xff[\xe0-\xff]",
        ".wav": rb"RIFF.{4}WAVE",
        **dict.fromkeys((".ogg", ".oga", ".opus"), rb"OggS"),
        ".flac": rb"fLaC",
        **dict.fromkeys((".m4a", ".mp4"), rb".{4}ftyp"),
        ".webm": rb"\x1a\x45\xdf\xa3",
    },
}
_PLAYERS = (("afplay",), ("mpv", "--no-video"), ("ffplay", "-nodisp", "-autoexit"))  # no window
_REMOTE = re.compile(r"[A-Za-z][\w+.-]+:|[/\\]{2}")  # a URL, or a share on another machine


def image_targets(source: str) -> list[str]:
    return [piece.target for piece in media_in(source) if isinstance(piece, Image)]


def open_image(target: str, deck_folder: Path | str) -> None:
    """Raises UserError unless the target is an image file on this machine."""
    _start(local_file(target, Path(deck_folder), "image"), (), "image viewer")


def play_sound(target: str, deck_folder: Path | str) -> None:
    player = next((each for each in _PLAYERS if shutil.which(each[0])), ())
    _start(local_file(target, Path(deck_folder), "sound"), player, "sound player")


def local_file(target: str, deck_folder: Path, kind: str) -> Path:
    shown, signatures = printable(target), _SIGNATURES[kind]
    if _REMOTE.match(unquote(target)):
        raise UserError(f"{shown} is not a local file. Save the {kind} beside the deck.")
    try:
        paths = [(deck_folder / name).resolve() for name in (target, unquote(target))]
        path = next((path for path in paths if path.is_file()), None)
        if path is None:
            raise UserError(f"There is no {kind} {shown} in {deck_folder}.")
        with path.open("rb") as file:
            start = file.read(2048)
    except (OSError, ValueError, RuntimeError) as error:
        raise UserError(f"The {kind} {shown} cannot be read.") from error
    fits = any(re.match(signature, start, re.DOTALL) for signature in signatures.values())
    if path.suffix.lower() not in signatures or not fits:
        article = "an" if kind == "image" else "a"
        raise UserError(f"{shown} is not {article} {kind}, so it was not opened.")
    return path


def _start(path: Path, program: tuple[str, ...], what: str) -> None:
    try:
        if sys.platform == "win32" and not program:
            os.startfile(path)
        else:
            subprocess.Popen(
                [*(program or ["open" if sys.platform == "darwin" else "xdg-open"]), path],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
    except OSError as error:
        raise UserError(f"No {what} could be started. The file is {path}.") from error
