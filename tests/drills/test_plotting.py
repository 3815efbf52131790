import math

import pytest

from gvd_quiz.drills.figure import Band, Rule
from gvd_quiz.drills.plotting import fixed_figures

PLOT = """{from: 0, to: 2 * a, title: Up to <<2 * a>>, curves: {y: sqrt(x - 1), label: root},
    marks: {x: a, label: edge, part: 1}, shade: {region: x > a, label: beyond}}"""


@pytest.fixture
def attempt(attempt_of):
    return attempt_of("answer: a", given="{a: 5}", plot=PLOT)


def test_a_figure_is_in_the_attempts_numbers(attempt):
    [figure] = attempt.figures()
    assert (figure.title, figure.xs[0], figure.xs[-1]) == ("Up to 10", 0, 10)
    assert math.isnan(figure.series[0].ys[0])
    assert figure.series[0].ys[-1] == 3
    assert figure.rules == (Rule("edge", (5,)),)
    assert figure.bands == (Band("beyond", ((5, 10),)),)


@pytest.mark.parametrize(
    ("typed", "drawn"), [("7", [7]), ("12", [12]), ("5", []), ("what?", []), ("", []), ("1e9", [])]
)
def test_a_wrong_answer_near_the_plot_is_drawn(attempt, typed, drawn):
    [figure] = attempt.figures([typed])
    assert [x for rule in figure.rules if rule.learners for x in rule.xs] == drawn
    assert all(figure.xs[0] < x < figure.xs[-1] for x in drawn)


def test_a_flashcard_can_have_a_plot(card_of):
    card = card_of("- {q: Shape?, a: A parabola, plot: {from: -2, to: 2, curves: {y: x^2}}}")
    [figure] = fixed_figures(card.plots)
    assert figure.series[0].ys == pytest.approx([x * x for x in figure.xs])
