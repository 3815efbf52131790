"""One go at a drill: its numbers, its text and its marking."""

import random
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec import Struct

from gvd_quiz.cards import Card
from gvd_quiz.drill_spec import Drill
from gvd_quiz.drills import marking
from gvd_quiz.drills.errors import (
    DrillError,
    ExpressionError,
    KeyPath,
    RejectedDraw,
    UndefinedDraw,
    located,
)
from gvd_quiz.drills.figure import Figure
from gvd_quiz.drills.givens import Drawn, draw_givens, work_out
from gvd_quiz.drills.language.evaluator import Budget, Scope
from gvd_quiz.drills.language.tree import Node, names_in, substitute
from gvd_quiz.drills.parts import PosedPart, pose, require_fair
from gvd_quiz.drills.placeholders import fill
from gvd_quiz.drills.plotting import check_plots, figures
from gvd_quiz.verdict import Verdict

MAX_DRAWS = 2000


class Attempt(Struct, frozen=True):
    card: Card
    values: dict[str, Drawn]
    text: str
    hint: str
    solution: str
    why: str
    parts: tuple[PosedPart, ...]

    def mark(
        self, index: int, typed: str, earlier: Sequence[str] = (), exam: bool = False
    ) -> Verdict:
        """`earlier` is what was typed for the earlier parts, "" for a skipped one."""
        return marking.mark(
            self.parts[index], typed, lambda: self._carried_key(index, earlier), exam
        )

    def reading(self, index: int, typed: str) -> str:
        """How the input is understood, or "". It does not depend on the key."""
        try:
            return self.parts[index].answer.read(typed).text
        except ExpressionError:
            return ""

    def figures(self, typed: Sequence[str] = ()) -> tuple[Figure, ...]:
        """The plots, with those of the `typed` answers that are wrong and have a mark."""
        wrong = {
            index: given
            for index, given in self._understood(typed).items()
            if not self.parts[index].answer.matches(given, self.parts[index].value)
        }
        return figures(self.card.plots, work_out(_drill(self.card), self.values, Budget()), wrong)

    def _understood(self, typed: Sequence[str]) -> dict[int, Any]:
        return {
            index: part.answer.read(text).value
            for index, (part, text) in enumerate(zip(self.parts, typed, strict=False))
            if self.reading(index, text)
        }

    def _carried_key(self, index: int, earlier: Sequence[str]) -> marking.CarriedKey | None:
        carried: dict[Node, Node] = {}
        from_error = False
        for number, given in self._understood(earlier[:index]).items():
            part = self.parts[number]
            if names_in(part.tree):  # an answer of `2` must not replace every 2
                carried[part.tree] = part.answer.as_tree(given)
                from_error |= not part.answer.matches(given, part.value)
        if not carried:
            return None
        part = self.parts[index]
        try:
            scope = work_out(_drill(self.card), self.values, Budget(), carried=carried)
            value = part.answer.expected(substitute(part.tree, carried), scope)
        except (DrillError, ExpressionError):
            return None  # nothing follows from, say, a negative variance
        return marking.CarriedKey(value, from_error)


def draw(
    card: Card, rng: random.Random, on_undefined: Callable[[DrillError], None] | None = None
) -> Attempt:
    """Draws again while the values fail a requirement, are unfair or leave something undefined."""
    budget = Budget()
    refusals: Counter[KeyPath] = Counter()
    reasons: dict[KeyPath, DrillError] = {}
    for _ in range(MAX_DRAWS):
        try:
            return _attempt(card, draw_givens(_drill(card), rng, budget), budget, enforce=True)
        except (RejectedDraw, UndefinedDraw) as error:
            if on_undefined and isinstance(error, UndefinedDraw):
                on_undefined(error)
            refusals[error.key_path] += 1
            reasons[error.key_path] = error
            if budget.is_low:
                break
    [(path, _)] = refusals.most_common(1)
    raise DrillError(f"No values can be drawn: {reasons[path]}", path)


def replay(card: Card, values: Mapping[str, Drawn]) -> Attempt:
    return _attempt(card, values, Budget(), enforce=False)


def _attempt(card: Card, values: Mapping[str, Drawn], budget: Budget, enforce: bool) -> Attempt:
    drill = _drill(card)
    scope = work_out(drill, values, budget, enforce=enforce)
    parts = tuple(pose(part, index, scope) for index, part in enumerate(drill.ask))
    for index, part in enumerate(parts if enforce else ()):
        require_fair(part, index)
    check_plots(card.plots, scope, len(parts))
    return Attempt(
        card,
        {name: values[name] for name in drill.given},
        text=_filled(card.question, "drill", scope),
        hint=_filled(card.hint, "hint", scope),
        solution=_filled(card.answer, "solution", scope),
        why=_filled(card.why, "why", scope),
        parts=parts,
    )


def _filled(template: str, key: str, scope: Scope) -> str:
    with located(key):
        return fill(template, scope)


def _drill(card: Card) -> Drill:
    if not isinstance(card.task, Drill):
        raise DrillError("This card is not a drill.")
    return card.task
