"""A quiz: yes or no for grades, a countdown, and the results."""

from collections.abc import Callable, Iterator
from math import ceil
from typing import ClassVar

from rich.text import Text
from textual.binding import BindingType
from textual.content import Content

from gvd_quiz.render.appearance import Appearance
from gvd_quiz.scheduling.schedule import Grade
from gvd_quiz.study.phrasing import counted
from gvd_quiz.study.quiz import Quiz
from gvd_quiz.study.statistics import past_quizzes
from gvd_quiz.study.turn import Score, Turn
from gvd_quiz.tui.screens.base import key
from gvd_quiz.tui.screens.study.controls import Button
from gvd_quiz.tui.screens.study.screen import StudyScreen
from gvd_quiz.tui.themes import MUTED
from gvd_quiz.views.common import NOTE, RIGHT, WRONG, heading_view, labelled
from gvd_quiz.views.page import Block
from gvd_quiz.views.summary import Share, miss_view, score_view, tally_view

_HURRY_SECONDS = 30
_KNEW, _MISSED = f"grade({Grade.GOOD:d})", f"grade({Grade.AGAIN:d})"


class QuizScreen(StudyScreen[Quiz]):
    TITLE = "Quiz"
    HELP = """
        A quiz is scored and leaves your schedule alone. Show a flashcard's answer, then say \
whether you knew it. Other cards mark themselves, and y or n overrules the mark.

        An exam has no hints, and keeps its feedback for the end. While a letter types or picks \
an answer, use the Ctrl or F key of an action.
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        key("y,Y", _KNEW, "I knew it", show=False),
        key("n,N", _MISSED, "I did not know it", show=False),
        key("tab", "postpone", "Later", "Skip this question, and come back to it"),
        key("r", "retry", "Retry", "In the results: retry the misses", show=False),
        key(
            "m",
            "review_misses",
            "Review",
            "In the results: add the misses to today's review",
            False,
        ),
    ]
    _warned_at: Turn | None = None

    def on_mount(self) -> None:
        self.set_interval(0.5, self.tick)

    def tick(self) -> None:
        quiz = self.session
        if quiz.turn and quiz.seconds_left() is not None:
            quiz.check_time()
            if quiz.timed_out:
                self.has_paused = False
                self.draw()
            self.show_status(self.status())

    def status(self) -> Content:
        quiz, turn = self.session, self.turn
        if turn is None:
            return Content.styled(f"seed {quiz.seed}", MUTED)
        score, seconds = quiz.score, quiz.seconds_left()
        number = score.total if turn.grade else score.total + 1
        parts = [Content(f"{number} of {quiz.length}")]
        if not quiz.exam:
            parts.append(Content.styled(f"{score.right} right", "$text-success"))
        if seconds is not None:
            style = "bold $text-error" if seconds <= _HURRY_SECONDS else "bold"
            parts.append(Content.styled("{}:{:02} left".format(*divmod(ceil(seconds), 60)), style))
        return Content("  ").join(parts)

    def grade_buttons(self, turn: Turn) -> list[Button]:
        if not turn.grade:
            return [
                Button("n", "I did not", _MISSED, "error"),
                Button("y", "I knew it", _KNEW, "success"),
            ]
        if turn.is_correct:
            overrule = Button("n", "Count as wrong", _MISSED, "secondary")
        else:
            overrule = Button("y", "Count as right", _KNEW, "secondary")
        return [Button("space", "Next", "go_on", is_default=True), overrule]

    def summary(self) -> Iterator[Block]:
        return result_blocks(self.session, self.appearance)

    def summary_buttons(self) -> list[Button]:
        misses = self.session.misses
        retry = [
            Button("r", f"Retry {counted(len(misses), 'miss', 'misses')}", "retry"),
            Button("m", "Review today", "review_misses"),
        ]
        if self.has_paused:
            buttons = [
                Button("space", "Carry on", "carry_on", is_default=True),
                Button("esc", "Done", "back"),
            ]
        else:
            buttons = [Button("enter", "Done", "back", is_default=True)]
        return buttons + retry if misses else buttons

    def action_back(self) -> None:
        if not (self.session.exam and self.turn):
            super().action_back()
        elif self.turn is not self._warned_at:
            self._warned_at = self.turn
            self.draw(keep_place=True, remark="Press Esc again to hand in the exam.")
        elif self.session.answered:
            self.session.hand_in()
            self.draw()
        else:
            self.dismiss()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "postpone":
            return self.turn is not None and self.session.can_postpone
        return super().check_action(action, parameters)

    def action_postpone(self) -> None:
        self.session.postpone()
        self.draw(remark="That question comes again at the end.")

    def action_review_misses(self) -> None:
        if self.turn is None and self.session.misses:
            self.draw(keep_place=True, remark=self.session.review_misses_today())

    def action_retry(self) -> None:
        if self.turn is None and self.session.misses:
            self.session, self.has_paused = self.session.retry(), False
            self.draw()


_PAST_SHOWN, _MOST_MARKS = 6, 100
_COLOURS = ((0.8, RIGHT), (0.5, NOTE), (0, WRONG))  # from this share upwards


def result_blocks(quiz: Quiz, appearance: Callable[[str], Appearance]) -> Iterator[Block]:
    def heading(title: str) -> Block:
        return Block(heading_view(title, appearance("")))

    yield Block(score_view(quiz), is_centred=True)
    if len(quiz.answered) <= _MOST_MARKS:
        marks = (Text("✓", RIGHT) if t.is_correct else Text("✗", WRONG) for t in quiz.answered)
        yield Block(Text(" ").join(marks), is_centred=True)
    if topics := quiz.by_topic():
        yield heading("By topic")
        yield Block(tally_view(_share(*each) for each in topics.items()), joined=True)
    if quiz.misses:
        yield heading("Missed")
    for number, turn in enumerate(quiz.misses, 1):
        miss = miss_view(turn, appearance(turn.card.deck), with_working=quiz.exam)
        yield Block(labelled(Text(f"{number}.", "dim"), miss), joined=number == 1)
    if len(past := past_quizzes(quiz.collection)[:_PAST_SHOWN]) > 1:
        yield heading("Latest scores")
        shares = (_share(f"{each.started:%d %b} {each.title}", each.score) for each in past)
        yield Block(tally_view(shares), joined=True)


def _share(name: str, score: Score) -> Share:
    colour = next(colour for least, colour in _COLOURS if score.share >= least)
    return Share(name, score.share, f"{score.right} of {score.total}", colour)
