"""Random formulas and matrices, with sympy as the judge of what is equal."""

import sympy
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from gvd_quiz.verdict import Outcome

x, y = sympy.symbols("x y", positive=True)
small = st.integers(1, 5).map(sympy.Integer)
terms = st.builds(
    lambda a, b, shape: shape(a, b),
    small,
    small,
    st.sampled_from(
        [
            lambda a, b: a * x + b * y,
            lambda a, b: (x - a) ** 2 + b,
            lambda a, b: 1 / (a + sympy.exp(-b * x)),
            lambda a, b: sympy.log(a * x * y) + b,
            lambda a, b: a * sympy.sin(x + b * y),
            lambda a, b: sympy.sqrt(a * x + b),
            lambda a, b: x / (a * y + b),
        ]
    ),
)
formulas = st.builds(
    lambda f, g, join: join(f, g),
    terms,
    terms,
    st.sampled_from([sympy.Add, sympy.Mul, lambda f, g: sympy.diff(f * g, x)]),
)
REWRITINGS = (sympy.expand, sympy.together, sympy.expand_trig, sympy.factor_terms)
quick = settings(max_examples=40)


def typed(expression):
    return str(expression).replace("log", "ln").replace("E", "e")


def is_right(attempt, text):
    return attempt.mark(0, text).outcome is Outcome.RIGHT


@quick
@given(formulas)
def test_rewritings_of_a_formula_are_right_and_changes_are_not(attempt_of, formula):
    attempt = attempt_of(f"answer: '{typed(formula)}', variables: [x, y]")
    texts = [attempt.parts[0].key, *(typed(rewrite(formula)) for rewrite in REWRITINGS)]
    assert [text for text in texts if len(text) <= 300 and not is_right(attempt, text)] == []
    for changed in (formula + x / 50, formula * 51 / 50, formula.subs(x, x + 1)):
        assert changed == formula or not is_right(attempt, typed(changed))


@quick
@given(st.lists(st.integers(-5, 5), min_size=9, max_size=9), st.integers(0, 8))
def test_an_inverse_is_right_until_one_entry_changes(attempt_of, entries, place):
    matrix = sympy.Matrix(3, 3, entries)
    assume(matrix.det() != 0)
    attempt, inverse = attempt_of(f"answer: 'inv({matrix.tolist()})'"), matrix.inv()
    for text in (attempt.parts[0].key, attempt.parts[0].typeset_key, str(inverse.tolist())):
        assert is_right(attempt, text)
    inverse[place] = inverse[place] * 9 / 8 or 1
    assert not is_right(attempt, str(inverse.tolist()))


@quick
@given(small, small, small)
def test_an_equation_is_right_in_any_arrangement(attempt_of, a, b, c):
    attempt = attempt_of(f"answer: {a}x - {b}y = {c}, variables: [x, y]")
    for unknown in (x, y):
        [solved] = sympy.solve(a * x - b * y - c, unknown, check=False)
        assert is_right(attempt, f"{unknown} = {solved}")
        assert not is_right(attempt, f"{unknown} = {solved} + 1/20")
