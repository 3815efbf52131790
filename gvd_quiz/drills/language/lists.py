"""The language's functions of lists: sums, statistics, roots, and lists as text."""

import math
import statistics

import numpy as np

from gvd_quiz.drills.errors import ExpressionError
from gvd_quiz.drills.language import matrices, polynomials
from gvd_quiz.drills.language.algebra import combined, summed
from gvd_quiz.drills.language.display import value_text
from gvd_quiz.drills.language.operators import (
    aligned,
    total,
    whole,
)
from gvd_quiz.drills.language.values import (
    MAX_SIZE,
    Formula,
    Points,
    Probability,
    Value,
    as_list,
    as_number,
    as_numbers,
    as_truth,
    flattened,
    has_formula,
    same,
)


def listed(items: tuple[Value, ...]) -> Value:
    """They come as one list, or one by one."""
    return items[0] if len(items) == 1 and isinstance(items[0], tuple | Points) else items


def add_up(*items: Value) -> Value:
    terms = listed(items)
    return summed(list(flattened(terms) if has_formula(terms) else as_numbers(terms)))


def softmax(scores: Value) -> Value:
    numbers = as_numbers(scores)
    weights = [math.exp(number - max(numbers)) for number in numbers]
    return tuple(Probability(weight / math.fsum(weights)) for weight in weights)


def entropy(shares: list[float]) -> float:
    if min(shares) < 0 or not math.isclose(math.fsum(shares), 1, rel_tol=1e-6):
        raise ValueError("the probabilities must add up to 1")
    return math.fsum(-share * math.log2(share) for share in shares if share and not same(share, 1))


def deviation(numbers: list[float], freedom: int) -> float:
    mean = statistics.fmean(numbers)
    return math.sqrt(math.fsum(total(number, -mean) ** 2 for number in numbers) / freedom)


def argsort(items: Value) -> Value:
    numbers = as_numbers(items)
    return tuple(map(float, sorted(range(len(numbers)), key=numbers.__getitem__)))


def pick(condition: Value, then: Value, otherwise: Value) -> Value:
    if isinstance(condition, tuple):
        return tuple(pick(*row) for row in aligned((condition, then, otherwise)))
    if isinstance(condition, Formula):
        return combined("if", condition, then, otherwise)
    return then if as_truth(condition) else otherwise


def count_from(first: Value, last: Value) -> Value:
    start, stop = whole(as_number(first)), whole(as_number(last))
    return tuple(map(float, range(start, stop + 1)[: MAX_SIZE + 1]))  # enough to be refused


def roots(*items: Value) -> Points:
    coefficients = as_numbers(listed(items))
    if len(coefficients) > polynomials.MAX_DEGREE + 1:
        raise ExpressionError(f"A polynomial can have degree {polynomials.MAX_DEGREE} at most.")
    if not any(coefficients) or not all(map(math.isfinite, coefficients)):
        raise ValueError("the coefficients must be finite and not all zero")

    def is_root(x: float) -> bool:
        terms = np.polyval(np.abs(coefficients), abs(x))
        return bool(abs(np.polyval(coefficients, x)) <= 1e-13 * terms)

    # A repeated root comes back as a small ring of complex ones, whose centre is accurate.
    rings: list[list[float]] = []
    with np.errstate(all="raise", under="ignore"):
        for root in sorted(np.roots(coefficients), key=lambda root: root.real):
            if root.imag != 0 and not is_root(root.real):
                continue
            if not (rings and is_root((rings[-1][-1] + root.real) / 2)):
                rings.append([])
            rings[-1].append(float(root.real))
    return Points.of(float(f"{statistics.fmean(ring):.13g}") for ring in rings)


def join(items: Value, separator: Value) -> str:
    return value_text(separator).join(map(value_text, as_list(items)))


def lines(*pieces: Value) -> str:
    return "\n".join("".join(map(value_text, row)) for row in aligned(pieces))


def table(*rows: Value) -> str:
    given = as_list(rows[0]) if len(rows) == 1 and matrices.is_matrix(rows[0]) else rows
    cells = [
        [each if isinstance(each, str) else value_text(each).replace("-", "−") for each in row]
        for row in matrices.as_rows(tuple(map(flattened, given)))
    ]
    cells.insert(1, [":--", *["--:"] * (len(cells[0]) - 1)])
    return "\n".join(f"| {' | '.join(row)} |" for row in cells)
