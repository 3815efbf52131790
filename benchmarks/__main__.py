"""Times gvd-quiz beside Anki's own backend, on Linux. docs/performance.md gives the method."""

import argparse
import gc
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import libraries, measures
from benchmarks.table import markdown
from benchmarks.workshop import Workshop


def main() -> None:
    groups = [*measures.GROUPS, *libraries.GROUPS]
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=groups, default=groups)
    parser.add_argument("--cards", nargs="+", type=int, default=[10_000, 100_000])
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--keep", type=Path, help="a folder to reuse the collections from today")
    options = parser.parse_args()
    gc.freeze()
    with TemporaryDirectory() as temporary:
        workshop = Workshop((options.keep or Path(temporary)).resolve())
        workshop.folder.mkdir(exist_ok=True)
        turns = options.only * options.runs
        if compared := [measures.GROUPS[name] for name in turns if name in measures.GROUPS]:
            for size in options.cards:
                contest = measures.Contest(workshop, size)
                table = markdown(row for group in compared for row in group(contest))
                print(f"### {size:,} cards\n\n{table}\n", flush=True)
        if alone := [libraries.GROUPS[name] for name in turns if name in libraries.GROUPS]:
            table = markdown(row for group in alone for row in group(workshop))
            print(f"### Other libraries\n\n{table}")


main()
