"""How long one answer takes to mark, beside sympy deciding the same.

python -m benchmarks.marking
"""

import random
import time
from collections.abc import Callable
from pathlib import Path

from gvd_quiz.deckfile.loader import parse_deck
from gvd_quiz.drills.attempt import draw

# A part's keys, what is typed, and the two as sympy would compare them.
CASES = [
    ("answer: 16/19", "0.32/0.38", "16/19 - 32/38"),
    (
        "answer: sigmoid(x) (1 - sigmoid(x)), variables: [x]",
        "e^x/(1+e^x)^2",
        "exp(-x)/(1+exp(-x))**2 - exp(x)/(1+exp(x))**2",
    ),
    ("answer: ln(2) x + 1/3, variables: [x]", "0.69x + 0.3", "log(2)*x + 1/3 - 0.69*x - 0.3"),
    ("answer: 'inv([[4, 7], [2, 6]])'", "0.6 -0.7; -0.2 0.4", "Matrix([[4,7],[2,6]])**-1"),
    ("answer: x^2 + y^2 = 9, variables: [x, y]", "sqrt(x^2+y^2) = 3", "solve(x**2+y**2-9, y)[0]"),
    ("answer: x^3 - 4x, variables: [x], form: factored", "x(x-2)(x+2)", "factor(x**3 - 4*x)"),
    (
        "answer: sin(x)^2/2, variables: [x], up_to: constant",
        "-cos(2x)/4 + c",
        "diff(sin(x)**2/2 + cos(2*x)/4, x)",
    ),
]


def milliseconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return 1000 * (time.perf_counter() - start)


def main() -> None:
    ours = []
    for part, typed, _ in CASES:  # once each, and before sympy loads: a learner's first try
        [card] = parse_deck(f"- drill: Q\n  ask: {{prompt: P, {part}}}", Path("deck.yaml")).cards
        ours.append(milliseconds(draw(card, random.Random(0)).mark, 0, typed))

    import sympy

    sympy.simplify("sin(x)**2 + cos(x)**2")
    print(f"{'typed':22} {'ours, ms':>9} {'sympy, ms':>10} {'ratio':>6}")
    for (_, typed, question), mine in zip(CASES, ours, strict=True):
        peer = milliseconds(sympy.simplify, question)
        print(f"{typed:22} {mine:9.1f} {peer:10.1f} {mine / peer:6.2f}")


if __name__ == "__main__":
    main()
