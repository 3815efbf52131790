"""The bundled courses: every answer against another route, and what each drill must have."""

import json
import random

import numpy as np
import pytest
import sympy
from sympy.parsing.sympy_parser import parse_expr

from benchmarks.drill_sweep import DECKS, bundled_drills, sweep
from gvd_quiz.deckfile.loader import load_deck
from gvd_quiz.drills.attempt import draw
from gvd_quiz.drills.language.values import Points, Region
from gvd_quiz.drills.verify import verify
from tests.drills.courses import linear_algebra, ml_calculus, probability

SEEDS = 20
COURSES = {"probability": probability, "linear-algebra": linear_algebra, "ml-calculus": ml_calculus}
DRILLS = [
    pytest.param(card, getattr(answers, card.id.replace("-", "_")), id=card.key)
    for course, answers in COURSES.items()
    for card in bundled_drills(course)
]


def numbers(value):
    if isinstance(value, Region):
        value = value.intervals
    elif isinstance(value, Points):
        value = value.members
    return np.array(value, float)


def assert_same_formula(key, expected):
    names = {"e": sympy.E, "sigmoid": lambda z: 1 / (1 + sympy.exp(-z))}
    ours = parse_expr(key, names, transformations="all")
    if isinstance(expected, sympy.Eq):
        ours, expected = ours.lhs - ours.rhs, expected.lhs - expected.rhs
    for place in ({"x": 0.3, "y": 1.7, "r": 0.4, "t": -2.2}, {"x": 0.9, "y": -1, "r": 2, "t": 5}):
        got, wanted = (
            np.array(sympy.lambdify(list(place), each)(*place.values()), float).ravel()
            for each in (ours, expected)
        )
        np.testing.assert_allclose(got, wanted, rtol=1e-9, atol=1e-12)


@pytest.mark.parametrize(("card", "answers"), DRILLS)
def test_the_keys_agree_with_scipy_and_sympy(card, answers):
    for seed in range(SEEDS):
        attempt = draw(card, random.Random(seed))
        expected = answers(**attempt.values)
        for spec, part, wanted in zip(card.task.ask, attempt.parts, expected, strict=True):
            if spec.variables:
                assert_same_formula(part.key, wanted)
            elif isinstance(wanted, str):
                assert part.key == wanted
            else:
                np.testing.assert_allclose(numbers(part.value), numbers(wanted), 1e-6, 1e-7)


@pytest.mark.parametrize(("card", "_"), DRILLS)
def test_a_drill_is_complete_and_a_short_sweep_finds_no_fault(card, _):
    assert card.hint and card.answer and card.tags and card.task.example
    assert all(mistake.name for part in card.task.ask for mistake in part.mistakes)
    assert all(part.mistakes for part in card.task.ask)
    assert sweep(card, 4)[0] == []
    assert verify(card, 1) == []


@pytest.mark.parametrize("course", COURSES)
def test_a_course_has_twenty_drills_and_its_definitions(course):
    loaded = load_deck(DECKS / f"{course}.yaml")
    kinds = [card.kind for card in loaded.cards]
    assert loaded.problems == ()
    assert min(kinds.count("drill"), kinds.count("flashcard")) >= 20


def test_a_course_is_off_until_it_is_added(run):
    assert "probability" not in {deck["id"] for deck in json.loads(run("decks", "--json").stdout)}
    run("decks", "add", "probability")
    assert "probability" in {deck["id"] for deck in json.loads(run("decks", "--json").stdout)}
