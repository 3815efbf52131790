import pytest

from gvd_quiz.errors import UserError
from gvd_quiz.kinds.cloze import cloze_siblings


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A ==b== c", [("b", "A **[…]** c", "b")]),
        ("{{c1::a::hint}} {{c2::b}}", [("1", "**[hint]** b", "a"), ("2", "a **[…]**", "b")]),
        ("{{c1::a}} or {{c01::b}}", [("1", "**[…]** or **[…]**", "a, b")]),
        ("==a== is ==a==", [("a", "**[…]** is **[…]**", "a")]),
        ("==1== {{c1::b}}", [("==1==", "**[…]** b", "1"), ("1", "1 **[…]**", "b")]),
        ("{{c1::a {{c2::b}}}}", [("1", "**[…]**", "a b"), ("2", "a **[…]**", "b")]),
        ("un==believ==able", [("believ", "un[…]able", "believ")]),
        ("`a==b==c` is ==d==", [("d", "`a==b==c` is **[…]**", "d")]),
        ("a == b, ==so== b == a", [("so", "a == b, **[…]** b == a", "so")]),
        ("a==b or c==d is ==e==", [("e", "a==b or c==d is **[…]**", "e")]),
        ("==a == b==", [("a == b", "**[…]**", "a == b")]),
        ("{{c1::`std::move`}}", [("1", "**[…]**", "`std::move`")]),
        ("`f({{c1::x}})`", [("1", "`f([…])`", "`x`")]),
        (r"{{c1::$\frac{a}{b^{2}}$}}", [("1", "**[…]**", r"$\frac{a}{b^{2}}$")]),
        (r"$y = {{c1::e^{x^{2}}}}$", [("1", r"$y = \boxed{\text{…}}$", "$e^{x^{2}}$")]),
        (r"$A = {{c1::\{1\}::50%}}$", [("1", r"$A = \boxed{\text{50\%}}$", r"$\{1\}$")]),
        ("$E = ==mc^2==$", [("mc^2", r"$E = \boxed{\text{…}}$", "$mc^2$")]),
        (
            r"$\frac{{c1::ab}}{{c2::cd}}$",
            [
                ("1", r"$\frac{\boxed{\text{…}}}{cd}$", "$ab$"),
                ("2", r"$\frac{ab}{\boxed{\text{…}}}$", "$cd$"),
            ],
        ),
    ],
)
def test_cards(text, expected):
    assert [(card.name, card.question, card.answer) for card in cloze_siblings(text)[1]] == expected


@pytest.mark.parametrize(
    ("text", "filled"),
    [
        ("A ==b== {{c1::c}}", "A **b** c"),
        ("A{{c1:: b }}c", "A **b** c"),
        ("A {{c1::**b**}}", "A **b**"),
        ("$y = {{c1::x^2 }}$", r"$y = \boxed{x^2}$"),
        (r"${{c1::a}} {{c2::\pi}}r$", r"$\boxed{a} \pi r$"),
    ],
)
def test_filled(text, filled):
    assert cloze_siblings(text)[1][0].task.filled == filled


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a == b", "no gap"),
        ("{{c1::a", "never closed"),
        ("{{c1::a{}}", "never closed"),
        ("{{c1::a}} {{c2:b}}", "is no gap"),
        ("{{c1::::hint}}", "empty"),
        ("==a {{c1::b== c}}", "overlaps"),
        ("==a== " * 101, "limit of 100"),
        ("{{c1::" * 5000 + "a" + "}}" * 5000, "limit of 100"),
    ],
    ids=lambda value: value[:20],
)
def test_faults(text, cause):
    with pytest.raises(UserError, match=cause):
        cloze_siblings(text)
