"""The table of charts, and the Rich renderable that draws one at any width."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace
from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from gvd_quiz.render.look import Look
from gvd_quiz.render.text import segments
from gvd_quiz.study.charts import calendar, confusion, memory, rankings, workload
from gvd_quiz.study.charts.sheet import Sheet
from gvd_quiz.study.collection import Collection
from gvd_quiz.study.statistics import Statistics

Draw = Callable[[Statistics, Sheet], list[Text]]

PAGES: dict[str, dict[str, Draw]] = {
    "Progress": {
        "Calendar": calendar.calendar,
        "Due forecast": workload.forecast,
        "Time spent": workload.time_spent,
        "True retention": memory.retention,
        "Card maturity": memory.maturity,
    },
    "Weak spots": {
        "Frequent mistakes": rankings.mistakes,
        "Accuracy by topic": rankings.topics,
        "Quiz scores": rankings.quizzes,
        "Confusion matrix": confusion.confusion,
    },
}


class Chart(Struct, frozen=True):
    draw: Draw
    stats: Statistics
    look: Look

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        in_colour = console.color_system in ("256", "truecolor") and not console.no_color
        lines = self.draw(self.stats, Sheet(options.max_width, self.look, in_colour))
        for line in lines:
            line.rstrip()
            line.truncate(options.max_width, overflow="ellipsis")
        return segments(lines, console)


def with_all_macros(look: Look, collection: Collection) -> Look:
    """A label or a mistake's name may come from any deck."""
    decks = collection.library.decks()
    return replace(look, macros={name: to for deck in decks for name, to in deck.macros.items()})
