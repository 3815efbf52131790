import pytest

from gvd_quiz.study.turn import Score


@pytest.mark.parametrize(
    ("right", "total", "shown"), [(0, 0, "–"), (2, 3, "67%"), (999, 1000, "99%"), (5, 5, "100%")]
)
def test_percent(right, total, shown):
    assert Score(right, total).percent() == shown
