"""The keys of the card screen. The app hands over each as it comes, so a burst keeps its order."""

from pathlib import Path
from typing import ClassVar

from textual import events
from textual.binding import ActiveBinding, BindingType

from gvd_quiz.cardtext.scanner import Image, Sound
from gvd_quiz.scheduling.schedule import Grade
from gvd_quiz.study.turn import Phase
from gvd_quiz.tui.screens.base import key
from gvd_quiz.tui.screens.study.card_screen import CardScreen, SessionType
from gvd_quiz.tui.screens.study.controls import Pressed
from gvd_quiz.tui.screens.study.held_keys import HeldKeys, Press
from gvd_quiz.tui.widgets.bars import key_name
from gvd_quiz.verdict import Outcome

_SCROLLING = {"up": (-1, False), "down": (1, False), "pageup": (-1, True), "pagedown": (1, True)}


class StudyScreen(CardScreen[SessionType]):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("space,enter", "go_on", "Go on", "Show the answer, check it, or go on", show=False),
        key("h,ctrl+t", "hint", "Hint", "Hint; a right answer then counts as Hard"),
        key("ctrl+g", "give_up", "Give up", "Give up and see the answer"),
        key("u,ctrl+z", "undo", "Undo", "Undo, as far back as you like"),
        key("z,f6", "enlarge", "Enlarge", "Show the card's pictures larger"),
        key("o,ctrl+o", "open_image", "Viewer", "Open the card's pictures in your viewer"),
        key("p,f5", "play", "Play", "Play the card's sound"),
        key("i,f3", "info", "Info", "The card's schedule and history"),
        key("up,down,pageup,pagedown", "scroll_page", "Scroll", show=False),
        key("escape,q", "back", "Finish"),
    ]

    def __init__(self, session: SessionType) -> None:
        super().__init__(session)
        self._held_keys = HeldKeys()
        self._press = Press.FRESH
        self._depth_before_doubt: int | None = None  # before a press that may prove a repeat
        self._answering_key = ""
        self._plays = 0

    async def take_input(self, event: events.Key | events.Paste) -> bool:
        if isinstance(event, events.Paste):
            if self.is_typing:
                self.answer_box.write(event.text.strip())
            return True
        self._note_press(event)
        if event.key in _SCROLLING:
            self.page.move(*_SCROLLING[event.key])
            return True
        if self.is_typing and await self.answer_box.edit(event):
            return True
        return self._press in (Press.REPEAT, Press.HELD) or self._take_option(event)

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        """Without the keys that type or pick an answer just now."""
        return {
            name: active
            for name, active in super().active_bindings.items()
            if not self._is_for_answering(key_name(name))
        }

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        turn, session = self.turn, self.session
        is_asking = turn is not None and turn.phase is Phase.ASKING
        match action:
            case "hint":
                return turn is not None and session.has_hint and not turn.hinted
            case "give_up":
                return is_asking
            case "grade":
                return turn is not None and not is_asking
            case "undo":
                return session.can_undo
            case "open_image" | "enlarge":
                return bool(turn and turn.media(Image))
            case "play":
                return bool(turn and turn.media(Sound))
            case "info" | "edit" | "bury" | "suspend" | "change":
                return turn is not None and not session.exam
            case "carry_on":
                return self.has_paused
        return True

    async def on_pressed(self, pressed: Pressed) -> None:
        if pressed.action:
            self._press = Press.FRESH
            await self.run_action(pressed.action)

    def action_go_on(self) -> None:
        turn = self.turn
        if turn is None:
            self.action_carry_on()
        elif self.is_typing:
            self._submit(self.answer_box.value)
        elif turn.prompt:
            self._submit(self._picked_keys())
        else:
            if turn.phase is Phase.ASKING:
                self.session.reveal()
            elif grade := turn.grade or self.usual_grade():
                self.session.grade(grade)
            self.draw()

    def usual_grade(self) -> Grade | None:
        """What Space gives a revealed card."""
        return None

    def action_grade(self, grade: int) -> None:
        self.session.grade(Grade(grade))
        self.draw()

    def action_pick(self, index: int) -> None:
        prompt = self.prompt
        if prompt is None or index >= len(prompt.options):  # a click that a key has overtaken
            return
        if not prompt.pick_all:
            self._submit(prompt.options[index].key)
            return
        self.picked ^= {prompt.options[index]}
        if self.is_typing:
            self.answer_box.value = self._picked_keys()
        self.draw(keep_place=True)

    def action_hint(self) -> None:
        self.session.hint()
        self.draw()

    def action_give_up(self) -> None:
        self.session.give_up()
        self.draw()

    def action_undo(self) -> None:
        if undone := self.session.undo():
            self.has_paused = False
            self.draw(remark=f"Undid {undone}.")

    def action_open_image(self) -> None:
        from gvd_quiz.render.media import open_image

        if self.turn:
            for image in self.turn.media(Image):
                open_image(image.target, self.appearance(self.turn.card.deck).folder)

    def action_enlarge(self) -> None:
        if self.turn:
            folder = Path(self.appearance(self.turn.card.deck).folder)
            self.open("picture", self.turn.media(Image), folder)

    def action_play(self) -> None:
        """The latest sound first, and each further press the one before."""
        from gvd_quiz.render.media import play_sound

        if self.turn:
            sounds = self.turn.media(Sound)
            self._plays = 0 if self._press is Press.FRESH else self._plays + 1
            sound = sounds[-1 - self._plays % len(sounds)]
            play_sound(sound.target, self.appearance(self.turn.card.deck).folder)

    def action_info(self) -> None:
        from gvd_quiz.tui.screens.dialogs import CardInfo

        if self.turn:
            self.app.push_screen(CardInfo(self.turn.card))

    def action_back(self) -> None:
        if self.turn and self.session.undo_depth:
            self.session.advance()
            self.has_paused = self.session.turn is not None
            self.draw()
        else:
            self.dismiss()

    def action_carry_on(self) -> None:
        if self.has_paused:
            self.has_paused = False
            self.draw()
        elif self._press is Press.FRESH:  # tapping through the last card must not skip the summary
            self.dismiss()

    def _submit(self, typed: str) -> None:
        verdict = self.session.submit(typed)
        self.complaint = verdict.message if verdict.outcome is Outcome.UNREADABLE else ""
        self.draw(keep_place=not typed.strip())

    def _picked_keys(self) -> str:
        return " ".join(sorted(option.key for option in self.picked))

    def _is_for_answering(self, name: str) -> bool:
        return len(name) == 1 if self.is_typing else self._option_for(name) is not None

    def _option_for(self, character: str | None) -> int | None:
        keys = [option.key for option in self.prompt.options] if self.prompt else []
        return keys.index(character.lower()) if character and character.lower() in keys else None

    def _take_option(self, event: events.Key) -> bool:
        """An option's key wins over a shortcut, and does not turn into one while it is down."""
        if (index := self._option_for(event.character)) is not None:
            self._answering_key = event.key
            self.action_pick(index)
            return True
        return event.key == self._answering_key

    def _note_press(self, event: events.Key) -> None:
        self._press = self._held_keys.note(event.key, event.time)
        match self._press:
            case Press.FRESH:
                self._depth_before_doubt, self._answering_key = None, ""
            case Press.AGAIN:
                self._depth_before_doubt = self.session.undo_depth
            case Press.HELD:
                self._take_back_repeat()

    def _take_back_repeat(self) -> None:
        depth, self._depth_before_doubt = self._depth_before_doubt, None
        if depth is not None and self.session.undo_depth > depth:
            graded = self.session.answered[-1:]
            self.session.undo()
            if graded and graded[0].revealed and graded != self.session.answered[-1:]:
                self.session.reveal()
            self.draw()
