# ruff: noqa: SIM905
import subprocess
import sys
from textwrap import dedent

import pytest
from rich.console import Console

from gvd_quiz.render.appearance import Appearance
from gvd_quiz.render.text import CardText, one_line, plain_text

APPEARANCE = Appearance()

AS_TYPED = [
    *r"* - + # > 1. --- *** ___ ``` ~~~ | \ $ $$ [/] E[x] List<int> <div> <br> &amp;".split(),
    *r"2*3*4 a*b*c (a+b)*(c+d)*(e) 2**3**4 .*foo.* **/*.py snake_case_name __init__".split(),
    *r"C:\Users\me a[i](x) [@click=app.quit] :smile: https://example.org/_a_/b".split(),
    *["x**2 + y**2", "f(*args, **kwargs)", "*p = a*b", "(*) and (*)", "/* note */", "C:\\"],
    *["(a)**2*(b)**2", "x**2*y", "2*x**2*y**3", "a*b**c", "n!*2*x", "A'*B*C"],
    *["$5 or $10", "> 0", "- 5", "# of rows", "1984. Orwell", "a ___ b ___ c", "[x]: y"],
]


@pytest.mark.parametrize("source", AS_TYPED)
def test_shown_as_typed(source):
    assert plain_text(source, APPEARANCE) == one_line(source, APPEARANCE).plain == source


@pytest.mark.parametrize(
    "source",
    [
        "one\ntwo\n\nthree",
        "def f():\n    return 1",
        "C:\\\nD:\\",
        ">>> 1 + 1\n2",
        "x is\n> 0",
        "Title\n===",
        "---\nx",
        "a | b\n--|--\n1 | 2 | surplus",
    ],
)
def test_lines_shown_as_typed(source):
    assert plain_text(source, APPEARANCE) == source


def styled(source, attribute):
    segments = Console(width=80).render(CardText(source, APPEARANCE))
    return "".join(part.text for part in segments if part.style and getattr(part.style, attribute))


@pytest.mark.parametrize(
    ("source", "shown", "attribute", "marked"),
    [
        ("a **b** c", "a b c", "bold", "b"),
        ("a **[…]**.", "a […].", "bold", "[…]"),
        ("un**believ**able", "unbelievable", "bold", "believ"),
        ("H**2**O", "H2O", "bold", "2"),
        ("**a $x^2$** b", "a x² b", "bold", "a x²"),
        ("*a* and _b_", "a and b", "italic", "ab"),
        ("***a*** 2*3*4", "a 2*3*4", "italic", "a"),
        ("这是*重点*啊", "这是重点啊", "italic", "重点"),
        ("~~a~~ b", "a b", "strike", "a"),
        ("use `*a* $x$`", "use *a* $x$", "color", "*a* $x$"),
        (r"$\textbf{a}+b$", "a + b", "bold", "a"),
        ("# Title\ntext", "Title\n\ntext", "bold", "Title"),
        (
            "[docs](https://example.org)",
            "docs (https://example.org)",
            "dim",
            " (https://example.org)",
        ),
        ("[*mass*](../mass%20(physics).md#top) [b](#b)", "mass b", "italic", "mass"),
        ("![A cell](cell.png)", "[image: A cell]", "italic", "[image: A cell]"),
        (r"\*a\* \$x\$ \\", "*a* $x$ \\", "italic", ""),
    ],
)
def test_styles(source, shown, attribute, marked):
    assert plain_text(source, APPEARANCE) == shown
    assert styled(source, attribute) == marked


@pytest.mark.parametrize("source", ["$x^2$", r"\(x^2\)", "[$]x^2[/$]"])
def test_inline_delimiters(source):
    assert plain_text(f"so {source}.", APPEARANCE) == "so x²."


@pytest.mark.parametrize("source", ["$$x^2$$", "\\[\nx^2\n\\]", "[$$] x^2 [/$$]"])
def test_display_delimiters_may_stand_mid_line(source):
    assert plain_text(f"so {source}, and on", APPEARANCE) == "so\n    x²,\nand on"
    assert one_line(f"so {source}, and on", APPEARANCE).plain == "so x², and on"


LAYOUTS = {
    "- one two three four five six\n  - inner\n- $x_1$\n\n1. a\n1. b": """
        • one two three four
          five six
          • inner
        • x₁

        1. a
        2. b
        """,
    "> so\n> $$\n> a=b\n> $$": """
        │ so
        │     a = b
        """,
    "| size | n |\n|---|--:|\n| $|x|$ | 10 |\n| 日本 | 2 |": """
        size    n
        ────   ──
        |x|    10
        日本    2
        """,
    "first | second | third\n-|-|-\nlong enough | to overflow | the window": """
        first: long enough
        second: to overflow
        third: the window
        """,
    "Run:\n```python\nif a:\n\tb = '$x$'\n```": """
        Run:

          if a:
              b = '$x$'
        """,
    r"Thus $\frac{1}{1+\frac{a}{b}}$ holds": """
        Thus

               1
            ───────
                 a
             1 + ─
                 b

        holds
        """,
    "A short formula like $a+b=c$ stays whole": """
        A short formula like
        a + b = c stays whole
        """,
    "So $y = aaaa + bbbb + ccc = dd + eeee$": """
        So y = aaaa + bbbb + ccc
        = dd + eeee
        """,
    "a " + "語" * 14: f"""
        a {"語" * 11}
        語語語
        """,
}


@pytest.mark.parametrize("source", LAYOUTS)
def test_layout_in_24_columns(source):
    assert plain_text(source, APPEARANCE, 24) == dedent(LAYOUTS[source]).strip("\n")


def test_one_line_keeps_every_block():
    source = "Two:\n\n- a\n- b\n\nx | y\n-|-\n1 | 2\n\n```\nc\n```"
    assert one_line(source, APPEARANCE).plain == "Two: • a • b x, y; 1, 2 c"


@pytest.mark.parametrize(
    "template", ["{}", "`{}`", "$\\text{{{}}}$", "```\n{}\n```", "![{}](a.png)"]
)
def test_control_characters_never_reach_the_terminal(template):
    source = template.format("a\x1b]52;c;Zm9v\x07\x9b2J\x08\u202eb")
    assert "a]52;c;Zm9v2Jb" in plain_text(source, APPEARANCE)


@pytest.mark.parametrize("dark", [True, False])
def test_only_code_has_colour_and_nothing_has_a_background(dark):
    card = CardText("Plain $x$\n```python\nreturn 1\n```", Appearance(dark=dark))
    segments = [part for part in Console().render(card) if part.style]
    assert [part.text for part in segments if part.style.color and part.text.strip()] == [
        "return",
        "1",
    ]
    assert not any(part.style.bgcolor for part in segments)


def test_a_card_reflows():
    card = CardText("aaa bbb ccc", APPEARANCE)
    assert [len(card.lines(width)) for width in (11, 7, 3, 11)] == [1, 2, 3, 1]


def test_a_text_past_the_limit_is_shown_as_typed():
    source = "**a** $x$ " * 2001 + "end"
    assert one_line(source, APPEARANCE).plain == source


def test_a_simple_card_loads_no_parser():
    script = """
        import sys
        from gvd_quiz.render.appearance import Appearance
        from gvd_quiz.render.text import plain_text
        plain_text("What is a prior?", Appearance())
        print(*sorted({"math_core", "markdown_it", "pygments", "textual"} & set(sys.modules)))
    """
    assert subprocess.check_output([sys.executable, "-c", dedent(script)]).strip() == b""
