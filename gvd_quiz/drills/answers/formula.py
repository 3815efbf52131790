"""A formula, which is right if it has the key's values."""

import re
from contextlib import suppress

from msgspec.structs import replace

from gvd_quiz.drills.answers.base import Answer, Reading
from gvd_quiz.drills.answers.notation import decimal_commas, last_step, tidy
from gvd_quiz.drills.answers.vocabulary import UnknownWord, parse_typed
from gvd_quiz.drills.errors import ExpressionError, Undefined
from gvd_quiz.drills.language.algebra import combined, value_in
from gvd_quiz.drills.language.comparison import Comparison, Likeness
from gvd_quiz.drills.language.evaluator import CONSTANTS, Scope
from gvd_quiz.drills.language.functions import FUNCTIONS
from gvd_quiz.drills.language.printer import exactly, expression_latex
from gvd_quiz.drills.language.values import (
    Call,
    Constant,
    Formula,
    Name,
    Node,
    Variable,
    as_number,
    as_tree,
    functions_in,
    substitute,
    variables_in,
    walk,
)

_COST_PER_SIGN = 25


class FormulaAnswer(Answer[Node]):
    @property
    def kind(self) -> str:
        return f"a formula in {self.names}"

    @property
    def names(self) -> str:
        return ", ".join(variable.name for variable in self.rules.variables)

    def expected(self, tree: Node, scope: Scope) -> Node:
        key = self.evaluated(tree, scope)
        Comparison.of(key, key)
        return key

    def evaluated(self, tree: Node, scope: Scope) -> Node:
        """The formula with this attempt's numbers in it."""
        if not self.rules.variables:
            raise ExpressionError("A formula needs `variables`, such as [x, y].")
        own = {variable.name: variable for variable in self.rules.variables}
        value = replace(scope, makes_regions=False).at(own).evaluate(tree)
        key = value if isinstance(value, Formula) else Constant(as_number(value))
        for name in functions_in(key) & FUNCTIONS.keys():
            if not FUNCTIONS[name].for_learners:
                raise ExpressionError(f"A learner could not type {name}(…) of a variable.")
        for variable in variables_in(key):
            if variable.name not in own:
                raise ExpressionError(f"“{variable.name}” is not among the `variables`.")
        scope.budget.spend(sum(1 for _ in walk(key)) * _COST_PER_SIGN)
        return key

    def read(self, typed: str) -> Reading[Node]:
        text = tidy(typed)
        reading = self.read_side(last_step(text))
        for step in re.split(r"(?<![<>!])[=≈]+", text)[:-1]:
            if self._contradicts(step, reading.value):
                raise ExpressionError("The two sides of that “=” differ. Type just the formula.")
        return reading

    def read_side(self, text: str) -> Reading[Node]:
        rules = self.rules
        variables = {each: Variable(each, (0.5, 3)) for each in rules.constants}
        variables |= {variable.name: variable for variable in rules.variables}
        try:
            tree, doubt = parse_typed(decimal_commas(text), {name: name for name in variables})
        except UnknownWord as error:
            raise ExpressionError(f"“{error.word}” is not known here. Use {self.names}.") from error
        numbers: dict[Node, Node] = {
            Name(name): as_tree(value) for name, value in CONSTANTS.items()
        }
        typed = substitute(tree, {Name(name): each for name, each in variables.items()})
        formula = substitute(typed, numbers)
        if isinstance(tree, Call) and tree.function in ("<", ">", "<=", ">=", "!=", "±", "list"):
            raise ExpressionError("Give one formula.")
        try:
            Comparison.of(formula, formula)
        except Undefined as error:
            raise ExpressionError("That formula has no value. Does it divide by zero?") from error
        return Reading(formula, expression_latex(tree, 15), (typed,), doubt)

    def matches(self, given: Node, key: Node) -> bool:
        return self._likeness(given, key) is Likeness.SAME

    def is_rough(self, given: Node, key: Node, fewest_digits: int = 2) -> bool:
        return fewest_digits == 1 and self._likeness(given, key) is Likeness.ROUNDED

    def as_tree(self, value: Node) -> Node:
        return exactly(value)

    def remark(self, given: Node, key: Node) -> str:
        if self._likeness(given, key) is Likeness.NARROWER:
            return "That is right only where it has a value, and the answer has more."
        opposite = as_tree(combined("negative", value_in(key)))
        return "The sign is reversed." if self.matches(given, opposite) else ""

    def _likeness(self, given: Node, key: Node) -> Likeness:
        tolerance = self.rules.tolerance
        return Comparison.of(given, key).likeness(tolerance.amount, tolerance.relative)

    def _contradicts(self, step: str, last: Node) -> bool:
        """A step such as `f'(x)`, `y` or `dy/dx` only names the answer."""
        with suppress(ExpressionError):
            earlier = self.read_side(step).value
            is_name = not isinstance(earlier, Call) or re.fullmatch(r"\s*\w\([\w, ]+\)\s*", step)
            return not is_name and not self.matches(last, earlier)
        return False
