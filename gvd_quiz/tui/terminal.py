"""What is drawn beside Textual: the first card, before it starts, and sharp pictures."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from rich.control import Control
from textual.app import App, SuspendNotSupported
from textual.errors import NoWidget

from gvd_quiz.render.graphics import GRAPHICS, REMOVE_KITTY_PICTURES, RESTORE_CURSOR, SAVE_CURSOR

_SWITCHES_SCREEN = ("\x1b[?1049h", "\x1b[?1049l")


class SharedTerminal:
    """Gives the app a driver that can leave the screen as it is."""

    def __init__(self, app: App[None], is_painted: bool) -> None:
        """`is_painted`: the first card is on the alternate screen, and entering would clear it."""
        self._app, self._switches_to_skip = app, int(is_painted)
        self._write: Callable[[str], None] = lambda _: None
        self._drawn = ""
        shared, usual = self, app.driver_class

        class SharingDriver(usual):  # type: ignore[valid-type, misc]
            def write(self, data: str) -> None:
                shared._write = super().write
                if data.startswith(_SWITCHES_SCREEN) and shared._switches_to_skip:
                    shared._switches_to_skip -= 1
                    data = data[len(_SWITCHES_SCREEN[0]) :]
                shared._write(data)

        app.driver_class = SharingDriver

    def ask_about_graphics(self) -> None:
        """The app steps aside, since it would take the reply for keys."""
        self._switches_to_skip = 2
        with suppress(SuspendNotSupported), self._app.suspend():
            GRAPHICS.ask()
        self._switches_to_skip = 0

    def draw_pictures(self) -> None:
        """Over what Textual has just painted. That wipes out Sixel, but leaves kitty's pictures."""
        if not (GRAPHICS.is_sharp and self._app.is_running and self._app.screen_stack):
            return
        drawn = "".join(self._pictures())
        if GRAPHICS.is_sixel:
            self._write(drawn)
        elif drawn != self._drawn:
            self._write(REMOVE_KITTY_PICTURES + drawn)
        self._drawn = drawn

    def _pictures(self) -> Iterator[str]:
        screen = self._app.screen
        for widget in screen.query("Page, Static"):
            with suppress(NoWidget):
                seen = screen.find_widget(widget).visible_region
                lines = widget.render_lines(seen.translate(-widget.region.offset)) if seen else []
                for x, y, code in GRAPHICS.codes(lines):
                    move = Control.move_to(seen.x + x, seen.y + y)
                    yield f"{SAVE_CURSOR}{move}{code}{RESTORE_CURSOR}"
