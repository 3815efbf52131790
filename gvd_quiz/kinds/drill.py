"""A problem whose numbers are drawn afresh each time. `drills/` draws and marks it."""

import random
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from gvd_quiz.cards import Card
from gvd_quiz.drill_spec import Drill, Plot
from gvd_quiz.drills.errors import KeyPath
from gvd_quiz.drills.figure import Figure
from gvd_quiz.kinds.base import (
    Entry,
    EntryCards,
    Kind,
    ParsedEntry,
    Sibling,
)
from gvd_quiz.kinds.exercise import Exercise, FixedText, Option, Prompt, either, lettered
from gvd_quiz.verdict import Verdict

if TYPE_CHECKING:
    from gvd_quiz.drills.parts import PosedPart


class DrillEntry(Entry, frozen=True):
    """A problem whose numbers are drawn afresh each time."""

    drill: str
    solution: str = ""
    plot: tuple[Plot, ...] = ()


def _read(parsed: ParsedEntry) -> EntryCards:
    entry, drill = parsed.get(DrillEntry), parsed.get(Drill)
    card = Sibling("", entry.drill, entry.solution, drill, entry.plot)
    identity = "\n".join(f"{part.prompt}\n{part.answer}" for part in drill.ask)
    return EntryCards(entry.drill, identity, (card,))


class DrillExercise(Exercise):
    """Raises DrillError if no values can be drawn."""

    varies = True
    title = "Drill"
    answer_heading = "Working"

    def __init__(self, card: Card, rng: random.Random) -> None:
        from gvd_quiz.drills.attempt import draw  # brings in numpy

        super().__init__(card, rng)
        self.attempt = attempt = draw(card, rng)
        self.question, self.hint = attempt.text, attempt.hint
        self.answer, self.why = attempt.solution, attempt.why
        self.prompts = tuple(map(_prompt, attempt.parts))

    def mark(self, typed: str, earlier: Sequence[str], exam: bool) -> Verdict:
        *before, latest = self._spelled_out([*earlier, typed])
        return self.attempt.mark(len(before), latest, before, exam)

    def reading(self, index: int, typed: str) -> str:
        return "" if self.prompts[index].options else self.attempt.reading(index, typed)

    def figures(self, typed: Sequence[str]) -> tuple[Figure, ...]:
        return self.attempt.figures(self._spelled_out(typed))

    def details(self, typed: Sequence[str]) -> dict[str, Any]:
        return {"values": self.attempt.values}

    def fixed(self) -> FixedText:
        from gvd_quiz.cardtext.escaping import plain_to_markdown

        parts, prompts, keys = self.attempt.parts, [], []
        for part, letter in zip(parts, lettered([""] * len(parts)), strict=True):
            label = f"({letter.key}) " if len(parts) > 1 else ""
            choices = f" ({either(part.options)})" if part.options else ""
            prompts.append(f"{label}{part.prompt.strip()}{choices}")
            keys.append(label + (part.key if part.options else plain_to_markdown(part.key)))
        question = "\n".join([self.question.strip(), "", *prompts])
        why = "\n\n".join(filter(None, (self.answer.strip(), self.why.strip())))
        return FixedText(question, "\n".join(keys), self.hint, why)

    def texts(self) -> Iterator[tuple[KeyPath, str]]:
        yield ("drill",), self.question
        yield ("solution",), self.answer
        for at, part in enumerate(self.attempt.parts):
            yield ("ask", at, "prompt"), part.prompt
            for mistake in part.mistakes:
                yield ("ask", at, "mistakes", mistake.index, "say"), mistake.say
        yield from super().texts()

    def _spelled_out(self, answers: Sequence[str]) -> list[str]:
        return [
            chosen[0].text if (chosen := self.chosen(index, typed)) else typed
            for index, typed in enumerate(answers)
        ]


def _prompt(part: "PosedPart") -> Prompt:
    options = lettered(part.options)
    if any(len(text) == 1 for text in part.options):  # or `b` could name the option `A`
        options = tuple(Option(text.lower(), text) for text in part.options)
    return Prompt(part.key, part.form, part.prompt, options)


DRILL = Kind(
    name="drill",
    key="drill",
    entry=DrillEntry,
    more_keys=(Drill,),
    task=Drill,
    read=_read,
    ask=DrillExercise,
)
