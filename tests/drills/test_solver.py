"""The solver against published examples, and against scipy's root finding and quadrature."""

import doctest
import math
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy import integrate, optimize, special, stats

from gvd_quiz.drills.solver import (
    bayes_error,
    decision_region,
    logistic_weights,
    posterior,
    thresholds,
)

INF = math.inf
means = st.integers(-500, 500).map(lambda hundredths: hundredths / 100)
variances = st.integers(10, 900).map(lambda hundredths: hundredths / 100)
priors = st.floats(0.02, 0.98)
models = st.tuples(means, variances, means, variances, priors)


def log_odds(x, mean0, var0, mean1, var1, prior1):
    class0 = stats.norm.logpdf(x, mean0, math.sqrt(var0)) + math.log(1 - prior1)
    return stats.norm.logpdf(x, mean1, math.sqrt(var1)) + math.log(prior1) - class0


@pytest.mark.parametrize(
    ("class_priors", "likelihoods", "expected"),
    [
        ([0.4, 0.6], [0.8, 0.1], [0.8421053, 0.1578947]),
        ([0.4, 0.6], [[0.8, 0.05], [0.1, 0.5]], [0.3478261, 0.6521739]),
        ([1 / 3] * 3, [1 / 6, 1 / 8, 1 / 12], [4 / 9, 1 / 3, 2 / 9]),  # Downey's dice
        ([3 / 4, 1 / 4], [[3 / 7] * 3 + [1 / 14] * 2, [2 / 9] * 5], [0.6897586, 0.3102414]),
        ([0.5, 0.5], [[0.3, 0], [0.1, 0.1]], [0, 1]),
        ([0.5, 0.5], [[1e-3] * 800 + [0.3], [1e-3] * 800 + [0.1]], [0.75, 0.25]),
    ],
)
def test_posterior(class_priors, likelihoods, expected):
    assert posterior(class_priors, likelihoods) == pytest.approx(expected, abs=1e-7)


@pytest.mark.parametrize(
    ("model", "points", "region1", "error"),
    [
        ((0, 1, 0, 4, 0.5), [-1.359556, 1.359556], [-INF, -1.359556, 1.359556, INF], 0.3386627),
        ((-1.25, 1, 1.25, 1, 0.5), [0], [0, INF], 0.1056498),  # James et al., section 4.4
        ((0, 1, 0, 4, 0.7), [], [-INF, INF], 0.3),
        ((0, 1, 0, 4, 2 / 3), [0], [-INF, INF], 1 / 3),  # the curves touch
        ((1, 2, 1, 2, 0.5), [], [], 0.5),
        ((0, 1, 3, 1, 0), [], [], 0),
    ],
)
def test_worked_examples(model, points, region1, error):
    assert thresholds(*model) == pytest.approx(points, rel=1e-6, abs=0)
    ends = [end for piece in decision_region(1, *model) for end in piece]
    assert ends == pytest.approx(region1, rel=1e-6, abs=0)
    assert bayes_error(*model) == pytest.approx(error, abs=1e-7)


def test_raschkas_example():
    assert thresholds(4, 1, 10, 1, 1 / 3) == pytest.approx([7.115525])
    assert logistic_weights(4, 10, 1, 1 / 3) == pytest.approx([6, -42.69315])


@pytest.mark.parametrize("excess", [1e-6, 1e-10, 1e-15, -1e-12])
def test_almost_equal_variances_keep_the_near_root(excess):
    model = (1, 2, 4, 2 + excess, 0.3)
    near = min(thresholds(*model), key=abs)
    assert near == pytest.approx(optimize.brentq(log_odds, 0, 5, args=model), rel=1e-10)


def test_distant_means_and_tiny_errors_keep_their_digits():
    assert thresholds(1e9, 1, 1e9, 4, 0.5)[1] - 1e9 == pytest.approx(1.359556, rel=1e-6)
    assert bayes_error(0, 1, 40, 1, 0.5) == pytest.approx(stats.norm.sf(20), rel=1e-9, abs=0)


@given(st.lists(st.tuples(st.integers(1, 999), st.integers(1, 999)), min_size=1, max_size=300))
@settings(max_examples=30)
def test_posterior_agrees_with_exact_fractions(pairs):
    rows = [[Fraction(count, 10**6) for count in row] for row in zip(*pairs, strict=True)]
    first, second = math.prod(rows[0]), 3 * math.prod(rows[1])
    found = posterior([0.25, 0.75], [list(map(float, row)) for row in rows])
    assert found[0] == pytest.approx(float(first / (first + second)), rel=1e-9, abs=1e-300)


@given(models)
def test_thresholds_and_regions_agree_with_a_search(model):
    grid = np.linspace(-40.0003, 40.0007, 8001)
    odds = log_odds(grid, *model)
    assume(np.abs(odds).min() > 1e-9)
    searched = [
        optimize.brentq(log_odds, grid[i], grid[i + 1], args=model)
        for i in np.flatnonzero(np.diff(np.sign(odds)))
    ]
    assert [x for x in thresholds(*model) if grid[0] < x < grid[-1]] == pytest.approx(
        searched, abs=1e-8
    )
    for label in (0, 1):
        inside = np.zeros_like(grid, dtype=bool)
        for low, high in decision_region(label, *model):
            inside |= (low < grid) & (grid < high)
        assert np.array_equal(inside, (odds > 0) == label)


@given(models)
@settings(max_examples=50)
def test_bayes_error_agrees_with_quadrature(model):
    mean0, var0, mean1, var1, prior1 = model
    grid = np.linspace(-30, 30, 60001)
    lower = np.minimum(
        (1 - prior1) * stats.norm.pdf(grid, mean0, math.sqrt(var0)),
        prior1 * stats.norm.pdf(grid, mean1, math.sqrt(var1)),
    )
    assert bayes_error(*model) == pytest.approx(integrate.trapezoid(lower, grid), rel=1e-3)


@given(means, means, variances, priors, means)
def test_the_weights_give_the_posterior(mean0, mean1, variance, prior1, x):
    w, b = logistic_weights(mean0, mean1, variance, prior1)
    expected = special.expit(log_odds(x, mean0, variance, mean1, variance, prior1))
    assert special.expit(w * x + b) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("function", "arguments"),
    [
        (posterior, ([], [])),
        (posterior, ([0.5, 0.5], [0.1])),
        (posterior, ([0.5, 0.5], [0, 0])),
        (posterior, ([0.5, 0.5], [-0.1, 0.2])),
        (thresholds, (0, 0, 1, 1, 0.5)),
        (thresholds, (math.nan, 1, 1, 1, 0.5)),
        (bayes_error, (0, 1, 1, 1, 1.5)),
        (decision_region, (2, 0, 1, 1, 1, 0.5)),
        (logistic_weights, (0, 1, 1, 1)),
    ],
)
def test_arguments_that_describe_no_model_are_refused(function, arguments):
    with pytest.raises(ValueError):
        function(*arguments)


def test_the_manuals_example():
    manual = Path(__file__).parents[2] / "docs" / "drills.md"
    assert doctest.testfile(str(manual), module_relative=False, encoding="utf-8") == (0, 2)
