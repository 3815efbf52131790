"""Kills gvd-quiz at random moments of its work, and fails if anything is lost or unsound.

python -m benchmarks.kills [KILLS]
"""

import random
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.reliability.killing import WORKS, Landing


def main(kills: int = 200) -> None:
    rng = random.Random(0)
    print("| Work |", " | ".join(f"Kills {landing}" for landing in Landing), "|")
    print("|---" * (len(Landing) + 1) + "|")
    for kind in WORKS:
        with TemporaryDirectory() as folder:
            work = kind(Path(folder))
            landings: Counter[Landing] = Counter()
            while landings[Landing.WRITING] + landings[Landing.RUNNING] < kills / len(WORKS):
                landings[work.kill(rng)] += 1
        print(f"| {kind.__name__} |", " | ".join(str(landings[each]) for each in Landing), "|")
    print("After each, the database was sound and held every acknowledged grade.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
