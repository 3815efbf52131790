"""One go at a drill: its numbers, its text and its marking."""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from msgspec import Struct

from gvd_quiz.cards import Card
from gvd_quiz.drill_spec import Drill
from gvd_quiz.drills import marking
from gvd_quiz.drills.answers.base import Reading
from gvd_quiz.drills.answers.region import THE_REST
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
from gvd_quiz.drills.language.display import value_text
from gvd_quiz.drills.language.evaluator import Scope
from gvd_quiz.drills.language.values import Budget, Call, Node, Points, Region, names_in, substitute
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
        typed = self._written_out([*earlier[:index], *[""] * (index - len(earlier)), typed])[-1]
        return marking.mark(
            self.parts[index], typed, lambda: self._carried_key(index, earlier), exam
        )

    def reading(self, index: int, typed: str) -> str:
        """How the input is understood, as card text, or "". It does not depend on the key."""
        try:
            return self.parts[index].marker.shown(typed)
        except ExpressionError:
            return ""

    def figures(self, typed: Sequence[str] = ()) -> tuple[Figure, ...]:
        """The plots, with those of the `typed` answers that are wrong and have a mark."""
        wrong = {
            index: reading.value
            for index, reading in self._understood(typed).items()
            if not self.parts[index].is_right(reading.value)
        }
        return figures(self.card.plots, work_out(_drill(self.card), self.values, Budget()), wrong)

    def key_given(self, index: int, replacements: Mapping[Node, Node]) -> Any:
        """A part's answer if these expressions had those values. None if it then has none."""
        part = self.parts[index]
        try:
            scope = work_out(_drill(self.card), self.values, Budget(), carried=replacements)
            return part.marker.answer.expected(substitute(part.tree, replacements), scope)
        except (DrillError, ExpressionError):
            return None  # nothing follows from, say, a negative variance

    def _written_out(self, answers: Sequence[str]) -> list[str]:
        """With "otherwise" as all that lies outside the last region that was asked for."""
        written, last = list(answers), None
        for at, (part, typed) in enumerate(zip(self.parts, answers, strict=False)):
            if isinstance(part.value, Region):
                if last is not None and THE_REST.fullmatch(typed):
                    written[at] = value_text(~last, 15)
                try:
                    last = part.marker.read(written[at]).value
                except ExpressionError:
                    last = part.value
        return written

    def _understood(self, typed: Sequence[str]) -> dict[int, Reading[Any]]:
        readings = {}
        for index, (part, text) in enumerate(
            zip(self.parts, self._written_out(typed), strict=False)
        ):
            with suppress(ExpressionError):
                readings[index] = part.marker.read(text)
        return readings

    def _carried_key(self, index: int, earlier: Sequence[str]) -> marking.CarriedKey | None:
        carried: dict[Node, Node] = {}
        from_error = False
        for number, reading in self._understood(earlier[:index]).items():
            part = self.parts[number]
            is_right = part.is_right(reading.value)
            # An answer of `2` must not replace every 2.
            pairs = {old: new for old, new in _carried(part, reading, is_right) if names_in(old)}
            carried |= pairs
            from_error |= bool(pairs) and not is_right
        value = self.key_given(index, carried) if carried else None
        return None if value is None else marking.CarriedKey(value, from_error)


def _carried(part: PosedPart, reading: Reading[Any], is_right: bool) -> Iterator[tuple[Node, Node]]:
    """The author's expression, and each item of it, with what the learner gave in its place."""
    theirs = part.marker.answer.as_tree(reading.value)
    if isinstance(reading.value, Points) and isinstance(part.scope.evaluate(part.tree), tuple):
        if is_right:  # in any order, which must not swap the list's items
            return
        theirs = Call("list", reading.trees)
    waiting = [(part.tree, theirs)]
    while waiting:
        old, new = waiting.pop()
        yield old, new
        match old, new:
            case Call("list", olds), Call("list", news) if len(olds) == len(news):
                waiting += zip(olds, news, strict=True)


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
