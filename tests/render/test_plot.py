import math

import pytest
from msgspec.structs import replace
from rich.console import Console

from gvd_quiz.drills.figure import Band, Figure, Rule, Series
from gvd_quiz.render.appearance import Appearance
from gvd_quiz.render.plot.view import PlotView

XS = tuple(step / 10 for step in range(101))
FIGURE = Figure(
    "Two $x^2$ [/]",
    XS,
    (Series("up", XS), Series("down", XS[::-1])),
    (Rule("threshold", (5,)), Rule("your answer", (8,), learners=True)),
    (Band("left", ((0, 5),)), Band("right", ((5, 10),))),
)


def drawn(figure, width=72, height=14, **appearance):
    return [line.plain for line in PlotView(figure, Appearance(**appearance), height).lines(width)]


def test_a_small_plot():
    xs = (0.0, 4.0)
    figure = Figure("", xs, (Series("rise", xs),), (Rule("cut", (3,)),), (Band("low", ((0, 1),)),))
    lines = [line.rstrip() for line in drawn(figure, 28, 9, plain_glyphs=True)]
    assert lines == [
        "                     3",
        "4 ┤                  ¦   ***",
        "  │                ******",
        "2 ┤          ******  ¦",
        "  │    ******        ¦",
        "0 ┤****              ¦",
        "  └■■■■■■■─────┬───────────┬",
        "   0           2           4",
        "**** rise   ■■ low   ¦ cut",
    ]


@pytest.mark.parametrize("width", [30, 50, 72, 100])
@pytest.mark.parametrize("height", [12, 14, 24])
def test_it_fills_its_size(width, height):
    lines = drawn(FIGURE, width, height)
    assert (max(map(len, lines)), len(lines)) == (width, height)
    assert lines[0] == "Two x² [/]"


@pytest.mark.parametrize("plain_glyphs", [False, True])
def test_it_can_be_read_without_colour(plain_glyphs):
    *chart, legend = drawn(FIGURE, 100, plain_glyphs=plain_glyphs)
    labels = ["up", "down", "left", "right", "threshold", "your answer"]
    entries = zip(legend.split("   "), labels, strict=True)
    samples = [entry.removesuffix(f" {label}") for entry, label in entries]
    assert len(set(samples)) == len(labels)
    assert all(sample in "\n".join(chart) for sample in samples[2:])


def test_the_learners_rule_stands_over_its_number():
    *chart, numbers, _ = drawn(FIGURE, 100)
    assert {line.index("║") for line in chart if "║" in line} == {numbers.index("8")}


def test_close_rules_both_show_their_values():
    rules = Rule("", (5.12,)), Rule("", (4.97,), learners=True)
    assert drawn(replace(FIGURE, rules=rules))[1].split() == ["4.97", "5.12"]


def test_a_value_that_two_rules_share_shows_once():
    rules = Rule("", (2, 8)), Rule("", (8,), learners=True)
    assert drawn(replace(FIGURE, rules=rules))[1].split() == ["2", "8"]


def test_plain_glyphs_are_those_of_a_dos_font_or_latin_1():
    text = "".join(drawn(FIGURE, plain_glyphs=True))
    assert all(ord(c) < 256 or c.encode("cp437", "ignore") for c in text)


@pytest.mark.parametrize("dark", [True, False])
def test_ink_stands_out_from_shading(dark):
    segments = Console(width=72).render(PlotView(FIGURE, Appearance(dark=dark)))
    styles = [s.style for s in segments if s.style and s.style.color and s.style.bgcolor]
    contrasts = [sum(style.color.triplet) - sum(style.bgcolor.triplet) for style in styles]
    assert min(contrast if dark else -contrast for contrast in contrasts) > 250


def test_a_curve_has_a_gap_where_it_is_undefined():
    ys = tuple(math.nan if 4 < x < 6 else 1 for x in XS)
    (line,) = [
        row for row in drawn(Figure("", XS, (Series("", ys),)), plain_glyphs=True) if "*" in row
    ]
    assert len(line.partition("*")[2].split()) == 2


@pytest.mark.parametrize("scale", [0, math.nan, -1, 1e-320, 1e-200, 1e-9, 1e9, 1e307])
@pytest.mark.parametrize("width", [3, 20, 72])
def test_extreme_numbers_fit(scale, width):
    for ys in (tuple(scale * (x - 3) for x in XS), (scale,) * len(XS)):
        lines = drawn(replace(FIGURE, series=(Series("y", ys),)), width, height=1)
        assert max(map(len, lines)) <= width
