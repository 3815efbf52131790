"""Drawing a drill's givens, and working out what follows from them."""

import math
import random
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache

from gvd_quiz.drill_spec import Drill, Grid, Literals, Part
from gvd_quiz.drills.errors import ExpressionError, RejectedDraw, Undefined, located
from gvd_quiz.drills.language.display import decimal, number_text
from gvd_quiz.drills.language.evaluator import UNKNOWN, Scope, bound_names
from gvd_quiz.drills.language.functions import BRACKETS_OPTIONAL, CALCULUS_ARITIES, YIELDING_NAMES
from gvd_quiz.drills.language.operators import whole
from gvd_quiz.drills.language.parser import NAME, NUMBER, parse, plain_symbols
from gvd_quiz.drills.language.values import (
    MAX_SIZE,
    Budget,
    Call,
    Given,
    GivenText,
    Node,
    Value,
    Variable,
    as_number,
    as_numbers,
    as_truth,
    names_in,
    substitute,
    walk,
)

Drawn = int | float | str | list["Drawn"]  # a given as it is logged, in JSON

_PLAIN_NUMBER = re.compile(rf"(?![-+]?0\d)[-+]?{NUMBER}")  # 007 is text
_FRACTION_OR_PERCENTAGE = re.compile(rf"[-+]?{NUMBER}(/{NUMBER}|%)")
_RESERVED = BRACKETS_OPTIONAL - YIELDING_NAMES | {"and", "or", "not"}
_RANGES = {"real": (-math.inf, math.inf), "positive": (0.0, math.inf)}


def draw_givens(drill: Drill, rng: random.Random, budget: Budget) -> dict[str, Drawn]:
    drawn: dict[str, Drawn] = {}
    values: dict[str, Value] = {}
    for name, source in drill.given.items():
        with located("given", name):
            budget.spend(1)
            if isinstance(source, Grid):
                drawn[name] = _from_grid(source, rng, Scope(values, budget))
            elif source == ():
                raise ExpressionError("There is nothing to pick from.")
            else:
                drawn[name] = literal(source if isinstance(source, str) else rng.choice(source))
            values[name] = _value(name, drawn[name])
    return drawn


def literal(text: Literals | tuple[Literals, ...]) -> Drawn:
    """A number if the text is one, else the text."""
    if isinstance(text, tuple):
        return [literal(item) for item in text]
    plain = plain_symbols(text).strip()
    if _PLAIN_NUMBER.fullmatch(plain) and math.isfinite(float(plain)):
        return _logged(float(plain))
    return text


def work_out(
    drill: Drill,
    drawn: Mapping[str, Drawn],
    budget: Budget,
    *,
    enforce: bool = False,
    carried: Mapping[Node, Node] | None = None,
) -> Scope:
    """The givens and every `let`, with the `carried` expressions replaced by the learner's.

    A requirement is enforced as soon as its names have values, so it guards the later `let`s.
    """
    values: dict[str, Value] = {}
    scope = Scope(values, budget)
    taken = drill.given.keys() | drill.let.keys()
    declared = {name: part for part in reversed(drill.ask) for name in part.variables}
    letters = {UNKNOWN, *(name for source in drill.let.values() for name in _bound_in(source))}
    letters |= {name for part in drill.ask for name in _bound_in(part.answer)}
    free = (letters | declared.keys()) - taken
    for name in drill.given:
        with located("given", name):
            _check_name(name, values)
            if name not in drawn:
                raise ExpressionError(f"No value was drawn for “{name}”.")
            values[name] = _value(name, drawn[name])
    values |= {name: _free_variable(name, declared.get(name), scope) for name in free}
    waiting = dict(enumerate(drill.require if enforce else ()))
    for name, source in drill.let.items():
        _enforce(waiting, scope, undefined=drill.let.keys() - values.keys())
        with located("let", name):
            _check_name(name, values)
            values[name] = scope.evaluate(substitute(scope.parse(source), carried or {}))
    _enforce(waiting, scope, undefined=set())
    for name in free - declared.keys():  # so that a stray x in a text is still an error
        del values[name]
    return scope


def variables_of(part: Part, scope: Scope) -> tuple[Variable, ...]:
    if not isinstance(part.variables, dict):
        return tuple(map(Variable, part.variables))
    return tuple(_variable(name, domain, scope) for name, domain in part.variables.items())


def _variable(name: str, domain: str, scope: Scope) -> Variable:
    word = domain.strip().lower()
    if word in (*_RANGES, "integer"):
        return Variable(name, _RANGES.get(word), is_integer=word == "integer")
    if not word.startswith("["):
        raise ExpressionError(f"“{name}” must be real, positive, integer or [low, high].")
    ends = as_numbers(scope.value_of(domain))
    if len(ends) != 2 or ends[0] >= ends[1]:
        raise ExpressionError(f"The range of “{name}” needs two ends, the lower one first.")
    return Variable(name, (float(ends[0]), float(ends[1])))


def _free_variable(name: str, part: Part | None, scope: Scope) -> Variable:
    """A range that needs a `let` is not known yet. The part itself will apply it."""
    with suppress(ExpressionError):
        if part and isinstance(part.variables, dict):
            return _variable(name, part.variables[name], scope)
    return Variable(name)


@lru_cache(maxsize=4096)
def _bound_in(source: str) -> list[str]:
    """The variables that a derivative, an integral or the like names."""
    with suppress(ExpressionError):  # it is reported where the expression is worked out
        return [
            name
            for node in walk(parse(source))
            if isinstance(node, Call) and node.function in CALCULUS_ARITIES.keys() - {"equal"}
            for target in node.arguments[1:2]
            for name in bound_names(target)
        ]
    return []


def _enforce(waiting: dict[int, str], scope: Scope, undefined: set[str]) -> None:
    for index, source in list(waiting.items()):
        with located("require", index):
            scope.budget.spend(1)
            if names_in(scope.parse(source)) & undefined:
                continue
            if not as_truth(scope.value_of(waiting.pop(index))):
                raise RejectedDraw(f"“{source}” does not hold.", ("require", index))


def _check_name(name: str, taken: Mapping[str, Value]) -> None:
    if not re.fullmatch(NAME, name) or plain_symbols(name) != name:
        raise ExpressionError(f"“{name}” cannot be a name. Use letters, digits and _.")
    if name in _RESERVED or name in taken:
        raise ExpressionError(f"The name “{name}” is taken. Choose another.")


def _from_grid(grid: Grid, rng: random.Random, scope: Scope) -> Drawn:
    """One value, or with `size` a list or a matrix of them."""
    count, item = _choices(grid, scope)
    shape = [whole(n) for n in as_numbers((scope.value_of(grid.size),))] if grid.size else []
    wanted = math.prod(shape)
    if len(shape) > 2 or not 0 < wanted <= MAX_SIZE // 2 or min(shape, default=1) < 1:
        raise ExpressionError(f"`size` is a length or [rows, columns], of up to {MAX_SIZE // 2}.")
    scope.budget.spend(wanted)
    shunned = list(map(literal, grid.without))
    drawn: list[Drawn] = []
    for _ in range(50 * wanted):
        value = item(rng.randint(0, count - 1))
        if value not in shunned and not (grid.distinct and value in drawn):
            drawn.append(value)
        if len(drawn) == wanted:
            break
    else:
        raise Undefined(f"There are too few values to draw {wanted} from.")
    if len(shape) == 2:
        return [drawn[at : at + shape[1]] for at in range(0, wanted, shape[1])]
    return drawn if shape else drawn[0]


def _choices(grid: Grid, scope: Scope) -> tuple[int, Callable[[int], Drawn]]:
    """How many there are, and the way to get one by its position."""
    if grid.of and not (grid.start or grid.stop):
        return len(grid.of), lambda at: literal(grid.of[at])
    if grid.of or not (grid.start and grid.stop):
        raise ExpressionError("Give either `from` and `to`, or a list as `of`.")
    start, stop, step = (
        decimal(as_number(scope.value_of(source))) for source in (grid.start, grid.stop, grid.step)
    )
    if not all(map(Decimal.is_finite, (start, stop, step))) or step <= 0:
        raise ExpressionError("A grid needs finite ends and a positive step.")
    if stop < start:
        raise Undefined(f"The grid is empty: `to` ({stop}) is below `from` ({start}).")
    return int((stop - start) / step) + 1, lambda at: _logged(float(start + step * at))


def _logged(number: float) -> int | float:
    return int(number) if number.is_integer() and abs(number) < 1e15 else number


def _value(name: str, drawn: Drawn) -> Value:
    """A fraction or a percentage is a number that is shown as it was written."""
    if isinstance(drawn, list):
        return tuple(_value(name, item) for item in drawn)
    if not isinstance(drawn, str):
        return Given.written(number_text(float(drawn), 15), drawn)
    if _FRACTION_OR_PERCENTAGE.fullmatch(plain := plain_symbols(drawn).strip()):
        return Given.written(plain, as_number(Scope().value_of(plain)))
    return GivenText.of(name, drawn)
