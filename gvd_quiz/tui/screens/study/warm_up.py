"""Loading the drill engine while the learner reads, and only once a drill or a plot is near."""

import random
from contextlib import suppress
from importlib import import_module
from threading import Thread

from gvd_quiz.cards import Card
from gvd_quiz.drills.errors import DrillError
from gvd_quiz.kinds.table import exercise_for
from gvd_quiz.study.session import Session


class WarmUp:
    def __init__(self) -> None:
        self._has_started = False

    def for_session(self, session: Session) -> None:
        if self._has_started:
            return
        for card in session.upcoming():
            if card.kind == "drill" or card.plots:
                self._has_started = True
                Thread(target=_rehearse, args=(card,)).start()
                return


def _rehearse(card: Card) -> None:
    with suppress(DrillError):  # the session reports it when the card's turn comes
        exercise_for(card, random.Random()).figures(())
    import_module("gvd_quiz.render.plot")
