"""The app: its themes, its first screen, and the ways to the others."""

import gc
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, cast

from textual import events
from textual.actions import ActionParseResult
from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.dom import DOMNode
from textual.screen import Screen
from textual.theme import Theme
from textual.widget import AwaitMount

from gvd_quiz.errors import UserError
from gvd_quiz.render.appearance import Appearance
from gvd_quiz.search import Scope
from gvd_quiz.settings import THEMES
from gvd_quiz.study.collection import Collection
from gvd_quiz.study.phrasing import counted
from gvd_quiz.study.review import Review
from gvd_quiz.study.session import Session
from gvd_quiz.textfile import without_controls
from gvd_quiz.tui.background_tasks import POLL_SECONDS, BackgroundTasks
from gvd_quiz.tui.commands import commands
from gvd_quiz.tui.screens.base import BaseScreen
from gvd_quiz.tui.themes import GVD_DARK, GVD_LIGHT, named_colours
from gvd_quiz.views.common import appearance_for

if TYPE_CHECKING:
    from gvd_quiz.study.quiz import Quiz

_FIRST_SCREEN_DEPTH = 2  # Textual keeps an empty screen beneath ours


def run(collection: Collection, session: Session | None = None) -> int:
    """Returns the exit status. Textual restores the terminal and prints any crash."""
    app = GvdApp(collection, session)
    app.run()
    return app.return_code or 0


def _collect_little_and_often() -> None:
    """And never among what starting has loaded, so that no collection stalls a card."""
    gc.freeze()
    gc.set_threshold(700)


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
        self.VERTICAL_BREAKPOINTS = [(0, "-short"), (30, "-tall")]
        self._first_session = session
        self._background = BackgroundTasks(self)
        self.ansi_theme_dark, self.ansi_theme_light = named_colours(True), named_colours(False)
        self.register_theme(GVD_DARK)
        self.register_theme(GVD_LIGHT)
        for name in self.available_themes.keys() - THEMES:
            self.unregister_theme(name)
        self.theme = self._styled_theme = collection.settings.theme
        self.stylesheet.set_variables(self.get_css_variables())

    def refresh_css(self, animate: bool = True) -> None:
        """Only another theme needs it, but Textual also asks twice before the first paint."""
        if self.theme != self._styled_theme:
            self._styled_theme = self.theme
            super().refresh_css(animate)

    def appearance(self, deck_id: str | None = None) -> Appearance:
        deck = self.collection.library.deck(deck_id) if deck_id else None
        return appearance_for(self.collection.settings, deck, self.current_theme.dark)

    def study(self, session: Session) -> AwaitMount:
        if isinstance(session, Review):
            from gvd_quiz.tui.screens.study.review import ReviewScreen

            return self.push_screen(ReviewScreen(session))
        from gvd_quiz.tui.screens.study.quiz import QuizScreen

        return self.push_screen(QuizScreen(cast("Quiz", session)))

    def leave_study(self) -> None:
        """A review that the app was started with leads home, and such a quiz to the shell."""
        if len(self.screen_stack) > _FIRST_SCREEN_DEPTH:
            self.pop_screen()
        elif isinstance(self._first_session, Review):
            self.switch_screen(_home())
        else:
            self.exit()

    def edit(self, path: Path, line: int = 1) -> None:
        from gvd_quiz.tui.screens.editor import EditorScreen

        self.push_screen(EditorScreen(path, line), lambda _: self.catch_up())

    def edit_card(self, key: str) -> None:
        entry = self.collection.card(key)
        if entry and (deck := self.collection.library.deck(entry.card.deck)):
            self.edit(Path(deck.path), entry.card.line)

    async def on_mount(self) -> None:
        session = self._first_session
        await (self.study(session) if session else self.push_screen(_home()))
        self.theme_changed_signal.subscribe(self, self._keep_theme)
        self.set_interval(POLL_SECONDS, self._background.poll)
        self.call_after_refresh(_collect_little_and_often)
        self.call_after_refresh(self._background.back_up)
        if isinstance(session, Review):
            self.call_after_refresh(self._name_errors, session.scope)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            self._background.put_off()
            if self.screen.is_modal and isinstance(event, events.Key) and event.key == "ctrl+c":
                await self.action_quit()  # dialogs and the palette hide the app's own binding
                return
            try:
                if isinstance(self.screen, BaseScreen) and await self.screen.take_input(event):
                    return
            except UserError as error:
                self.show_error(error)
                return
        await super().on_event(event)

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        return commands(self, screen)

    def action_review(self) -> None:
        self.study(Review(self.collection, Scope()))

    def action_quiz(self, deck_id: str | None = None) -> None:
        from gvd_quiz.tui.screens.quiz_setup import QuizSetup

        def start(quiz: "Quiz | None") -> None:
            if quiz:
                self.study(quiz)

        self.push_screen(QuizSetup(deck_id), start)

    def action_browse(self, deck_id: str | None = None) -> None:
        from gvd_quiz.tui.screens.browser import BrowserScreen

        self.push_screen(BrowserScreen(deck_id))

    def action_statistics(self) -> None:
        from gvd_quiz.tui.screens.stats import StatsScreen

        self.push_screen(StatsScreen())

    def action_add(self, deck_id: str | None = None) -> None:
        from gvd_quiz.tui.screens.add_card import AddCardScreen

        self.push_screen(AddCardScreen(deck_id))

    def action_settings(self) -> None:
        from gvd_quiz.tui.screens.settings import SettingsScreen

        self.push_screen(SettingsScreen())

    def catch_up(self) -> None:
        """Shows what has changed outside: deck files, settings, progress or the day."""
        self._background.catch_up()

    def refresh_screen(self) -> None:
        if isinstance(self.screen, BaseScreen) and self.screen.is_mounted:
            self.screen.refresh_data()

    def show_error(self, error: UserError) -> None:
        self.notify(str(error), severity="error", timeout=12)

    def notify(self, message: str, **options: Any) -> None:
        """Messages quote the user's text, so none is markup."""
        options["markup"] = False
        super().notify(without_controls(message), **options)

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

    def _name_errors(self, scope: Scope) -> None:
        """The home screen would, and the app now hides what the command printed."""
        library = self.collection.library
        decks = filter(None, map(library.deck, scope.decks or ()))
        paths = None if scope.decks is None else [Path(deck.path) for deck in decks]
        errors = [each for each in library.problems(paths) if each.severity == "error"]
        if errors:
            first, count = errors[0], counted(len(errors), "error")
            self.notify(
                f"{Path(first.path).name}:{first.line}: {first.message}\n"
                f"Your decks have {count}. Press p at home to see where.",
                severity="warning",
                timeout=10,
            )

    def _keep_theme(self, theme: Theme) -> None:
        try:
            if theme.name != self.collection.settings.theme:
                self.collection.change_setting("theme", theme.name)
            self.refresh_screen()
        except UserError as error:
            self.show_error(error)


def _home() -> BaseScreen:
    from gvd_quiz.tui.screens.home.screen import HomeScreen

    return HomeScreen()
