"""A quiz in line mode."""

import sys
from contextlib import suppress

from rich.console import Group
from rich.table import Table
from rich.text import Text

from gvd_quiz.cli.line_mode.face import Face, Quit
from gvd_quiz.render.text import CardText
from gvd_quiz.scheduling.schedule import Grade
from gvd_quiz.study import views
from gvd_quiz.study.quiz import Quiz
from gvd_quiz.study.turn import Turn
from gvd_quiz.study.words import counted, duration


class QuizFace(Face[Quiz]):
    def __init__(self, session: Quiz) -> None:
        super().__init__(session)
        self.grade_words = {"y": Grade.GOOD, "yes": Grade.GOOD, "n": Grade.AGAIN, "no": Grade.AGAIN}

    def ask(self) -> bool:
        """False if the learner left before the end."""
        about = f"{counted(self.session.remaining, 'question')}, seed {self.session.seed}."
        self.console.print(Text(f"{about} At any prompt: {' '.join(self.commands)}", "dim"))
        finished = self.run()
        self._summarise()
        return finished

    def wants_retry(self) -> bool:
        if sys.stdin.isatty():
            self.console.print()
            with suppress(Quit, KeyboardInterrupt):
                return self.read("Retry the misses? y or n").lower() in ("y", "yes")
        return False

    def heading(self, turn: Turn) -> str:
        done, seconds = self.session.score.total, self.session.seconds_left()
        heading = f"Question {done + 1} of {done + self.session.remaining} · {turn.card.kind}"
        return heading if seconds is None else f"{heading} · {duration(seconds)} left"

    def grade_prompt(self, turn: Turn) -> str:
        return "Did you know it? y or n"

    def has_run_out(self) -> bool:
        self.session.check_time()
        return self.session.timed_out

    def _summarise(self) -> None:
        quiz, score = self.session, self.session.score
        if quiz.misses:
            self.show(Text("Missed", "bold"), *map(self._miss, quiz.misses))
        if len(topics := quiz.by_topic()) > 1:
            grid = Table.grid(padding=(0, 2))
            for topic, part in topics.items():
                grid.add_row(Text(topic), f"{part.right} of {part.total}")
            self.show(Group(Text("By topic", "bold"), grid))
        if quiz.remaining:
            left = f"{quiz.remaining:,} unanswered."
            self.show(Text(f"Time is up, with {left}" if quiz.timed_out else left, views.NOTE))
        self.show(Text(f"Score: {score.right}/{score.total} ({score.share:.0%})", "bold"))

    def _miss(self, turn: Turn) -> Group:
        look = self.look(turn)
        question = CardText(turn.exercise.question, look)
        return Group(
            views.labelled(
                Text("-"), Group(question, *views.correction_views(turn, look, self.session.exam))
            )
        )
