# ruff: noqa: SIM905
import random
import re
from collections import Counter

import pytest

from gvd_quiz.render.appearance import Appearance
from gvd_quiz.render.text import CardText, one_line

MARKS = [
    *r"* ** _ __ ~~ ` ``` ~~~ $ $$ \ \( \) \[ \] [$] [/$] [ ] ( ) ! < > | : & = # - + ---".split(),
    *["- ", "> ", "# ", "1. ", "|-|-|", " ", "    ", "\t", "\r", "\x1b", "\u0301", "\ud800"],
    *["\n"] * 8,
    *"ЖЮ語" * 3,
]
LETTERS = re.compile("[ЖЮ語]")
# A fence's language is the one thing that is read and not shown.
FENCE_LINE = re.compile(r"(?:```|~~~)[^\n\r]*")


@pytest.mark.parametrize("seed", range(4))
def test_any_text_keeps_its_letters_and_fits(seed):
    rng = random.Random(seed)
    for _ in range(700):
        source = "".join(rng.choices(MARKS, k=rng.randint(1, 25)))
        width = rng.choice([24, 40, 80])
        lines = CardText(source, Appearance()).lines(width)
        single = one_line(source, Appearance()).plain
        expected = Counter(LETTERS.findall(FENCE_LINE.sub("", source)))
        for shown in ("".join(line.plain for line in lines), single):
            assert not expected - Counter(LETTERS.findall(shown)), repr(source)
            assert shown.isprintable(), repr(source)
        assert all(line.cell_len <= width for line in lines), repr(source)
