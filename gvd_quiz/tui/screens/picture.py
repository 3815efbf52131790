"""A card's picture at the size of the screen."""

import sys
from pathlib import Path
from typing import ClassVar

from rich.console import Console
from rich.text import Text
from textual.app import ComposeResult, SuspendNotSupported
from textual.binding import Binding, BindingType
from textual.widgets import Static

from gvd_quiz.cardtext.scanner import Image
from gvd_quiz.errors import UserError
from gvd_quiz.render.media import local_file, open_image
from gvd_quiz.render.pictures import picture_lines, sharp_picture
from gvd_quiz.tui.screens.base import BaseScreen


class PictureScreen(BaseScreen):
    TITLE = "Picture"
    HELP = "Full sharpness needs the extra `pictures`, and a terminal with kitty graphics or Sixel."
    DEFAULT_CSS = "PictureScreen Static { height: 1fr; content-align: center middle; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("z,f6,q", "back", show=False),
        Binding("right,space", "turn", "Next"),
        Binding("s", "sharp", "Sharp"),
        Binding("o", "viewer", "Open in the viewer"),
    ]

    def __init__(self, images: list[Image], folder: Path) -> None:
        super().__init__()
        self._images, self._folder = images, folder

    def body(self) -> ComposeResult:
        yield Static()

    def on_resize(self) -> None:
        image = self._images[0]
        try:
            lines = picture_lines(self._path(), image.covers, self.size.width, self.size.height - 2)
        except UserError as error:
            lines = [Text(str(error))]
        self.sub_title = image.label
        self.query_one(Static).update(
            Text("\n").join(lines) or "This picture cannot be drawn here."
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "turn" or len(self._images) > 1

    def action_turn(self) -> None:
        self._images.append(self._images.pop(0))
        self.on_resize()

    def action_viewer(self) -> None:
        open_image(self._images[0].target, self._folder)

    def action_sharp(self) -> None:
        """The app steps aside, since the terminal must be asked what it can draw."""
        path, view = self._path(), None
        try:
            with self.app.suspend():
                if view := sharp_picture(path, self._images[0].covers):
                    Console(file=sys.__stdout__).print(view, "Press Enter to go back.")
                    input()
        except SuspendNotSupported:
            pass
        if view is None:
            raise UserError(self.HELP)

    def _path(self) -> Path:
        return local_file(self._images[0].target, self._folder, "image")
