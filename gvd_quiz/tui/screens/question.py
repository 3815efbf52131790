"""A question with a button and a key for each answer."""

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Button, Static

from gvd_quiz.textfile import without_controls
from gvd_quiz.tui.screens.base import Dialog


class Question(Dialog[str]):
    """Dismissed with the chosen answer. Each answer's key is its first letter."""

    DEFAULT_CSS = """
    Question Horizontal { height: auto; align-horizontal: right; }
    Question Button { margin-left: 2; padding: 0 1; min-width: 0; }
    """

    def __init__(self, title: str, message: str, *answers: str) -> None:
        super().__init__()
        self._heading, self._message, self._answers = title, message, answers

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as box:
            box.border_title = self._heading
            yield Static(Content(without_controls(self._message)), classes="paragraph")
            with Horizontal():
                for answer in self._answers:
                    label = Content(answer).stylize("underline", 0, 1)
                    yield Button(label, name=answer, compact=True)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.dismiss(event.button.name)

    def on_key(self, event: events.Key) -> None:
        if event.key in ("left", "right"):
            (self.focus_previous if event.key == "left" else self.focus_next)()
        elif chosen := [each for each in self._answers if each[0].lower() == event.key.lower()]:
            event.stop()
            self.dismiss(chosen[0])
