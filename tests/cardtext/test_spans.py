import pytest
from hypothesis import given
from hypothesis import strategies as st

from gvd_quiz.cardtext.scanner import FILLER, find_spans, masked


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a $x$ b $$y$$", [("maths", "$x$"), ("maths", "$$y$$")]),
        (r"\(a\) and \[b \\[2pt] c\]", [("maths", r"\(a\)"), ("maths", r"\[b \\[2pt] c\]")]),
        ("$$\na\n$$", [("maths", "$$\na\n$$")]),
        (r"$a \$ b$", [("maths", r"$a \$ b$")]),
        ("$5 or $10", []),
        ("$5-$10", []),
        (r"\$x\$", []),
        ("$a\nb$", []),
        ("$$a\n\nb$$", []),
        ("`a` ``b ` c``", [("code", "`a`"), ("code", "``b ` c``")]),
        ("`$a` b$", [("code", "`$a`")]),
        ("one ` tick\nand ` another", []),
        ("```py\n$a$\n```\n$b$", [("fence", "```py\n$a$\n```"), ("maths", "$b$")]),
        ("````\n```\n````", [("fence", "````\n```\n````")]),
        ("- ~~~\n  a\n  ~~~", [("fence", "- ~~~\n  a\n  ~~~")]),
        ("```\n```", [("fence", "```\n```")]),
        ("a\n```\nb", [("unclosed_fence", "```\nb")]),
        ("```a``` b", [("code", "```a```")]),
    ],
)
def test_spans(text, expected):
    assert [(span.kind, text[span.start : span.end]) for span in find_spans(text)] == expected


@given(st.lists(st.sampled_from([*"$`\\()[]\n a1~", "```", "$$"]), max_size=30).map("".join))
def test_masking_hides_the_spans_and_nothing_else(text):
    inside = {index for span in find_spans(text) for index in range(span.start, span.end)}
    assert masked(text) == "".join(FILLER if i in inside else c for i, c in enumerate(text))


def test_ankis_delimiters_enclose_maths():
    text = "[$]a[0][/$] and [$$]b\nc[/$$]"
    assert [text[span.start : span.end] for span in find_spans(text)] == text.split(" and ")
