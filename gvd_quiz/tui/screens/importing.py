"""Importing a file. Its first cards and every guess show before anything is written."""

from functools import partial
from pathlib import Path
from typing import ClassVar

from rich.console import Group
from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Grid, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Input, Label, Static

from gvd_quiz.errors import UserError
from gvd_quiz.exchange.imported import Request, TableOptions
from gvd_quiz.exchange.importing import ImportResult, import_source
from gvd_quiz.exchange.report import summary
from gvd_quiz.library.sources import absolute
from gvd_quiz.textfile import without_controls
from gvd_quiz.tui.screens.base import BaseScreen
from gvd_quiz.views.preview import import_view

_OPTIONS = ("encoding", "sheet", "separator", "header", "question", "answer", "markup")
_YES_OR_NO = {"": None, "yes": True, "no": False}
_ADVICE = (
    "Type the path of an Anki package, a spreadsheet, a table, or notes from Obsidian, Logseq or "
    "hashcards. Enter shows what would be imported."
)


class ImportScreen(BaseScreen):
    TITLE = "Import"
    AUTO_FOCUS = "#file"
    HELP = (
        "Nothing is written until you have seen the preview and pressed Enter again. The fields "
        "overrule a guess, as the options of `gvd-quiz import` do. **Header** is yes or no, and "
        "**markup** is plain, markdown or html."
    )
    DEFAULT_CSS = """
    ImportScreen {
        align-horizontal: center;
        Grid { grid-size: 7 2; grid-gutter: 0 1; height: 2; padding: 0 1; }
        Label { color: $text-muted; }
        Grid > Input { background: $surface; }
        Grid > Input:focus { background: $primary 25%; }
        #file { border: round $primary; background: $background; }
        .panel { padding: 0 1; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,ctrl+s", "go_on", "Preview, then import", priority=True)
    ]

    _is_previewed = False

    def body(self) -> ComposeResult:
        with Vertical(id="desk"):
            yield Input(placeholder="File or folder", id="file")
            with Grid():
                yield from (Label(name.title()) for name in _OPTIONS)
                yield from (Input("", "auto", id=name, compact=True) for name in _OPTIONS)
            with VerticalScroll(classes="panel"):
                yield Static(_ADVICE, id="preview")

    @on(Input.Changed)
    def _changed(self) -> None:
        self._is_previewed = False
        self.show_status(Content())

    def action_go_on(self) -> None:
        typed = {str(box.id): box.value.strip() for box in self.query(Input)}
        header, markup = typed["header"].lower(), typed["markup"].lower()
        if header not in _YES_OR_NO or markup not in ("", "plain", "markdown", "html"):
            raise UserError("Header is yes or no, and markup is plain, markdown or html.")
        if not typed["file"]:
            raise UserError("Type the path of a file or folder first.")
        table = TableOptions(
            separator=typed["separator"] or None,
            header=_YES_OR_NO[header],
            columns={role: typed[role] for role in ("question", "answer") if typed[role]},
            markup=markup or None,
            sheet=typed["sheet"] or None,
        )
        request = Request(table=table, encoding=typed["encoding"] or None)
        source = absolute(Path(typed["file"].strip("'\"")))
        work = partial(
            import_source, source=source, request=request, dry_run=not self._is_previewed
        )
        self.show_status(Content.styled("Working…", "bold"))
        self.work_on(work, self._imported if self._is_previewed else self._show, in_thread=True)

    def _show(self, result: ImportResult) -> None:
        self._is_previewed = bool(result.cards)
        lines = Text(without_controls("\n".join(summary(result))), "bold")
        self.query_one("#preview", Static).update(
            Group(lines, import_view(result, self.appearance()))
        )
        self.show_status(Content.styled("Enter imports" if result.cards else "", "$text-success"))

    def _imported(self, result: ImportResult) -> None:
        self.notify("\n".join(summary(result)), timeout=10)
        self.dismiss()
