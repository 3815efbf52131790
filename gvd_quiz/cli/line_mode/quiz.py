"""A quiz in line mode."""

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from gvd_quiz.cli.line_mode.session import LineSession
from gvd_quiz.scheduling.schedule import Grade
from gvd_quiz.study.phrasing import counted, duration
from gvd_quiz.study.quiz import Quiz
from gvd_quiz.study.turn import Turn
from gvd_quiz.views.common import labelled
from gvd_quiz.views.summary import miss_view, score_view


class LineQuiz(LineSession[Quiz]):
    def __init__(self, session: Quiz) -> None:
        super().__init__(session)
        self.grade_words = {"y": Grade.GOOD, "yes": Grade.GOOD, "n": Grade.AGAIN, "no": Grade.AGAIN}
        self.commands[":later"] = session.postpone

    def ask(self) -> bool:
        """False if the learner left before the end."""
        about = f"{counted(self.session.remaining, 'question')}, seed {self.session.seed}."
        self.console.print(Text(f"{about} At any prompt: {' '.join(self.commands)}", "dim"))
        finished = self.run()
        self._summarise()
        return finished

    def wants_retry(self) -> bool:
        reply = self.ask_a_person("Retry the misses? y or n, or m to put them in today's review")
        if reply == "m":
            self.console.print(self.session.review_misses_today())
        return reply in ("y", "yes")

    def heading(self, turn: Turn) -> str:
        done, seconds = self.session.score.total, self.session.seconds_left()
        heading = f"Question {done + 1} of {self.session.length} · {turn.card.kind}"
        return heading if seconds is None else f"{heading} · {duration(seconds)} left"

    def grade_prompt(self, turn: Turn) -> str:
        return "Did you know it? y or n"

    def has_run_out(self) -> bool:
        self.session.check_time()
        return self.session.timed_out

    def _summarise(self) -> None:
        quiz = self.session
        if quiz.misses:
            self.show(Text("Missed", "bold"), *map(self._miss, quiz.misses))
        if len(topics := quiz.by_topic()) > 1:
            grid = Table.grid(padding=(0, 2))
            for topic, part in topics.items():
                grid.add_row(Text(topic), f"{part.right} of {part.total}")
            self.show(Group(Text("By topic", "bold"), grid))
        self.show(score_view(quiz))

    def _miss(self, turn: Turn) -> RenderableType:
        return labelled(Text("-"), miss_view(turn, self.appearance(turn), self.session.exam))
