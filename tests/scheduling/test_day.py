from datetime import datetime

import pytest

from gvd_quiz.scheduling.day import iso_date, study_day


@pytest.mark.parametrize(
    ("moment", "starts_at", "day"),
    [
        ("2026-03-02T23:50+01:00", 4, "2026-03-02"),
        ("2026-03-03T00:20+01:00", 4, "2026-03-02"),
        ("2026-03-03T03:59+01:00", 4, "2026-03-02"),
        ("2026-03-03T04:00+01:00", 4, "2026-03-03"),
        ("2026-03-29T04:30+02:00", 4, "2026-03-29"),  # the morning that summer time starts
        ("2026-03-03T00:00-08:00", 0, "2026-03-03"),
    ],
)
def test_the_study_day(moment, starts_at, day):
    assert iso_date(study_day(datetime.fromisoformat(moment), starts_at)) == day
