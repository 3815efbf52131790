"""A screen's help: its own text, then its keys."""

from inspect import cleandoc
from typing import ClassVar

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widgets import Static

from gvd_quiz.render.text import CardText
from gvd_quiz.tui.screens.base import BaseScreen, Dialog
from gvd_quiz.tui.widgets.bars import key_name


class HelpDialog(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("question_mark,f1,q", "dismiss")]

    def __init__(self, about: BaseScreen) -> None:
        super().__init__()
        self._about = about

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog") as box:
            box.border_title, box.border_subtitle = "Help", "esc closes"
            if text := cleandoc(self._about.HELP or ""):
                yield Static(CardText(text, self.appearance()), classes="paragraph")
            yield Static(self._keys())

    def _keys(self) -> Table:
        keys: dict[str, dict[str, None]] = {}
        for binding in self._about.explained_bindings():
            if meaning := binding.tooltip or binding.description:
                keys.setdefault(meaning, {})[binding.key_display or key_name(binding.key)] = None
        grid = Table.grid(padding=(0, 3))
        for meaning, names in keys.items():
            grid.add_row(Text("  ".join(names).replace("^", "ctrl+"), "bold blue"), Text(meaning))
        return grid
