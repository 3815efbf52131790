import pytest

from gvd_quiz.cardtext.faults import maths_faults
from gvd_quiz.render.appearance import Appearance
from gvd_quiz.render.text import one_line

APPEARANCE = Appearance({"loop": r"\loop", "grow": r"\grow{#1#1}", "pair": "(#1, #2)"})


@pytest.mark.parametrize(
    ("latex", "cause"),
    [
        (r"\nonesuch x", r'unknown command "\nonesuch"'),
        (r"\frac{a}", "expected argument"),
        (r"{a\\b}", "cannot break a line inside braces"),
        (r"\pair{a}", r"\pair lacks an argument"),
        (r"\loop", "more than 500 times"),
        (r"\grow{x}", "longer than 4,000 characters"),
        (r"\newcommand{\a}[1]{\a{#1#1}}\a{x}", "under the deck's `macros`"),
        ("x+" * 2000 + "x", "longer than 4,000 characters"),
        ("x^{" * 31 + "x" + "}" * 31, "more than 30 deep"),
        ("(" * 1500 + "x" + ")" * 1500, "more than 30 deep"),
        (r"\begin{matrix}" + "a&" * 40 + r"\\a" * 40 + r"\end{matrix}", "more than 1,000 cells"),
    ],
    ids=lambda value: value[:20],
)
def test_a_faulty_formula_is_reported_and_shown_as_its_source(latex, cause):
    (fault,) = maths_faults(f"Both $x$ and ${latex}$", APPEARANCE.macros)
    assert cause in fault
    assert len(fault) < 200
    assert one_line(f"${latex}$", APPEARANCE).plain == f"[not typeset: ${latex}$]"


def test_scripts_nested_to_the_limit_are_typeset():
    source = "$" + "x^{" * 28 + "y" + "}" * 28 + "$"
    assert one_line(source, APPEARANCE).plain == "x^(" * 27 + "xʸ" + ")" * 27


def test_code_and_money_are_no_formulas():
    assert maths_faults("`$\\no$` costs $5 or $10\n```\n$\\no$\n```", APPEARANCE.macros) == []


@pytest.mark.parametrize(
    ("latex", "shown"),
    [
        (r"\huge \frac{2x}{4}", "2x/4"),
        (r"{\Large y} + \textcolor{nosuch}{x}", "y + x"),
        (r"\large \color[rgb]{0.4,0.2,0.6}{x/2}", "x/2"),
        (r"\mathbb{E}_{q_\phi(z|x)}[\log p]", "𝔼_{qᵩ(z|x)}[log p]"),
        (r"D_{KL}(p)", "D_KL(p)"),
    ],
)
def test_sizes_and_colours_are_ignored_and_long_subscripts_read_well(latex, shown):
    assert one_line(f"${latex}$", APPEARANCE).plain == shown
