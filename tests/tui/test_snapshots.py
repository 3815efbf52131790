"""The main screens, as text. GVD_QUIZ_UPDATE_SNAPSHOTS=1 rewrites them; then read the diff."""

import os
from datetime import date
from pathlib import Path

import pytest

from gvd_quiz.scheduling.events import Planned
from gvd_quiz.search import Scope
from gvd_quiz.study.planning import change_plan
from gvd_quiz.study.quiz import Quiz
from gvd_quiz.study.review import Review
from tests.simulation import answer

FOLDER = Path(__file__).with_name("snapshots")
DECK = r"""
title: Statistics
cards:
  - q: What is the density of a standard normal variable?
    a: $$\frac{1}{\sqrt{2\pi}} e^{-x^2/2}$$
    why: Its area is 1.
    tags: [distributions/normal]
  - id: coin
    tags: [distributions/binomial]
    drill: A fair coin is tossed <<n>> times.
    given: {n: 3}
    ask:
      - prompt: What is the chance of at least one head?
        answer: 1 - 0.5^n
        mistakes: [{name: complement, value: 0.5^n, say: That is the chance of no head.}]
    solution: All tails has the chance $0.5^{<<n>>}$, which leaves <<1 - 0.5^n>>.
    plot: {title: Heads, bars: {x: "range(0, n)", y: "binomial_pmf(range(0, n), n, 0.5)"}}
  - id: robust
    choose: Which of these does an outlier move least?
    options: [The mean, The median, The range]
    answer: The median
    tags: [summaries]
"""
SMALL, LARGE = (80, 24), (120, 40)


def review(collection):
    return Review(collection, Scope())


def finished_review(collection):
    session = review(collection)
    while session.turn:
        answer(session)
    return session


def quiz_of(name):
    return lambda collection: Quiz(collection, collection.catalogue.cards([name]), "", seed=1)


def studied(collection):
    finished_review(collection)


def planned(collection):
    answer(review(collection))
    change_plan(collection, Planned("stats", exam=date(2026, 3, 16)))


# What is set up, the size, the keys, and words that show once the screen is complete.
SCREENS = {
    "home-small": (lambda _: None, SMALL, [], "Press Enter"),
    "home": (planned, LARGE, ["down"], "exam in"),
    "question": (review, SMALL, [], "Show answer"),
    "answer": (review, SMALL, ["space"], "Again"),
    "drill": (quiz_of("stats:coin"), SMALL, [*"7/8"], "reads as"),
    "drill-marked": (quiz_of("stats:coin"), LARGE, [*"1/8", "enter"], "Working"),
    "choose": (quiz_of("stats:robust"), SMALL, [], "outlier"),
    "quiz-results": (quiz_of("stats:coin"), SMALL, [*"1/8", "enter", "space"], "Score"),
    "review-summary": (finished_review, SMALL, [], "Done"),
    "plan": (planned, SMALL, ["down", "l"], "expected recall"),
    "statistics": (studied, LARGE, ["t"], "in a row"),
}


@pytest.mark.parametrize("name", SCREENS)
def test_a_screen_is_as_it_was(name, write_deck, collection, launch, monkeypatch):
    monkeypatch.setenv("TERM", "xterm-256color")  # charts have other marks without colours
    monkeypatch.delenv("NO_COLOR", raising=False)
    prepare, size, keys, words = SCREENS[name]
    write_deck("stats", DECK)
    collection.library.refresh()
    user = launch(prepare(collection), size)
    user.press(*keys)
    user.wait_until(lambda: words in user.text)
    shown, path = "".join(f"{line.rstrip()}\n" for line in user.lines), FOLDER / f"{name}.txt"
    if os.environ.get("GVD_QUIZ_UPDATE_SNAPSHOTS"):
        path.write_text(shown, "utf-8")
    assert shown == path.read_text("utf-8")
