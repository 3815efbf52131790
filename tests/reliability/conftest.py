import pytest

pytest.register_assert_rewrite("tests.reliability.machine", "tests.reliability.killing")

from tests.reliability.machine import GOOD, Machine  # noqa: E402


@pytest.fixture
def machine(home):
    """Has a deck of 40 cards, and has never been started."""
    return Machine(home, cards=40)


@pytest.fixture(scope="session")
def _studied(tmp_path_factory):
    machine = Machine(tmp_path_factory.mktemp("studied"), cards=400)
    machine.run("review", typed=GOOD * 50)
    machine.run("review", typed=GOOD * 2)
    return machine


@pytest.fixture
def studied(_studied, home):
    """Has 52 grades, and a backup of the first 50."""
    return _studied.copy(home)
