"""One of a part's options."""

import re
import unicodedata

from gvd_quiz.drills.answers.base import Answer, Reading
from gvd_quiz.drills.errors import ExpressionError
from gvd_quiz.drills.language.display import DIGITS, value_text
from gvd_quiz.drills.language.evaluator import Scope
from gvd_quiz.drills.language.parser import parse, plain_symbols
from gvd_quiz.drills.language.tree import Constant, Node

YES_OR_NO = ("yes", "no")
_SYNONYMS = {"yes": "true", "no": "false", "true": "yes", "false": "no"}


class LabelAnswer(Answer[str]):
    @property
    def form(self) -> str:
        return f"one of: {', '.join(self.rules.options)}"

    def authored(self, source: str, scope: Scope) -> Node:
        is_option = source not in scope.values and self._named(source)
        return Constant(source) if is_option else parse(source)

    def expected(self, tree: Node, scope: Scope) -> str:
        text = value_text(scope.evaluate(tree))
        if not self.rules.options:
            raise ExpressionError(
                f"The answer is the text “{text}”, so it needs `options`. "
                "Calculations go under `let`, not `given`."
            )
        if not (options := self._named(text)):
            raise ExpressionError(f"“{text}” is not {self.form}.")
        return options[0]

    def read(self, typed: str) -> Reading[str]:
        options, word = self.rules.options, _folded(typed)
        candidates = (
            self._named(typed)
            or [option for option in options if word in _folded(option).split()]
            or [option for option in options if word and _folded(option).startswith(word)]
        )
        if len(candidates) != 1:
            raise ExpressionError(f"Type {self.form}.")
        return Reading(candidates[0], candidates[0])

    def matches(self, given: str, key: str) -> bool:
        return given == key

    def text(self, value: str, digits: int = DIGITS) -> str:
        return value

    def as_tree(self, value: str) -> Node:
        return Constant(value == "yes" if self.rules.options == YES_OR_NO else value)

    def _named(self, text: str) -> list[str]:
        """Case matters only between options that differ in nothing else."""
        if text.strip() in self.rules.options:
            return [text.strip()]
        word = _folded(text).replace(" ", "")
        words = {option: _folded(option).replace(" ", "") for option in self.rules.options}
        return [option for option in words if words[option] == word] or [
            option for option in words if words[option] == _SYNONYMS.get(word)
        ]


def _folded(text: str) -> str:
    plain = plain_symbols(unicodedata.normalize("NFKC", text)).casefold()
    return " ".join(re.sub(r"[$\"“”]|\.\s*$", "", plain).split())
