"""The table of answer types, and which one a part has."""

from typing import Any

from msgspec.structs import replace

from gvd_quiz.drill_spec import AnswerType, Part
from gvd_quiz.drills.answers.base import Answer, Rules
from gvd_quiz.drills.answers.formula import FormulaAnswer
from gvd_quiz.drills.answers.label import YES_OR_NO, LabelAnswer
from gvd_quiz.drills.answers.number import NumberAnswer, ProbabilityAnswer
from gvd_quiz.drills.answers.points import SetAnswer
from gvd_quiz.drills.answers.region import RegionAnswer
from gvd_quiz.drills.errors import ExpressionError
from gvd_quiz.drills.language.evaluator import Scope
from gvd_quiz.drills.language.values import GivenText, Points, Probability, Region

ANSWER_TYPES: dict[AnswerType, type[Answer[Any]]] = {
    "number": NumberAnswer,
    "probability": ProbabilityAnswer,
    "set": SetAnswer,
    "region": RegionAnswer,
    "formula": FormulaAnswer,
    "label": LabelAnswer,
}
_TYPE_OF_VALUE: dict[type, AnswerType] = {
    Probability: "probability",
    Points: "set",
    tuple: "set",
    Region: "region",
    str: "label",
    GivenText: "label",
    bool: "label",
}


def answer_type(part: Part, rules: Rules, scope: Scope) -> Answer[Any]:
    name = part.type
    if name is None and (part.variables or part.options):
        name = "formula" if part.variables else "label"
    if name is None or (name == "label" and not part.options):
        value = scope.value_of(part.answer)
        name = name or _TYPE_OF_VALUE.get(type(value), "number")
        if isinstance(value, bool):
            rules = replace(rules, options=YES_OR_NO)
    if part.unit:
        if name != "number":
            raise ExpressionError(f"Only a number can have a `unit`, and this is a {name}.")
        # 1e-19 J is no rounding error.
        rules = replace(rules, tolerance=replace(rules.tolerance, zero=0))
    return ANSWER_TYPES[name](rules)
