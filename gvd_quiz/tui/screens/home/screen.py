"""Home: what there is to study today, and the way to every other screen."""

from datetime import date
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from gvd_quiz.errors import Problem, UserError
from gvd_quiz.scheduling.fold import Measure
from gvd_quiz.search import Scope
from gvd_quiz.study.phrasing import counted, duration, held_back, later_cards_lines, standing
from gvd_quiz.study.queue import Queue, counts_by_deck, later_cards
from gvd_quiz.study.review import Review
from gvd_quiz.textfile import without_controls
from gvd_quiz.tui.screens.base import BaseScreen, key
from gvd_quiz.tui.screens.dialogs import ProblemList, problem_line
from gvd_quiz.tui.screens.home.deck_list import DeckList, DeckRow
from gvd_quiz.tui.themes import MUTED
from gvd_quiz.tui.widgets.bars import ProgressLine

_PROBLEMS_SHOWN = 3
_ANSWERS = (Measure.LEARNED, Measure.RECALLED, Measure.FORGOT, Measure.REPEATED)


class HomeScreen(BaseScreen):
    CSS_PATH = "home.tcss"
    HELP = """
        Pick a deck, or all of them, and study. **New** cards have never been seen, **due** ones \
have waited out their interval, and a **repeat** was graded Again or Hard earlier today.

        The daily limits are shared by all decks, so the rows need not add up.
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        key("s,enter", "study", "Study", "Study today's cards"),
        key("z", "quiz", "Quiz", "Take a quiz, which leaves the schedule alone"),
        key("b", "browse", "Browse", "Browse the cards"),
        key("t", "open('statistics')", "Stats", "Statistics"),
        key("a", "add", "Add", "Add a card"),
        key("e", "edit", "Edit", "Edit the deck"),
        key("o", "open('settings')", "Settings"),
        key("q", "app.quit", "Quit"),
        key("m", "study(True)", "Study more", "Study cards that the limits hold back", False),
        key("p", "problems", "Problems", "Go to a problem in a deck", show=False),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._decks, self._progress = DeckList(), ProgressLine()
        self._problems: list[Problem] = []

    def body(self) -> ComposeResult:
        with Vertical(id="desk"):
            with Vertical(id="today", classes="panel") as today:
                today.border_title = "Today"
                yield from (Static(id="headline"), self._progress, Static(id="outlook"))
            yield self._decks
            yield Static(id="description", classes="muted")
            yield Static(id="problems", classes="panel")

    def on_mount(self) -> None:
        self.refresh_data()

    def refresh_data(self) -> None:
        collection = self.collection
        everything = Queue(collection, Scope()).counts
        counts, sizes = counts_by_deck(collection), collection.deck_sizes()
        decks = [
            DeckRow(deck.id, deck.title, deck.description, counts[deck.id], sizes.get(deck.id, 0))
            for deck in collection.library.decks()
        ]
        about = "" if decks else f"Decks are text files. Yours go in {collection.library.folder}"
        self._decks.show(
            [DeckRow(None, "All decks", about, everything, sum(sizes.values())), *decks]
        )
        self._show_today(everything.total, has_decks=bool(decks))
        self._show_problems()
        today = date.fromordinal(collection.today())
        self.show_status(Content.styled(f"{today:%A} {today.day} {today:%B}", MUTED))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "back"

    def on_deck_list_moved(self) -> None:
        description = Content(without_controls(self._decks.row.description))
        self.query_one("#description", Static).update(description, layout=False)

    async def on_deck_list_chosen(self) -> None:
        await self.run_action("study")

    async def action_study(self, more: bool = False) -> None:
        deck_id = self._decks.row.deck_id
        review = Review(self.collection, Scope((deck_id,) if deck_id else None))
        if more:
            review.study_more()
        await self.study(review)

    def action_quiz(self) -> None:
        self.open("quiz_setup", self._decks.row.deck_id)

    def action_browse(self) -> None:
        self.open("browse", self._decks.row.deck_id)

    def action_add(self) -> None:
        self.open("add", self._decks.row.deck_id)

    def action_edit(self) -> None:
        decks = self.collection.library.decks()
        chosen = [deck for deck in decks if self._decks.row.deck_id in (deck.id, None)]
        if len(chosen) == 1:
            self.edit_file(Path(chosen[0].path))
        else:
            self.notify("Move to a deck first." if decks else "There is no deck to edit yet.")

    def action_problems(self) -> None:
        if self._problems:
            self.app.push_screen(ProblemList(self._problems), self._go_to)

    def _go_to(self, problem: Problem | None) -> None:
        if problem and not Path(problem.path).is_file():
            self.show_error(UserError(str(problem)))
        elif problem:
            self.edit_file(Path(problem.path), problem.line)

    def _show_today(self, left: int, has_decks: bool) -> None:
        today = self.collection.today()
        tally, ahead = self.collection.totals.on_day(today), later_cards(self.collection, Scope())
        done = sum(tally[measure] for measure in _ANSWERS)
        if left:
            headline, lines = f"{counted(left, 'card')} to study", ["Press Enter to start."]
            if ahead.held:
                lines.append(held_back(ahead))
        elif has_decks:
            headline, lines = standing(left, bool(done)), later_cards_lines(ahead, today)
            if ahead.held:
                lines[-1] += " Press m for more."
        else:
            headline, lines = "No decks yet", ["Press a to write your first card."]
        spent = f"{counted(done, 'answer')} in {duration(tally[Measure.MILLISECONDS] / 1000)}"
        self.query_one("#headline", Static).update(
            Content.assemble((headline, "bold"), (f"   {spent}" if done else "", MUTED))
        )
        self._progress.show(done, done + left)
        self.query_one("#outlook", Static).update(Content("\n".join(lines)))

    def _show_problems(self) -> None:
        self._problems = problems = self.collection.library.problems()
        panel = self.query_one("#problems", Static)
        panel.display = bool(problems)
        panel.border_title = counted(len(problems), "problem")
        panel.border_subtitle = "[@click=screen.problems]p opens the editor there[/]"
        panel.update(Content("\n").join(map(problem_line, self._problems[:_PROBLEMS_SHOWN])))
