"""Whether an answer is written in the form that the part asks for."""

import math
from collections.abc import Callable, Iterator

from msgspec import Struct

from gvd_quiz.drill_spec import AnswerForm
from gvd_quiz.drills.language import polynomials
from gvd_quiz.drills.language.display import is_short
from gvd_quiz.drills.language.printer import as_quotient, exactly, is_sum
from gvd_quiz.drills.language.values import (
    Call,
    Constant,
    Node,
    TypedDecimal,
    as_tree,
    decimals_in,
    functions_in,
    is_whole,
    variables_in,
    walk,
)

_LARGEST_FACTORISED = 10**10


class Form(Struct, frozen=True):
    wanted: str  # for the prompt
    fault: Callable[[Node], str]  # what to do to a typed number or formula, or ""
    rewritten: Callable[[Node], Node]  # a key in this form, as far as that can be done

    def applied(self, key: Node) -> Node:
        """A formula that is in this form already stays as its author wrote it."""
        return key if variables_in(key) and not self.fault(key) else self.rewritten(key)


def _operands(tree: Node, *signs: str) -> Iterator[Node]:
    if isinstance(tree, Call) and tree.function in signs:
        for argument in tree.arguments:
            yield from _operands(argument, *signs)
    else:
        yield tree


def _factors(tree: Node) -> Iterator[Node]:
    for factor in _operands(tree, "*", "/", "negative"):
        if isinstance(factor, Call) and factor.function == "^":
            yield from _factors(factor.arguments[0])
        else:
            yield factor


def _whole_number(tree: Node) -> int | None:
    match tree:
        case Constant(float(number)) if is_whole(number):
            return round(number)
    return None


def _prime_factors(number: int) -> list[int]:
    primes, divisor = [], 2
    while divisor * divisor <= number <= _LARGEST_FACTORISED:
        if number % divisor:
            divisor += 1
        else:
            primes.append(divisor)
            number //= divisor
    return [*primes, number]


def _unfactored(tree: Node) -> str:
    if not variables_in(tree):
        numbers = map(_whole_number, _factors(tree))
        are_primes = all(n is not None and len(_prime_factors(abs(n))) == 1 for n in numbers)
        return "" if are_primes else "Write it as a product of primes."
    sums = list(filter(is_sum, _factors(tree)))
    if any(polynomials.can_be_factorised(polynomials.polynomial(each)) for each in sums):
        return "Write it as a product." if is_sum(tree) else "One of its factors can be factored."
    return "Collect the terms inside each factor." if any(map(_unexpanded, sums)) else ""


def _factored(tree: Node) -> Node:
    if (number := _whole_number(tree)) is not None and abs(number) > 1:
        primes = _prime_factors(abs(number))
        powers: list[Node] = [
            Call("^", (as_tree(float(p)), as_tree(float(n)))) if n > 1 else as_tree(float(p))
            for p, n in {p: primes.count(p) for p in primes}.items()
        ]
        while len(powers) > 1:
            powers[:2] = [Call("*", tuple(powers[:2]))]
        return powers[0] if number > 0 else Call("negative", (powers[0],))
    if isinstance(tree, Call) and tree.function in ("*", "/", "negative"):
        parts = (_factored(each) if variables_in(each) else each for each in tree.arguments)
        return Call(tree.function, tuple(parts))
    return exactly(as_tree(polynomials.factorise(tree)))


def _unexpanded(tree: Node) -> str:
    terms = list(_operands(tree, "+", "-"))
    expansions = [polynomials.polynomial(term) for term in terms]
    if any(len(each) > 1 for each in expansions) or any(map(_multiplies_a_sum, terms)):
        return "Multiply out the brackets."
    is_collected = len(terms) == 1 or len(terms) == len(polynomials.polynomial(tree))
    return "" if is_collected else "Collect the like terms."


def _multiplies_a_sum(term: Node) -> bool:
    factors = _operands(term, "*", "negative")
    return any(is_sum(each) and len(polynomials.polynomial(each)) < 2 for each in factors)


def _not_a_fraction(tree: Node) -> str:
    unsigned = tree.arguments[0] if isinstance(tree, Call) and tree.function == "negative" else tree
    is_quotient = isinstance(unsigned, Call) and unsigned.function == "/"
    sides = unsigned.arguments if isinstance(unsigned, Call) and is_quotient else (unsigned,)
    if any("/" in functions_in(side) for side in sides) or decimals_in(tree):
        return "Write it as one fraction."
    if variables_in(tree):
        cancels = is_quotient and polynomials.share_a_factor(*map(polynomials.polynomial, sides))
        return "Cancel the common factor." if cancels else ""
    numbers = [_whole_number(next(_operands(side, "negative"))) for side in sides]
    if None in numbers:
        return "Write it as a fraction of whole numbers."
    top, *bottom = (number or 0 for number in numbers)
    signs = sum(isinstance(node, Call) and node.function == "negative" for node in walk(tree))
    is_lowest = not bottom or (math.gcd(top, bottom[0]) == 1 and bottom[0] > 1)
    return "" if is_lowest and signs < 2 else "Reduce the fraction to its lowest terms."


def _as_fraction(tree: Node) -> Node:
    match tree:
        case Constant(float(number)):
            return as_quotient(number) or tree
        case Call(function, arguments) if function != "^":
            return Call(function, tuple(map(_as_fraction, arguments)))
    return tree


def _inexact(tree: Node) -> str:
    """A short decimal may be exact, as 0.25 is. Its value tells."""
    return "" if all(map(is_short, decimals_in(tree))) else "Give it exactly, not as a decimal."


def _not_a_decimal(tree: Node) -> str:
    match next(_operands(tree, "negative")):
        case Constant(float()):
            return ""
        case Call("*", (mantissa, Call("^", (Constant(10), power)))):
            if not any(map(_not_a_decimal, (mantissa, power))):
                return ""
    return "Work it out, and type the result as a decimal number."


def is_rounded(tree: Node) -> bool:
    return any(isinstance(n, Constant) and isinstance(n.value, TypedDecimal) for n in walk(tree))


FORMS: dict[AnswerForm, Form] = {
    "factored": Form("fully factored", _unfactored, _factored),
    "expanded": Form(
        "expanded",
        _unexpanded,
        lambda tree: exactly(as_tree(polynomials.expand(tree))),
    ),
    "fraction": Form("as a fraction in lowest terms", _not_a_fraction, _as_fraction),
    "exact": Form("in exact form, not rounded", _inexact, exactly),
    "decimal": Form("as a decimal", _not_a_decimal, lambda tree: tree),
}
