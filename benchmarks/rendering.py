"""Times drawing a card against Rich's own Markdown, which typesets no maths.

Run `python benchmarks/rendering.py`. Every call parses and lays out its text afresh.
"""

import random
import statistics
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from rich.console import Console, RenderableType
from rich.markdown import Markdown

from gvd_quiz.deckfile.loader import load_deck
from gvd_quiz.drills.attempt import draw
from gvd_quiz.render.appearance import Appearance
from gvd_quiz.render.plot.view import PlotView
from gvd_quiz.render.text import CardText

DECK = Path(__file__).parent.parent / "decks" / "gvd.yaml"
REPEATS = 9
CONSOLE = Console(width=72)


def milliseconds(build: Callable[[], RenderableType]) -> float:
    times = []
    for _ in range(REPEATS):
        start = time.perf_counter()
        CONSOLE.render_lines(build())
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times)


def compare(name: str, texts: list[str]) -> None:
    pairs = [
        (milliseconds(partial(CardText, text, Appearance())), milliseconds(partial(Markdown, text)))
        for text in texts
    ]
    ours, peer = (statistics.median(times) for times in zip(*pairs, strict=True))
    print(
        f"{name} ({len(texts)}): median {ours:.2f} ms, slowest {max(pairs)[0]:.2f} ms, "
        f"{ours / peer:.2f} of Rich Markdown's {peer:.2f} ms"
    )


def main() -> None:
    cards = load_deck(DECK).cards
    fixed = [f"{c.question}\n\n{c.answer}\n\n{c.why}" for c in cards if c.kind != "drill"]
    attempts = [draw(card, random.Random(0)) for card in cards if card.kind == "drill"]
    compare("Cards, both sides", fixed)
    compare("Cards with maths", [text for text in fixed if "$" in text])
    compare("Drills with solutions", [f"{a.text}\n\n{a.solution}" for a in attempts])
    figures = [figure for attempt in attempts for figure in attempt.figures()]
    plots = [milliseconds(partial(PlotView, figure, Appearance())) for figure in figures]
    print(f"Plots ({len(plots)}): median {statistics.median(plots):.2f} ms")


if __name__ == "__main__":
    main()
