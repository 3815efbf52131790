"""What every full screen and every dialog has."""

from typing import TYPE_CHECKING, ClassVar, TypeVar, cast

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.message import Message
from textual.screen import ModalScreen, Screen

from gvd_quiz.errors import UserError
from gvd_quiz.render.appearance import Appearance
from gvd_quiz.study.collection import Collection
from gvd_quiz.tui.widgets.bars import KeyBar, TitleBar

if TYPE_CHECKING:
    from gvd_quiz.tui.app import GvdApp

Result = TypeVar("Result")


def key(keys: str, action: str, name: str, help: str = "", show: bool = True) -> Binding:
    """A binding that is run before the next key is looked at, so a burst keeps its order."""
    return Binding(keys, action, name, show=show, priority=True, tooltip=help)


class _Common(Screen[Result]):
    @property
    def gvd(self) -> "GvdApp":
        return cast("GvdApp", self.app)

    @property
    def collection(self) -> Collection:
        return self.gvd.collection

    def appearance(self, deck_id: str | None = None) -> Appearance:
        return self.gvd.appearance(deck_id)

    async def _dispatch_message(self, message: Message) -> None:
        # Textual has no public hook between a handler's exception and the end of the app.
        try:
            await super()._dispatch_message(message)
        except UserError as error:
            self.gvd.show_error(error)


class BaseScreen(_Common[None]):
    """A subclass gives `TITLE`, `HELP` (Markdown), `BINDINGS` and `body`."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "back", "Back"),
        Binding("question_mark", "help", "Help"),
        Binding("f1", "help", "Help", priority=True),
    ]
    _was_left = False

    def compose(self) -> ComposeResult:
        # Textual would lay the screen out and paint it once before it looks at the breakpoints.
        heights = self.app.VERTICAL_BREAKPOINTS or []
        self.add_class(*self._get_breakpoint_classes(self.app.size.height, heights), update=False)
        self._title_bar = TitleBar()
        yield self._title_bar
        yield from self.body()
        yield KeyBar()

    def body(self) -> ComposeResult:
        yield from ()

    def refresh_data(self) -> None:
        """Called on return from another screen, and when data, the day or the theme has changed."""

    def show_status(self, status: Content) -> None:
        self._title_bar.show_status(status)

    async def take_input(self, event: events.Key | events.Paste) -> bool:
        """Sees input before any binding or widget does. True keeps it from them."""
        return False

    def may_quit(self) -> bool:
        """False keeps the app open, for a screen that must first ask about unsaved work."""
        return True

    def explained_bindings(self) -> list[Binding]:
        """For the help: the screen's own, those of this app's widgets on it, and the app's."""
        kinds = (kind for node in (self, *self.query(), self.app) for kind in type(node).__mro__)
        ours = (kind for kind in kinds if kind.__module__.startswith("gvd_quiz"))
        declared = (each for kind in ours for each in vars(kind).get("BINDINGS", ()))
        return list(Binding.make_bindings(declared))

    def _compositor_refresh(self) -> None:
        if not self.app._batch_count:  # Textual would draw the picture, and then throw it away
            super()._compositor_refresh()

    def on_screen_suspend(self) -> None:
        self._was_left = True

    def on_screen_resume(self) -> None:
        if self._was_left:
            self.refresh_data()

    def action_back(self) -> None:
        self.dismiss()

    def action_help(self) -> None:
        from gvd_quiz.tui.screens.help import HelpDialog

        self.app.push_screen(HelpDialog(self))


class Dialog(_Common[Result | None], ModalScreen[Result | None]):
    """Escape dismisses it with None. Its content goes in a container of the class `dialog`."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss", "Close")]
