"""Pictures at full sharpness, in terminals with the kitty or Sixel protocol.

A picture is always laid out in half-blocks. Their first column is marked, and the sharp picture is
drawn over them wherever they end up.
"""

import logging
import re
from base64 import b64encode
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from importlib.util import find_spec
from io import BytesIO
from itertools import count
from typing import TYPE_CHECKING, Any

from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from rich.text import Text

if TYPE_CHECKING:
    from PIL.Image import Image

SAVE_CURSOR, RESTORE_CURSOR = "\x1b7", "\x1b8"
REMOVE_KITTY_PICTURES = "\x1b_Ga=d,d=A,q=2\x1b\\"
_KITTY_CHUNK = 4096  # characters, by the protocol
_COLOUR_DEFINITION = re.compile(r"(#\d+);2;\d+;\d+;\d+")
_PICTURES_KEPT = 32


class Graphics:
    """Asking the terminal takes time and swallows keys, so it waits for the first picture."""

    def __init__(self) -> None:
        self.has_asked = self.is_sixel = self._is_wanted = False
        self._renderable: Any = None
        self._marked: dict[int, tuple[Image, int, int]] = {}  # with its columns and rows
        self._numbers = count()
        self._encoded = lru_cache(_PICTURES_KEPT)(self._encode)

    @cached_property
    def is_installed(self) -> bool:
        return find_spec("textual_image") is not None

    @property
    def should_ask(self) -> bool:
        return self._is_wanted and not self.has_asked and self.is_installed

    def ask(self) -> None:
        self.has_asked = True
        logging.getLogger("textual_image").setLevel(logging.CRITICAL)
        from PIL import Image
        from textual_image import renderable  # asks as it is imported

        if renderable.Image in (renderable.SixelImage, renderable.TGPImage):
            self._renderable = renderable.Image
            self.is_sixel = renderable.Image is renderable.SixelImage
            self.columns(Image.new("RGB", (1, 1)), 1)  # asks for the size of a cell

    def want_sharpness(self) -> bool:
        """For a picture that is being drawn. Says whether it can have it yet."""
        self._is_wanted = True
        return self.is_sharp

    @property
    def is_sharp(self) -> bool:
        return self._renderable is not None

    def columns(self, picture: "Image", rows: int) -> int:
        """How wide it is at that height, by the terminal's own cells."""
        return Console(width=10**4).measure(self._renderable(picture, "auto", rows)).maximum

    def mark(self, picture: "Image", half_blocks: list[Text]) -> None:
        number = next(self._numbers)
        self._marked[number] = picture, len(half_blocks[0]), len(half_blocks)
        self._marked.pop(number - _PICTURES_KEPT, None)
        for row, line in enumerate(half_blocks):
            line.stylize(Style(meta={"picture": (number, row)}), 0, 1)

    def codes(self, lines: Iterable[Iterable[Segment]]) -> Iterator[tuple[int, int, str]]:
        """The column, the line and the code of each picture, as far as these lines show it."""
        shown: dict[tuple[int, int, int], list[int]] = {}  # its rows, by picture and place
        for y, line in enumerate(lines):
            x = 0
            for segment in line:
                if segment.style and (mark := segment.style.meta.get("picture")):
                    shown.setdefault((mark[0], x, y - mark[1]), []).append(mark[1])
                x += segment.cell_length
        for (number, x, top), rows in shown.items():
            if number in self._marked:
                yield x, top + rows[0], self._encoded(number, rows[0], rows[-1] + 1)

    def _encode(self, number: int, start: int, end: int) -> str:
        picture, columns, rows = self._marked[number]
        top, bottom = (row * picture.height // rows for row in (start, end))
        part = picture.crop((0, top, picture.width, max(bottom, top + 1)))
        return (self._sixel_code if self.is_sixel else _kitty_code)(part, columns, end - start)

    def _sixel_code(self, picture: "Image", columns: int, rows: int) -> str:
        drawn = Console(width=columns, height=rows).render(self._renderable(picture, columns, rows))
        code = next(each.text for each in drawn if each.text.startswith("\x1bP"))
        # xterm pads an opaque picture with colour, and does not select a colour that is defined.
        return _COLOUR_DEFINITION.sub(r"\g<0>\1", code.replace("\x1bP0;0;", "\x1bP0;1;", 1))


def _kitty_code(picture: "Image", columns: int, rows: int) -> str:
    """textual-image's own needs placeholder characters, which only the newest terminals have."""
    picture.save(png := BytesIO(), "PNG", compress_level=1)
    data = b64encode(png.getvalue()).decode()
    chunks = [data[at : at + _KITTY_CHUNK] for at in range(0, len(data), _KITTY_CHUNK)]
    placing = f"a=T,f=100,c={columns},r={rows},C=1,"
    return "".join(
        f"\x1b_G{placing * (at == 1)}q=2,m={at < len(chunks):d};{chunk}\x1b\\"
        for at, chunk in enumerate(chunks, 1)
    )


GRAPHICS = Graphics()
