"""The end of a quiz: its score, its topics, its misses and the scores before it."""

from collections.abc import Callable, Iterator

from rich.console import Group
from rich.text import Text

from gvd_quiz.render.look import Look
from gvd_quiz.render.text import CardText
from gvd_quiz.study import views
from gvd_quiz.study.quiz import Quiz, Score
from gvd_quiz.study.statistics import past_quizzes
from gvd_quiz.tui.screens.study.page import Block
from gvd_quiz.tui.screens.study.tally import Share, tally_view

_PAST_SHOWN = 6


def result_blocks(quiz: Quiz, look: Callable[[str], Look]) -> Iterator[Block]:
    def heading(title: str) -> Block:
        return Block(views.heading_view(title, look("")))

    score = quiz.score
    yield Block(Text(f"Score: {score.right}/{score.total} ({score.share:.0%})", "bold"))
    if quiz.remaining:
        left = f"{quiz.remaining:,} unanswered."
        yield Block(Text(f"Time is up, with {left}" if quiz.timed_out else left, views.NOTE), True)
    if topics := quiz.by_topic():
        yield heading("By topic")
        yield Block(tally_view(_share(*each) for each in topics.items()), joined=True)
    if quiz.misses:
        yield heading("Missed")
    for number, turn in enumerate(quiz.misses, 1):
        its_look = look(turn.card.deck)
        question = CardText(turn.exercise.question, its_look)
        miss = Group(question, *views.correction_views(turn, its_look, quiz.exam))
        yield Block(views.labelled(Text(f"{number}.", "dim"), miss), joined=number == 1)
    if len(past := past_quizzes(quiz.collection)[:_PAST_SHOWN]) > 1:
        yield heading("Latest scores")
        shares = (_share(f"{each.started:%d %b} {each.title}", each.score) for each in past)
        yield Block(tally_view(shares), joined=True)


def _share(name: str, score: Score) -> Share:
    colour = (
        views.RIGHT if score.share >= 0.8 else views.NOTE if score.share >= 0.5 else views.WRONG
    )
    return Share(name, score.share, f"{score.right} of {score.total}", colour)
