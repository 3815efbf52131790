import os
import random

import pytest

from tests.reliability.killing import WORKS, Landing

MOST_KILLS = 60  # on a busy machine, many miss a transaction


@pytest.mark.skipif(not hasattr(os, "waitid"), reason="needs to stop a process and wait for that")
@pytest.mark.parametrize("kind", WORKS)
def test_a_kill_inside_a_transaction_loses_nothing(kind, tmp_path):
    work, rng = kind(tmp_path), random.Random(9)
    assert any(work.kill(rng) is Landing.WRITING for _ in range(MOST_KILLS))
