from pathlib import Path

import click
import msgspec

from gvd_quiz.cards import Kind
from gvd_quiz.cli import options
from gvd_quiz.cli.faces import run_tui
from gvd_quiz.cli.opening import open_collection, read_decks
from gvd_quiz.errors import UserError
from gvd_quiz.study.quiz import Quiz
from gvd_quiz.study.quiz_plan import QUIZ_LENGTH, QuizPlan, start_quiz
from gvd_quiz.textfile import write_atomically


@click.command("quiz")
@options.decks
@click.option(
    "-n",
    "length",
    type=click.IntRange(min=1),
    default=QUIZ_LENGTH,
    show_default=True,
    metavar="N",
    help="How many questions.",
)
@options.tags
@options.kinds
@options.seed
@click.option("--weak", is_flag=True, help="Ask the cards that you miss most first.")
@click.option("--exam", is_flag=True, help="No hints, and no feedback until the end.")
@click.option(
    "--minutes",
    type=click.FloatRange(0, 10_000, min_open=True),
    metavar="M",
    help="A time limit.",
)
@click.option("--retry", is_flag=True, help="Afterwards, ask the misses again until all are right.")
@click.option("--tui", is_flag=True, help="Take the quiz in the app.")
@click.option(
    "--report",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write the result to this file as JSON.",
)
def command(
    decks: tuple[str, ...],
    length: int,
    tags: tuple[str, ...],
    kinds: tuple[Kind, ...],
    seed: int | None,
    weak: bool,
    exam: bool,
    minutes: float | None,
    retry: bool,
    tui: bool,
    report: Path | None,
) -> None:
    """Take a scored quiz. It leaves the schedule alone."""
    if report and not report.absolute().parent.is_dir():
        raise UserError(f"{report}: cannot be written: its folder does not exist.")
    collection = open_collection()
    scope = read_decks(collection, decks, tags, kinds)
    quiz = start_quiz(collection, QuizPlan(scope, length, seed, exam, minutes, weak))
    if tui:
        run_tui(collection, quiz)
    else:
        _ask_in_line_mode(quiz, retry)
    if report:
        _write_report(quiz, report)


def _ask_in_line_mode(quiz: Quiz, retry: bool) -> None:
    from gvd_quiz.cli.line_mode.quiz import QuizFace

    while (face := QuizFace(quiz)).ask() and quiz.misses and (retry or face.wants_retry()):
        quiz = quiz.retry()


def _write_report(quiz: Quiz, path: Path) -> None:
    items = [{"id": turn.card.key, "correct": turn.is_correct} for turn in quiz.answered]
    result = {"score": quiz.score.right, "total": quiz.score.total, "items": items}
    write_atomically(path, msgspec.json.format(msgspec.json.encode(result), indent=2) + b"\n")
