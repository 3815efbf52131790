"""The app: its themes, its first screen, and keeping up with the world outside."""

from collections.abc import Mapping
from time import monotonic
from typing import TYPE_CHECKING, Any, ClassVar

from textual import events
from textual.actions import ActionParseResult
from textual.app import App
from textual.binding import Binding, BindingType
from textual.dom import DOMNode
from textual.theme import Theme

from gvd_quiz.errors import UserError
from gvd_quiz.render.look import Look
from gvd_quiz.settings import THEMES
from gvd_quiz.study.collection import Collection
from gvd_quiz.study.session import Session
from gvd_quiz.study.views import look_for
from gvd_quiz.textfile import without_controls
from gvd_quiz.tui.screens.base import BaseScreen
from gvd_quiz.tui.themes import GVD_DARK, GVD_LIGHT, named_colours

POLL_SECONDS = 1.0
_POLL_SHARE = 0.01  # of the time; a library of thousands of files is looked at less often


def run(collection: Collection, session: Session | None = None) -> int:
    """Returns the exit status. Textual restores the terminal and prints any crash."""
    app = GvdApp(collection, session)
    app.run()
    return app.return_code or 0


class GvdApp(App[None]):
    TITLE = "gvd-quiz"
    CSS_PATH = "app.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+p", "command_palette", "Commands and themes", show=False, priority=True),
        Binding("ctrl+q", "quit", "Quit", show=False, priority=True),
        Binding("ctrl+c", "quit", "Quit", show=False),
    ]

    def __init__(self, collection: Collection, session: Session | None = None) -> None:
        super().__init__()
        self.collection = collection
        self._first_session = session
        self._next_poll = 0.0
        self._poll_fault = ""
        self.ansi_theme_dark, self.ansi_theme_light = named_colours(True), named_colours(False)
        self.register_theme(GVD_DARK)
        self.register_theme(GVD_LIGHT)
        for name in self.available_themes.keys() - THEMES:
            self.unregister_theme(name)
        self.theme = collection.settings.theme

    def look(self, deck_id: str | None = None) -> Look:
        deck = self.collection.library.deck(deck_id) if deck_id else None
        return look_for(self.collection.settings, deck, self.current_theme.dark)

    def study(self, session: Session) -> None:
        self.notify("The study screen is being built.")

    def on_mount(self) -> None:
        self.push_screen(BaseScreen())
        self.theme_changed_signal.subscribe(self, self._keep_theme)
        self.set_interval(POLL_SECONDS, self._poll)

    def catch_up(self) -> None:
        """Shows what has changed outside: deck files, settings, progress or the day."""
        try:
            has_changed = self.collection.catch_up()
            self.theme = self.collection.settings.theme
            if has_changed:
                self._refresh_screen()
        except UserError as error:
            if str(error) != self._poll_fault:
                self.show_error(error)
            self._poll_fault = str(error)
        else:
            self._poll_fault = ""

    def show_error(self, error: UserError) -> None:
        self.notify(str(error), severity="error", timeout=12)

    def notify(self, message: str, **options: Any) -> None:
        """Messages quote the user's text, so none is markup."""
        super().notify(without_controls(message), **options | {"markup": False})

    async def run_action(
        self,
        action: "str | ActionParseResult",
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        try:
            return await super().run_action(action, default_namespace, namespaces)
        except UserError as error:
            self.show_error(error)
            return True

    async def action_quit(self) -> None:
        if all(each.may_quit() for each in self.screen_stack if isinstance(each, BaseScreen)):
            self.exit()

    def _poll(self) -> None:
        if (started := monotonic()) >= self._next_poll:
            self.catch_up()
            self._next_poll = started + min((monotonic() - started) / _POLL_SHARE, 5)

    def _keep_theme(self, theme: Theme) -> None:
        try:
            if theme.name != self.collection.settings.theme:
                self.collection.change_setting("theme", theme.name)
            self._refresh_screen()
        except UserError as error:
            self.show_error(error)

    def _refresh_screen(self) -> None:
        if isinstance(self.screen, BaseScreen) and self.screen.is_mounted:
            self.screen.refresh_data()
