"""The loop that a review and a quiz share: show a card, read a line, act on it."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from typing import Generic, TypeVar

from rich.console import RenderableType
from rich.text import Text

from gvd_quiz.cardtext.scanner import Image, Sound
from gvd_quiz.cli.line_mode.pictures import print_with_pictures
from gvd_quiz.cli.output import console, warn
from gvd_quiz.cli.sessions import daily_backup
from gvd_quiz.errors import UserError
from gvd_quiz.render.appearance import Appearance
from gvd_quiz.scheduling.schedule import Grade
from gvd_quiz.study.session import Session
from gvd_quiz.study.turn import Media, Phase, Turn
from gvd_quiz.textfile import without_controls
from gvd_quiz.verdict import Outcome
from gvd_quiz.views.common import NOTE, appearance_for, heading_view
from gvd_quiz.views.turn import (
    answer_views,
    hint_view,
    options_view,
    prompt_view,
    question_views,
    response_view,
)

SessionType = TypeVar("SessionType", bound=Session)


class Quit(Exception):
    """The learner has ended the session."""


class LineSession(ABC, Generic[SessionType]):
    grade_words: dict[str, Grade]  # what may be typed to grade a revealed card

    def __init__(self, session: SessionType) -> None:
        self.session = session
        self.console = console()
        self.commands: dict[str, Callable[[], object]] = {
            ":skip": self._skip,
            ":hint": self._hint,
            ":undo": self._undo,
            ":quit": self._quit,
            ":image": self._open_image,
            ":play": self._play,
        }
        self._on_screen: tuple[Turn, int] | None = None  # the turn and prompt last shown

    def run(self) -> bool:
        """False if the learner left before the end."""
        with daily_backup(self.session.collection), suppress(Quit):
            try:
                while self._step():
                    pass
                return True
            except KeyboardInterrupt:
                self.console.print()
        return False

    def show(self, *renderables: RenderableType) -> None:
        """Each on its own, after an empty line."""
        for renderable in renderables:
            self.console.print()
            print_with_pictures(self.console, renderable)

    def appearance(self, turn: Turn) -> Appearance:
        collection = self.session.collection
        return appearance_for(collection.settings, collection.library.deck(turn.card.deck))

    def read(self, prompt: str) -> str:
        if sys.stdin.isatty() and sys.platform != "win32":
            with suppress(ImportError):
                import readline  # noqa: F401 - gives `input` its arrow keys
        try:
            line = without_controls(input(f"{without_controls(prompt)} > "))
        except EOFError:
            self.console.print()
            raise Quit from None
        if not sys.stdin.isatty():
            self.console.print(line)  # so that a transcript reads as the session did
        return line.strip()

    def ask_a_person(self, question: str) -> str:
        """The reply in lower case. A pipe is not asked, since a script expects no such prompt."""
        if sys.stdin.isatty():
            self.console.print()
            with suppress(Quit, KeyboardInterrupt):
                return self.read(question).lower()
        return ""

    @abstractmethod
    def heading(self, turn: Turn) -> str: ...

    @abstractmethod
    def grade_prompt(self, turn: Turn) -> str: ...

    def after_marking(self, turn: Turn) -> None:
        """Called when a card that marked itself has shown its feedback."""
        return

    def has_run_out(self) -> bool:
        """Whether a time limit passed while the learner was typing."""
        return False

    def _step(self) -> bool:
        for notice in self.session.take_notices():
            warn(notice)
        turn = self.session.turn
        if turn is None:
            return False
        self._present(turn)
        line = self.read(self._prompt_line(turn))
        if self.has_run_out():
            return False
        if command := self.commands.get(line.lower()):
            command()
        elif line.startswith(":") and line[1:].isalpha() and not self._is_key(turn, line):
            self.console.print(f"The commands are {', '.join(self.commands)}.")
        elif turn.prompt:
            self._answer(turn, line)
        elif turn.phase is Phase.ASKING:
            self.session.reveal()
            self.show(*answer_views(turn.exercise, (), self.appearance(turn)))
            self.console.print()
        elif line.lower() in self.grade_words:
            self.session.grade(self.grade_words[line.lower()])
        elif line:
            self.console.print(f"That is no grade. The commands are {', '.join(self.commands)}.")
        return True

    def _present(self, turn: Turn) -> None:
        index, appearance = len(turn.responses), self.appearance(turn)
        if self._on_screen == (turn, index):
            return
        if self._on_screen is None or self._on_screen[0] is not turn:
            self.show(heading_view(self.heading(turn), appearance))
            self.show(*question_views(turn.exercise, appearance))
        if turn.prompt and turn.prompt.text:
            self.show(prompt_view(turn.exercise, index, appearance))
        if turn.prompt and turn.prompt.options:
            self.show(options_view(turn.prompt, appearance))
        self.console.print()
        self._on_screen = turn, index

    def _prompt_line(self, turn: Turn) -> str:
        if turn.prompt:
            return turn.prompt.instruction
        return "Enter reveals" if turn.phase is Phase.ASKING else self.grade_prompt(turn)

    def _is_key(self, turn: Turn, line: str) -> bool:
        """A card about Vim may well ask for `:wq`."""
        return bool(turn.prompt and line.casefold() in turn.prompt.key.casefold())

    def _answer(self, turn: Turn, line: str) -> None:
        verdict = self.session.submit(line)
        if verdict.outcome is not Outcome.UNREADABLE:
            self._feedback(turn)
        elif verdict.message:
            self.console.print(Text(verdict.message, NOTE))

    def _skip(self) -> None:
        if turn := self.session.turn:
            self.session.give_up()
            self._feedback(turn)

    def _feedback(self, turn: Turn) -> None:
        if self.session.turn is turn and not self.session.exam:
            appearance, index = self.appearance(turn), len(turn.responses) - 1
            if turn.responses:
                self.show(response_view(turn.exercise, index, turn.responses[index], appearance))
            if turn.phase is Phase.ANSWERED:
                if not turn.revealed:
                    self.show(*answer_views(turn.exercise, turn.typed, appearance))
                self.after_marking(turn)
        self.session.advance()

    def _hint(self) -> None:
        turn = self.session.turn
        if turn and self.session.hint():
            self.console.print(hint_view(turn.exercise, self.appearance(turn)))
        else:
            self.console.print(
                "An exam has no hints." if self.session.exam else "There is no hint."
            )

    def _open_image(self) -> None:
        from gvd_quiz.render.media import open_image

        self._with_media(Image, lambda image, folder: open_image(image.target, folder))

    def _play(self) -> None:
        from gvd_quiz.render.media import play_sound

        self._with_media(Sound, lambda sound, folder: play_sound(sound.target, folder))

    def _with_media(self, kind: type[Media], use: Callable[[Media, str], None]) -> None:
        turn = self.session.turn
        if not (turn and (found := turn.media(kind))):
            self.console.print(f"This card has no {kind.__name__.lower()}.")
            return
        try:
            use(found[-1], self.appearance(turn).folder)
        except UserError as error:
            warn(str(error))

    def _undo(self) -> None:
        undone = self.session.undo()
        self.console.print(f"Undid {undone}." if undone else "There is nothing to undo.")

    def _quit(self) -> None:
        raise Quit
