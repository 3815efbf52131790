"""Linear algebra on lists. Products, traces and small determinants may hold formulas."""

import math
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gvd_quiz.drills.errors import ExpressionError, Undefined
from gvd_quiz.drills.language.algebra import combined, summed
from gvd_quiz.drills.language.operators import aligned, whole
from gvd_quiz.drills.language.values import (
    Points,
    Value,
    as_list,
    as_number,
    as_numbers,
    flattened,
    has_formula,
    mismatch,
)

Rows = tuple[tuple[Value, ...], ...]

MAX_ORDER = 40
_LARGEST_WITH_FORMULAS = 4
_NOISE = 1e-11  # what elimination leaves of a zero, beside the largest entry


def is_matrix(value: Value) -> bool:
    return isinstance(value, tuple) and any(isinstance(row, tuple) for row in value)


def as_rows(value: Value) -> Rows:
    if not is_matrix(value):
        raise mismatch("a matrix, such as [[1, 2], [3, 4]]", value)
    rows = tuple(map(as_list, as_list(value)))
    if len(set(map(len, rows))) > 1 or not rows[0]:
        raise ExpressionError("The rows of this matrix differ in length.")
    return rows


def transpose(matrix: Value) -> Value:
    """A vector is neither a row nor a column, so it stays as it is."""
    return tuple(zip(*as_rows(matrix), strict=True)) if is_matrix(matrix) else as_list(matrix)


def dot(left: Value, right: Value) -> Value:
    return summed([combined("*", *pair) for pair in aligned((as_list(left), as_list(right)))])


def product(left: Value, right: Value) -> Value:
    if is_matrix(left):
        return tuple(product(row, right) for row in as_rows(left))
    if len(as_list(left)) != len(as_list(right)):
        counts = f"{len(as_list(left))} columns, and the right {len(as_list(right))} rows"
        raise ExpressionError(f"“@” needs sizes that fit: the left has {counts}.")
    if is_matrix(right):
        return tuple(dot(left, column) for column in as_list(transpose(right)))
    return dot(left, right)


def outer(left: Value, right: Value) -> Value:
    return product(tuple((entry,) for entry in as_list(left)), (as_list(right),))


def trace(matrix: Value) -> Value:
    return summed(list(as_list(diagonal(_square(matrix)))))


def norm(vector: Value, power: Value = 2.0) -> Value:
    if has_formula(vector) and power == 2:
        return combined("sqrt", summed([combined("^", each, 2.0) for each in flattened(vector)]))
    return float(np.linalg.norm(as_numbers(vector), as_number(power)))


def diagonal(entries: Value) -> Value:
    """The matrix with these entries on its diagonal, or the diagonal of a matrix."""
    if is_matrix(entries):
        return tuple(row[at] for at, row in enumerate(_square(entries)))
    items = as_list(entries)
    if len(items) > MAX_ORDER:
        raise ExpressionError(f"A matrix can have at most {MAX_ORDER} rows.")
    places = range(len(items))
    return tuple(tuple(items[i] if i == j else 0.0 for j in places) for i in places)


def identity(order: Value) -> Value:
    return diagonal((1.0,) * min(whole(as_number(order)), MAX_ORDER + 1))


def determinant(matrix: Value) -> Value:
    rows = _square(matrix)
    if has_formula(rows) and len(rows) <= _LARGEST_WITH_FORMULAS:
        return _by_cofactors(rows)
    array = _array(rows)
    return 0.0 if rank(rows) < len(rows) else _without_noise(np.linalg.det(array))


def rank(matrix: Value) -> float:
    """Each row is scaled first, so that one in other units does not pass for zero."""
    array = _array(as_rows(matrix))
    largest = np.abs(array).max(axis=1, keepdims=True)
    return float(np.linalg.matrix_rank(array / np.where(largest, largest, 1), rtol=1e-13))


def inverse(matrix: Value) -> Value:
    return solve(matrix, identity(float(len(_square(matrix)))))


def solve(matrix: Value, wanted: Value) -> Value:
    rows = _square(matrix)
    if len(as_list(wanted)) != len(rows):
        raise ExpressionError(f"The right-hand side needs {len(rows)} rows.")
    if rank(rows) < len(rows):
        raise Undefined("The matrix is singular.")
    side = _array(as_rows(wanted)) if is_matrix(wanted) else np.array(as_numbers(wanted))
    return _without_noise(np.linalg.solve(_array(rows), side))


def eigenvalues(matrix: Value) -> Points:
    array = _array(_square(matrix))
    if np.array_equal(array, array.T):
        return Points.of(as_numbers(_without_noise(np.linalg.eigvalsh(array))))
    # One that is repeated n times comes back as a ring of radius ε^(1/n). Its centre is accurate.
    values, scale = np.linalg.eigvals(array), np.abs(array).max()
    apart = np.abs(values[:, None] - values) / scale
    for radius in (1e-3, 3e-5, 1e-7, 0):
        centres = np.array([values[row <= radius].mean() for row in apart])
        shifted = array - centres[:, None, None] * np.eye(len(array))
        if np.linalg.svd(shifted, compute_uv=False)[:, -1].max() <= 1e-13 * scale:
            break
    if np.abs(centres.imag).max() > _NOISE * scale:
        raise Undefined("The matrix has eigenvalues that are not real.")
    real = np.where(np.abs(centres.real) < 1e-13 * scale, 0, centres.real)
    return Points.of(as_numbers(_without_noise(real)))


def _square(matrix: Value) -> Rows:
    rows = as_rows(matrix)
    if len(rows) != len(rows[0]):
        raise ExpressionError(f"This needs a square matrix, not {len(rows)} by {len(rows[0])}.")
    return rows


def _array(rows: Rows) -> NDArray[np.float64]:
    array = np.array([as_numbers(row) for row in rows])
    if not np.isfinite(array).all():
        raise ValueError("the entries must be finite")
    return array


def _by_cofactors(rows: Rows) -> Value:
    if len(rows) == 1:
        return rows[0][0]
    result: Value = 0.0
    for at, entry in enumerate(rows[0]):
        minor = _by_cofactors(tuple(row[:at] + row[at + 1 :] for row in rows[1:]))
        result = combined("+-"[at % 2], result, combined("*", entry, minor))
    return result


def _without_noise(array: NDArray[Any], largest: float | None = None) -> Value:
    """9.999999999999982 is 10, and 2e-17 beside 1 is 0."""
    largest = float(np.abs(array).max()) if largest is None else largest
    if array.ndim:
        return tuple(_without_noise(part, largest) for part in array)
    number = float(array)
    if abs(number) < 1e-14 * largest:
        return 0.0
    simple = float(Fraction(number).limit_denominator(10_000))
    return simple if math.isclose(simple, number, rel_tol=_NOISE) else number
