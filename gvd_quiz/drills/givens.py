"""Drawing a drill's givens, and working out what follows from them."""

import math
import random
import re
from collections.abc import Mapping
from decimal import Decimal

from gvd_quiz.drill_spec import Drill, Grid, Literals
from gvd_quiz.drills.errors import ExpressionError, RejectedDraw, Undefined, located
from gvd_quiz.drills.language.display import decimal, number_text
from gvd_quiz.drills.language.evaluator import Budget, Scope
from gvd_quiz.drills.language.functions import BRACKETS_OPTIONAL
from gvd_quiz.drills.language.parser import NAME, NUMBER, parse, plain_symbols
from gvd_quiz.drills.language.tree import Node, names_in, substitute
from gvd_quiz.drills.language.values import Given, GivenText, Value, as_number, as_truth

Drawn = int | float | str | list["Drawn"]  # a given as it is logged, in JSON

_PLAIN_NUMBER = re.compile(rf"(?![-+]?0\d)[-+]?{NUMBER}")  # 007 is text
_FRACTION_OR_PERCENTAGE = re.compile(rf"[-+]?{NUMBER}(/{NUMBER}|%)")
_RESERVED = BRACKETS_OPTIONAL | {"and", "or", "not"}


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


def literal(text: Literals) -> Drawn:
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
    for name in drill.given:
        with located("given", name):
            _check_name(name, values)
            if name not in drawn:
                raise ExpressionError(f"No value was drawn for “{name}”.")
            values[name] = _value(name, drawn[name])
    waiting = dict(enumerate(drill.require if enforce else ()))
    for name, source in drill.let.items():
        _enforce(waiting, scope, undefined=drill.let.keys() - values.keys())
        with located("let", name):
            _check_name(name, values)
            values[name] = scope.evaluate(substitute(parse(source), carried or {}))
    _enforce(waiting, scope, undefined=set())
    return scope


def _enforce(waiting: dict[int, str], scope: Scope, undefined: set[str]) -> None:
    for index, source in list(waiting.items()):
        with located("require", index):
            scope.budget.spend(1)
            if names_in(parse(source)) & undefined:
                continue
            if not as_truth(scope.value_of(waiting.pop(index))):
                raise RejectedDraw(f"“{source}” does not hold.", ("require", index))


def _check_name(name: str, taken: Mapping[str, Value]) -> None:
    if not re.fullmatch(NAME, name) or plain_symbols(name) != name:
        raise ExpressionError(f"“{name}” cannot be a name. Use letters, digits and _.")
    if name in _RESERVED or name in taken:
        raise ExpressionError(f"The name “{name}” is taken. Choose another.")


def _from_grid(grid: Grid, rng: random.Random, scope: Scope) -> Drawn:
    start, stop, step = (
        decimal(as_number(scope.value_of(source))) for source in (grid.start, grid.stop, grid.step)
    )
    if not all(map(Decimal.is_finite, (start, stop, step))) or step <= 0:
        raise ExpressionError("A grid needs finite ends and a positive step.")
    if stop < start:
        raise Undefined(f"The grid is empty: `to` ({stop}) is below `from` ({start}).")
    return _logged(float(start + step * rng.randint(0, int((stop - start) / step))))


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
