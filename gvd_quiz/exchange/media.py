"""The images and sounds that imported cards refer to."""

import re
from base64 import b64decode
from collections.abc import Callable
from hashlib import blake2s
from pathlib import PurePosixPath
from unicodedata import normalize
from urllib.parse import quote, unquote

from gvd_quiz.paths import DECK_SUFFIXES

Load = Callable[[], bytes]

_URL = re.compile(r"[a-z][a-z0-9+.-]+:|//", re.IGNORECASE)
_NOT_IN_FILE_NAME = re.compile(r'[\x00-\x1f\x7f-\x9f<>:"/\\|?*\ud800-\udfff]|^\.|[. ]$')
_NOT_IN_LINK = re.compile(r"[\s()<>\[\]{}%$`\\&#*=|]")
_WINDOWS_DEVICE = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)", re.IGNORECASE)
_EMBEDDED_IMAGE = re.compile(r"data:image/([a-z]{3,4})[\w+]*;base64,(.*)", re.DOTALL)
_LONGEST_STEM = 50  # characters of up to four bytes each


def is_url(reference: str) -> bool:
    return bool(_URL.match(reference))


def as_link(target: str) -> str:
    return _NOT_IN_LINK.sub(lambda sign: quote(sign[0]), target)


class Media:
    """Gathers the files that cards use. `find` looks a name up in the source."""

    def __init__(self, folder: str, find: Callable[[str], Load | None]) -> None:
        self.folder = folder
        self.files: dict[str, Load] = {}  # by name in the folder
        self.missing: list[str] = []
        self._find = find
        self._embedded: dict[str, Load] = {}
        self._links: dict[str, str] = {}
        self._taken: set[str] = set()

    def link(self, reference: str) -> str:
        """Where the deck finds the file."""
        if is_url(reference):
            return as_link(unquote(reference))
        if reference not in self._links:
            name = self._free_name(unquote(reference))
            found = self._embedded.get(reference) or self._find(reference)
            if load := found or self._find(unquote(reference)):
                self.files[name] = load
            else:
                self.missing.append(reference)
            self._links[reference] = as_link(f"{self.folder}/{name}")
        return self._links[reference]

    def embed(self, url: str) -> str:
        """A reference for the image in a `data:` URL, or "" if it holds none."""
        image = _EMBEDDED_IMAGE.fullmatch(url)
        try:
            if not image or not (data := b64decode(image[2])):
                return ""
        except ValueError:
            return ""
        name = f"pasted-{blake2s(data, digest_size=6).hexdigest()}.{image[1]}"
        self._embedded[name] = lambda: data
        return name

    def _free_name(self, reference: str) -> str:
        """A name that is valid, and differs from the others, on every file system."""
        name = normalize("NFC", PurePosixPath(reference).name)
        path = PurePosixPath(_NOT_IN_FILE_NAME.sub("_", name) or "_")
        stem, suffix = path.stem[:_LONGEST_STEM], path.suffix[:10]
        if _WINDOWS_DEVICE.match(stem):
            stem = f"_{stem}"
        if suffix.lower() in DECK_SUFFIXES:  # the library would take it for a deck
            suffix += "_"
        name = stem + suffix
        while name.casefold() in self._taken:
            stem += f"-{len(self._taken)}"
            name = stem + suffix
        self._taken.add(name.casefold())
        return name
