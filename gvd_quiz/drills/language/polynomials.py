"""Formulas as polynomials, to expand and to factorise them.

Whatever is no sum, product or whole power, such as sin(x) or 1/x, counts as one more variable.
"""

import math
import random
from fractions import Fraction
from functools import reduce
from itertools import combinations

import numpy as np

from gvd_quiz.drills.errors import ExpressionError
from gvd_quiz.drills.language.algebra import combined, summed, value_in
from gvd_quiz.drills.language.display import as_fraction, decimal, is_short
from gvd_quiz.drills.language.values import Call, Constant, Node, Value, Variable

Monomial = frozenset[tuple[Node, int]]  # each variable with its power
Polynomial = dict[Monomial, Fraction]

MAX_DEGREE = 20
_MOST_TERMS = 500
_HIGHEST_FACTORISED = 10
_ONE: Monomial = frozenset()
_T = Variable("t")


def polynomial(tree: Node) -> Polynomial:
    match tree:
        case Constant(float(number)) if math.isfinite(number):
            exact = Fraction(decimal(number)) if is_short(number) else as_fraction(number)
            if exact is not None:
                return _constant(exact)
        case Call("+", (left, right)):
            return _plus(polynomial(left), polynomial(right))
        case Call("-", (left, right)):
            return _plus(polynomial(left), polynomial(Call("negative", (right,))))
        case Call("negative", (inner,)):
            return _times(polynomial(inner), _constant(-1))
        case Call("*", (left, right)):
            return _times(polynomial(left), polynomial(right))
        case Call("/", (top, bottom)):
            return _times(polynomial(top), _reciprocal(bottom))
        case Call("^", (base, Constant(float(power)))) if power in range(MAX_DEGREE + 1):
            return _power(polynomial(base), int(power))
    return {frozenset({(tree, 1)}): Fraction(1)}


def formula(terms: Polynomial) -> Value:
    """The highest powers first."""

    def powers(monomial: Monomial) -> list[tuple[Node, int]]:
        return sorted(monomial, key=lambda pair: (not isinstance(pair[0], Variable), repr(pair[0])))

    def term(monomial: Monomial) -> Value:
        parts = (combined("^", value_in(base), float(power)) for base, power in powers(monomial))
        coefficient: Value = float(terms[monomial])
        return reduce(lambda left, right: combined("*", left, right), parts, coefficient)

    def order(monomial: Monomial) -> tuple[int, list[tuple[str, int]]]:
        return -_degree(monomial), [(repr(base), -power) for base, power in powers(monomial)]

    return summed([term(monomial) for monomial in sorted(terms, key=order)])


def expand(tree: Node) -> Value:
    return formula(polynomial(tree))


def factorise(tree: Node) -> Value:
    """Fully in one variable. With more, only what all the terms share is taken out."""
    terms = polynomial(tree)
    if len(terms) < 2:
        return formula(terms)
    shared, rest = _shared_factor(terms)
    factors = [rest]
    if len(bases := bases_in(rest)) == 1:
        factors = [_in(bases[0], each) for each in _irreducible_factors(_coefficients(rest))]
    result = formula(shared)
    for at, factor in enumerate(factors):
        if factor not in factors[:at]:
            power = combined("^", formula(factor), float(factors.count(factor)))
            result = combined("*", result, power)
    return result


def can_be_factorised(terms: Polynomial) -> bool:
    """Over the rationals. One with several variables is tried along a few lines through them."""
    if len(terms) < 2:
        return False
    shared, rest = _shared_factor(terms)
    [(monomial, number)] = shared.items()
    if monomial or (number.denominator == 1 and abs(number) > 1):
        return True
    rng = random.Random(0)
    lines = (_along_line(rest, rng) for _ in range(6))
    degree = max(map(_degree, rest))
    return all(_split(line) for line in lines if len(line) == degree + 1) and degree > 1


def share_a_factor(top: Polynomial, bottom: Polynomial) -> bool:
    if not top or not bottom:
        return False
    numbers = [*top.values(), *bottom.values()]
    if all(each.denominator == 1 for each in numbers) and math.gcd(*map(int, numbers)) > 1:
        return True
    bases = bases_in(top | bottom)
    for seed in range(3):
        one, other = (_along_line(each, random.Random(seed), bases) for each in (top, bottom))
        while other:
            one, other = other, _divided(one, other)[1]
        if len(one) <= 1:
            return False
    return True


def antiderivative(terms: Polynomial, variable: Variable) -> Polynomial:
    raised = {each: dict(each).get(variable, 0) + 1 for each in terms}
    return {
        frozenset((dict(each) | {variable: power}).items()): terms[each] / power
        for each, power in raised.items()
    }


def _constant(number: Fraction | int) -> Polynomial:
    return {_ONE: Fraction(number)} if number else {}


def _reciprocal(tree: Node) -> Polynomial:
    terms = polynomial(tree)
    if terms.keys() == {_ONE}:
        return _constant(1 / terms[_ONE])
    return {frozenset({(Call("/", (Constant(1.0), tree)), 1)}): Fraction(1)}


def _plus(left: Polynomial, right: Polynomial) -> Polynomial:
    both = {each: left.get(each, Fraction()) + right.get(each, 0) for each in left | right}
    return {each: number for each, number in both.items() if number}


def _times(left: Polynomial, right: Polynomial) -> Polynomial:
    if len(left) * len(right) > _MOST_TERMS:
        raise ExpressionError("This has too many terms to multiply out.")
    result: Polynomial = {}
    for one, first in left.items():
        for other, second in right.items():
            powers = dict(one)
            powers.update((base, powers.get(base, 0) + power) for base, power in other)
            monomial = frozenset(powers.items())
            result[monomial] = result.get(monomial, Fraction()) + first * second
            if _degree(monomial) > 5 * MAX_DEGREE or abs(first * second).numerator > 10**200:
                raise ExpressionError("This is too large to multiply out.")
    return {each: number for each, number in result.items() if number}


def _power(terms: Polynomial, power: int) -> Polynomial:
    return reduce(_times, [terms] * power, _constant(1))


def _degree(monomial: Monomial) -> int:
    return sum(power for _, power in monomial)


def bases_in(terms: Polynomial) -> list[Node]:
    return sorted({base for monomial in terms for base, _ in monomial}, key=repr)


def _shared_factor(terms: Polynomial) -> tuple[Polynomial, Polynomial]:
    """The one term that divides all, and the rest, which has whole coefficients."""
    numbers = terms.values()
    number = Fraction(
        math.gcd(*(each.numerator for each in numbers)),
        math.lcm(*(each.denominator for each in numbers)),
    ) * (1 if terms[max(terms, key=_degree)] > 0 else -1)
    least = {base: min(dict(each).get(base, 0) for each in terms) for base in bases_in(terms)}
    rest = {
        frozenset((b, power - least[b]) for b, power in each if power > least[b]): value / number
        for each, value in terms.items()
    }
    return {frozenset(pair for pair in least.items() if pair[1]): number}, rest


def _coefficients(terms: Polynomial) -> list[Fraction]:
    """Of a polynomial in one variable, the highest power first."""
    by_degree = {_degree(each): number for each, number in terms.items()}
    return [by_degree.get(n, Fraction()) for n in range(max(by_degree, default=-1), -1, -1)]


def _in(base: Node, coefficients: list[Fraction]) -> Polynomial:
    powers = enumerate(reversed(coefficients))
    return {frozenset({(base, n)} if n else ()): number for n, number in powers if number}


def _along_line(
    terms: Polynomial, rng: random.Random, bases: list[Node] | None = None
) -> list[Fraction]:
    bases = bases or bases_in(terms)
    if len(bases) == 1:
        return _coefficients(terms)
    lines = {b: _in(_T, [Fraction(rng.randint(1, 5)), Fraction(rng.randint(-7, 7))]) for b in bases}
    result: Polynomial = {}
    for monomial, number in terms.items():
        powers = (_power(lines[base], power) for base, power in monomial)
        result = _plus(result, reduce(_times, powers, _constant(number)))
    return _coefficients(result)


def _irreducible_factors(coefficients: list[Fraction]) -> list[list[Fraction]]:
    halves = _split(coefficients)
    return [f for half in halves for f in _irreducible_factors(half)] if halves else [coefficients]


def _split(coefficients: list[Fraction]) -> tuple[list[Fraction], list[Fraction]] | None:
    """A factor's roots are some of the roots. Each guess is rounded, then tried by division."""
    degree = len(coefficients) - 1
    if not 2 <= degree <= _HIGHEST_FACTORISED:
        return None
    roots = np.roots([float(each) for each in coefficients])
    for count in range(1, degree // 2 + 1):
        for some in combinations(sorted(roots, key=lambda root: -root.real), count):
            guess = np.poly(some) * float(coefficients[0])
            rounded = np.round(guess.real)
            if np.abs(guess - rounded).max() < 0.2:
                whole = [int(each) for each in rounded]
                factor = [Fraction(each, math.gcd(*whole)) for each in whole]
                quotient, remainder = _divided(coefficients, factor)
                if not remainder:
                    return factor, quotient
    return None


def _divided(top: list[Fraction], bottom: list[Fraction]) -> tuple[list[Fraction], list[Fraction]]:
    quotient, rest = [], list(top)
    while len(rest) >= len(bottom):
        quotient.append(rest[0] / bottom[0])
        padded = bottom + [Fraction()] * (len(rest) - len(bottom))
        rest = [a - quotient[-1] * b for a, b in zip(rest, padded, strict=True)][1:]
    while rest and not rest[0]:
        del rest[0]
    return quotient, rest
