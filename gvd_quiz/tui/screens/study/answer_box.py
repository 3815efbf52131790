"""Where an answer is typed."""

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Input

from gvd_quiz.textfile import without_controls

_EDITING = {binding.key: binding.action for binding in Binding.make_bindings(Input.BINDINGS)}
_LEFT_TO_THE_SCREEN = ("enter", "ctrl+c", "ctrl+e")


class AnswerBox(Input, can_focus=False):
    """Edits at once rather than through its queue, so Enter never overtakes what was typed."""

    def __init__(self) -> None:
        super().__init__(select_on_focus=False)
        self.cursor_blink = False
        self.has_focus = True  # for its cursor; the screen hands it the keys

    def write(self, text: str) -> None:
        self.replace(without_controls(text).replace("\n", " ").replace("\t", " "), *self.selection)

    async def edit(self, event: events.Key) -> bool:
        """False for a key that is not the box's."""
        if event.is_printable and event.character:
            self.write(event.character)
        elif event.key in _EDITING and event.key not in _LEFT_TO_THE_SCREEN:
            await self.run_action(_EDITING[event.key])
        else:
            return False
        return True

    def show_reading(self, reading: str) -> None:
        self.border_subtitle = Content(f"reads as {reading}" if reading else "")
