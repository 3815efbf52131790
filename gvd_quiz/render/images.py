"""The images of a card, which the system's viewer shows."""

import os
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote

from gvd_quiz.cardtext.scanner import Image, Masked, printable
from gvd_quiz.errors import UserError

# The system picks a program by the suffix or by the content, so both must be an image's.
_SIGNATURES = {
    ".png": rb"\x89PNG",
    ".jpg": rb"\xff\xd8\xff",
    ".jpeg": rb"\xff\xd8\xff",
    ".gif": rb"GIF8",
    ".webp": rb"RIFF.{4}WEBP",
    ".bmp": rb"BM",
    ".tif": rb"II\*\x00|MM\x00\*",
    ".tiff": rb"II\*\x00|MM\x00\*",
    ".avif": rb".{4}ftypavi",
    ".svg": rb"(?:\xef\xbb\xbf)?\s*<.*?(?<=<)svg",
}
_REMOTE = re.compile(r"[A-Za-z][\w+.-]+:|[/\\]{2}")  # a URL, or a share on another machine


def image_targets(source: str) -> list[str]:
    pieces = Masked(source).pieces
    return list(dict.fromkeys(piece.target for piece in pieces if isinstance(piece, Image)))


def open_image(target: str, deck_folder: Path | str) -> None:
    """Raises UserError unless the target is an image file on this machine."""
    path = _local_image(target, Path(deck_folder))
    try:
        if sys.platform == "win32":
            os.startfile(path)
        else:
            subprocess.Popen(
                ["open" if sys.platform == "darwin" else "xdg-open", path],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
    except OSError as error:
        raise UserError(f"No image viewer could be started. The image is {path}.") from error


def _local_image(target: str, deck_folder: Path) -> Path:
    shown = printable(target)
    if _REMOTE.match(unquote(target)):
        raise UserError(f"{shown} is not a local file. Save the image beside the deck.")
    try:
        paths = [(deck_folder / name).resolve() for name in (target, unquote(target))]
        path = next((path for path in paths if path.is_file()), None)
        if path is None:
            raise UserError(f"There is no image {shown} in {deck_folder}.")
        with path.open("rb") as file:
            start = file.read(2048)
    except (OSError, ValueError, RuntimeError) as error:
        raise UserError(f"The image {shown} cannot be read.") from error
    is_image = any(re.match(signature, start, re.DOTALL) for signature in _SIGNATURES.values())
    if path.suffix.lower() not in _SIGNATURES or not is_image:
        raise UserError(f"{shown} is not an image, so it was not opened.")
    return path
