"""A part's answer type, with its `unit`, `up_to`, `form` and `right_if` as steps around it."""

import math
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec.structs import replace

from gvd_quiz.cardtext.escaping import plain_to_markdown
from gvd_quiz.drill_spec import AnswerType, Part
from gvd_quiz.drills.answers import units
from gvd_quiz.drills.answers.array import MatrixAnswer, VectorAnswer, entries_of
from gvd_quiz.drills.answers.base import Answer, Reading, Rules, Tolerance
from gvd_quiz.drills.answers.equation import EquationAnswer
from gvd_quiz.drills.answers.forms import FORMS, is_rounded
from gvd_quiz.drills.answers.formula import FormulaAnswer
from gvd_quiz.drills.answers.label import YES_OR_NO, LabelAnswer, PickAllAnswer
from gvd_quiz.drills.answers.notation import tidy
from gvd_quiz.drills.answers.number import NumberAnswer, ProbabilityAnswer
from gvd_quiz.drills.answers.number_set import SetAnswer
from gvd_quiz.drills.answers.region import RegionAnswer
from gvd_quiz.drills.errors import ExpressionError
from gvd_quiz.drills.language.comparison import Comparison
from gvd_quiz.drills.language.display import DIGITS, as_fraction, value_text
from gvd_quiz.drills.language.evaluator import Scope
from gvd_quiz.drills.language.printer import exactly, expression_latex, expression_text
from gvd_quiz.drills.language.values import (
    Call,
    Constant,
    Node,
    Points,
    Probability,
    Region,
    Value,
    as_tree,
    flattened,
    has_formula,
    is_whole,
    mapped,
    substitute,
    variables_in,
)

ANSWER_TYPES: dict[AnswerType, type[Answer[Any]]] = {
    "number": NumberAnswer,
    "probability": ProbabilityAnswer,
    "set": SetAnswer,
    "region": RegionAnswer,
    "formula": FormulaAnswer,
    "equation": EquationAnswer,
    "vector": VectorAnswer,
    "matrix": MatrixAnswer,
    "label": LabelAnswer,
}
_NUMBERS = ("number", "probability", "set", "vector", "matrix")
# The types with which each setting makes sense. "formulas" is a vector or a matrix of them.
_SUITS = {
    "`unit`": ("number", "set", "vector", "matrix"),
    "`up_to`": ("formula", "formulas", "vector", "matrix"),
    "`form: factored`": ("number", "formula", "formulas", "equation"),
    "`form: expanded`": ("formula", "formulas", "equation"),
    "`form: fraction`": (*_NUMBERS, "formula", "formulas"),
    "`form: exact`": (*_NUMBERS, "formula", "formulas", "equation"),
    "`form: decimal`": _NUMBERS,
}
_UP_TO = {"constant": "up to a constant", "scale": "up to scale", None: ""}
_CONSTANT_LETTERS = ("c", "C", "k", "K")


class Marker:
    def __init__(self, part: Part, rules: Rules, source: str, scope: Scope) -> None:
        """`source` is the part's `answer`, with its placeholders filled in."""
        if part.up_to == "constant":
            taken = {variable.name.lower() for variable in rules.variables}
            letters = tuple(each for each in _CONSTANT_LETTERS if each.lower() not in taken)
            rules = replace(rules, constants=letters)
        self.part = part
        self.answer = _answer_type(part, rules, source, scope)
        self._form = FORMS[part.form] if part.form else None
        self._is_exact = part.form not in (None, "decimal")

    @property
    def instruction(self) -> str:
        """What to type. It gives nothing away about the key."""
        precision = "" if self._is_exact else self.answer.precision
        kind, rest = self.answer.kind, ", ".join(filter(None, (self.conditions, precision)))
        gap = "; " if "," in kind else " " if self.part.unit else ", "
        return kind + gap + rest if rest else kind

    @property
    def conditions(self) -> str:
        unit = f"in {self.part.unit}" if self.part.unit else ""
        form = self._form.wanted if self._form else ""
        return ", ".join(filter(None, (unit, form, _UP_TO[self.part.up_to])))

    def read(self, typed: str) -> Reading[Any]:
        reading, unit = self._read_with_unit(typed)
        if not unit or units.is_spelling_of(unit, self.part.unit):
            return reading
        value = mapped(reading.value, units.converter(unit, self.part.unit))
        return replace(reading, value=value, other=None)

    def shown(self, typed: str) -> str:
        """How the input is understood, as card text. It converts no unit, which would be slow."""
        reading, unit = self._read_with_unit(typed)
        if isinstance(self.answer, LabelAnswer):
            return "; ".join(reading.value)
        return f"${reading.latex}${_after_number(unit)}"

    def matches(self, given: Any, key: Any) -> bool:
        return self._compared(given, key, self.answer.matches)

    def is_rough(self, given: Any, key: Any, fewest_digits: int = 2) -> bool:
        return self._compared(given, key, lambda a, b: self.answer.is_rough(a, b, fewest_digits))

    def is_only_near(self, reading: Reading[Any], key: Any) -> bool:
        """For a form that leaves no room for rounding: 33/100 is not 1/3."""
        if not self._is_exact or self.part.right_if or any(map(is_rounded, reading.trees)):
            return False
        return not self._is_exactly(reading.value, key)

    def form_fault(self, reading: Reading[Any], key: Any) -> str:
        if not self._form:
            return ""
        if fault := next(filter(None, map(self._form.fault, reading.trees)), ""):
            return fault
        is_rounding = self._is_exact and not (
            self.part.right_if or self._is_exactly(reading.value, key)
        )
        return "Give it exactly, not as a rounded decimal." if is_rounding else ""

    def text(self, value: Any, digits: int = DIGITS) -> str:
        """As a learner could type it."""
        if isinstance(self.answer, LabelAnswer):
            return "; ".join(value)
        unit = self.part.unit
        return expression_text(self._tree(value), digits) + " " * (unit not in "%°") + unit

    def typeset(self, value: Any, digits: int = DIGITS) -> str:
        """As card text."""
        if isinstance(self.answer, LabelAnswer):
            return "; ".join(value)
        if isinstance(value, Points | Region) and value_text(value) in ("none", "all x"):
            return value_text(value)
        constant = f" + {self.answer.rules.constants[0]}" if self._takes_constant else ""
        latex = expression_latex(self._tree(value), digits)
        return f"${latex}{constant}${_after_number(self.part.unit)}"

    @property
    def _takes_constant(self) -> bool:
        return isinstance(self.answer, FormulaAnswer) and bool(self.answer.rules.constants)

    def _read_with_unit(self, typed: str) -> tuple[Reading[Any], str]:
        if not self.part.unit:
            return self.answer.read(typed), ""
        text = tidy(typed)
        ways = [*units.splits(text), *_with_label(text, self.part.unit)]
        if text[-1] in ")]}":  # the unit of the last entry
            ways += [(value + text[-1], unit) for value, unit in units.splits(text[:-1])]
        ways = [way for way in ways if way[1].count("(") == way[1].count(")")]
        own = [way for way in ways if units.is_spelling_of(way[1], self.part.unit)]
        failure = None
        for value, unit in (*own, (text, ""), *ways):
            # The unit may follow each entry of a vector or a set.
            each_entry = rf"(?<=[\d)])\s*{re.escape(unit)}(?=\s*(?:[,;)\]}}]|or\b|and\b))"
            bare = re.sub(each_entry, "", value) if unit else value
            if isinstance(self.answer, NumberAnswer) and re.search(r"\s[^\W\d]{3,}$", bare):
                with suppress(ExpressionError):
                    return self.answer.read_without_noun(bare), unit
                continue
            try:
                return self.answer.read(bare), unit
            except ExpressionError as error:
                failure = error if not unit else failure
        raise failure or ExpressionError(f"Give a number in {self.part.unit}.")

    def _is_exactly(self, given: Any, key: Any) -> bool:
        strict = type(self.answer)(replace(self.answer.rules, tolerance=Tolerance(0)))
        return self._compared(given, key, strict.matches)

    def _compared(self, given: Any, key: Any, test: Callable[[Any, Any], bool]) -> bool:
        if not self.part.up_to:
            return test(given, key)
        givens, constants = [given], self.answer.rules.constants
        if letters := [each for each in variables_in(*_trees(given)) if each.name in constants]:
            settings: list[dict[Node, Node]] = [
                dict.fromkeys(letters, Constant(c)) for c in (1.7, 0.6)
            ]
            givens = [_each(given, partial(substitute, replacements=each)) for each in settings]
        return all(
            (aligned := self._aligned(key, each)) is not None and test(each, aligned)
            for each in givens
        )

    def _aligned(self, key: Any, given: Any) -> Any:
        """The key, times the factor or plus the constant that brings it nearest to the answer."""
        givens, keys = entries_of(given), entries_of(key)
        if len(givens) != len(keys):
            return None
        pairs = list(map(_reference_values, givens, keys))
        if None in pairs:
            return None
        values = [pair for pair in pairs if pair]
        if self.part.up_to == "constant":
            shifts = [one - other for one, other in values]
            if isinstance(keys[0], float):  # a list of numbers shares one, as logits do
                return mapped(key, lambda number: number + shifts[0])
            rest = iter(shifts)
            return _each(key, lambda tree: Call("+", (tree, Constant(next(rest)))))
        one, other = max(values, key=lambda pair: abs(pair[1]))
        if not one or not other:
            return key
        if not isinstance(keys[0], float):
            return _each(key, lambda tree: Call("*", (Constant(one / other), tree)))
        are_whole = all(is_whole(a) and is_whole(b) for a, b in values)
        if are_whole and any(round(a) * round(other) != round(b) * round(one) for a, b in values):
            return None
        return mapped(key, lambda number: number * one / other)

    def _tree(self, value: Any) -> Node:
        tree = self.answer.as_tree(value)
        numbers = [each for each in flattened(value) if isinstance(each, float)]
        if self._form and self._is_exact:
            if isinstance(value, Points) and numbers:
                tree = Call("set", tuple(map(as_tree, numbers)))
            return _each_leaf(tree, self._form.applied)
        are_simple = isinstance(value, tuple) and all(
            as_fraction(n, 60) is not None for n in numbers
        )
        is_exact = self.answer.rules.tolerance.amount == 0 or are_simple
        return exactly(tree) if is_exact and not self._form else tree


def _answer_type(part: Part, rules: Rules, source: str, scope: Scope) -> Answer[Any]:
    name = part.type or ("label" if part.options else None)
    if name in ("formula", "equation") and not rules.variables:
        raise ExpressionError(f"The type {name} needs `variables`, such as [x, y].")
    if name == "label":
        value = scope.evaluate(LabelAnswer(rules).authored(source, scope))
    else:
        own = {variable.name: variable for variable in rules.variables}
        value = replace(scope, makes_regions=not own).at(own).value_of(source)
    if name is None or (name == "formula" and isinstance(value, tuple)):
        name = _type_of(value, bool(rules.variables))
    if isinstance(value, bool) and not part.options:
        rules = replace(rules, options=YES_OR_NO)
    kind = "formulas" if rules.variables and name in ("vector", "matrix") else name
    settings = {"`unit`": part.unit, "`up_to`": part.up_to, f"`form: {part.form}`": part.form}
    for setting in filter(settings.get, settings):
        if kind not in _SUITS[setting]:
            what = f"a {name} of formulas" if kind == "formulas" else f"the type {name}"
            raise ExpressionError(f"{setting} does not suit {what}.")
    is_list = name == "label" and isinstance(value, tuple)
    return (PickAllAnswer if is_list else ANSWER_TYPES[name])(rules)


def _type_of(value: Value, has_variables: bool) -> AnswerType:
    match value:
        case tuple() if any(isinstance(item, tuple) for item in value):
            return "matrix"
        case tuple() if value and not any(isinstance(item, Points) for item in value):
            return "vector"
        case Call("=="):
            return "equation"
        case _ if has_variables or has_formula(value):
            return "formula"
        case tuple() | Points():
            return "set"
        case Region():
            return "region"
        case str() | bool():
            return "label"
    return "probability" if isinstance(value, Probability) else "number"


def _with_label(text: str, unit: str) -> list[tuple[str, str]]:
    """A unit that is only a label may be any text, before the number too if it is a currency."""
    label = tidy(unit)
    ends = (text.removesuffix(label), text.removeprefix(label) if not label.isalnum() else text)
    return [(value.strip(), label) for value in ends if value != text and not value[-1:].isalpha()]


def _after_number(unit: str) -> str:
    return plain_to_markdown(" " * (unit not in "%°") + unit.replace("$", r"\$"))


def _trees(value: Any) -> list[Node]:
    return [each for each in entries_of(value) if not isinstance(each, float)]


def _each(value: Any, change: Callable[[Node], Node]) -> Any:
    return (
        tuple(_each(item, change) for item in value) if isinstance(value, tuple) else change(value)
    )


def _each_leaf(tree: Node, change: Callable[[Node], Node]) -> Node:
    if isinstance(tree, Call) and tree.function in ("list", "set", "=="):
        return Call(tree.function, tuple(_each_leaf(each, change) for each in tree.arguments))
    return change(tree)


def _reference_values(given: Any, key: Any) -> tuple[float, float] | None:
    if isinstance(key, float):
        return (given, key) if math.isfinite(given) else None
    return Comparison.of(given, key).reference_values()
