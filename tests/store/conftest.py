import pytest

from gvd_quiz.scheduling.events import Graded
from gvd_quiz.scheduling.schedule import Grade


@pytest.fixture
def grade(collection):
    """Logs this many grades today."""
    return lambda times=1: collection.record([("deck:card", Graded(Grade.GOOD))] * times)
