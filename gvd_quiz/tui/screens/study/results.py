"""The end of a quiz: its score, its topics, its misses and the scores before it."""

from collections.abc import Callable, Iterator

from rich.text import Text

from gvd_quiz.render.appearance import Appearance
from gvd_quiz.study.quiz import Quiz
from gvd_quiz.study.score import Score
from gvd_quiz.study.statistics import past_quizzes
from gvd_quiz.tui.screens.study.page import Block
from gvd_quiz.tui.screens.study.tally import Share, tally_view
from gvd_quiz.views.common import NOTE, RIGHT, WRONG, heading_view, labelled
from gvd_quiz.views.quiz import miss_view, score_view

_PAST_SHOWN = 6
_COLOURS = ((0.8, RIGHT), (0.5, NOTE), (0, WRONG))  # from this share upwards


def result_blocks(quiz: Quiz, appearance: Callable[[str], Appearance]) -> Iterator[Block]:
    def heading(title: str) -> Block:
        return Block(heading_view(title, appearance("")))

    yield Block(score_view(quiz))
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
