"""A checkbox whose state shows without colour."""

from textual.widgets import Checkbox


class TickBox(Checkbox):
    BUTTON_LEFT = BUTTON_RIGHT = ""
    BUTTON_INNER = "[ ]"

    def watch_value(self) -> None:
        self.BUTTON_INNER = "[x]" if self.value else "[ ]"
        super().watch_value()
