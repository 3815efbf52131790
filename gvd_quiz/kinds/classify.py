"""An item to put under one of several labels."""

import random
from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

from msgspec import Struct
from msgspec.structs import replace

from gvd_quiz.cards import Card
from gvd_quiz.drills.errors import KeyPath
from gvd_quiz.errors import excerpt, suggest
from gvd_quiz.kinds.base import (
    Entry,
    EntryCards,
    EntryError,
    Kind,
    Labels,
    ParsedEntry,
    Sibling,
    position_among,
)
from gvd_quiz.kinds.exercise import Exercise, FixedText, Option, Prompt, either
from gvd_quiz.kinds.form import COMMON_FIELDS, Form, FormField, Texts, split_items
from gvd_quiz.verdict import Outcome, Verdict

DEFAULT_LABELS = {"G": "Generative", "D": "Discriminative"}


class ClassifyEntry(Entry, frozen=True):
    """Something to give one of the labels."""

    classify: str
    answer: str
    labels: Labels = ()


class Label(Struct, frozen=True):
    key: str
    name: str


class Classify(Struct, frozen=True, tag="classify"):
    """The card's answer is the name of one of these labels."""

    kind: ClassVar[str] = "classify"
    labels: tuple[Label, ...]


def _read(parsed: ParsedEntry) -> EntryCards:
    entry = parsed.get(ClassifyEntry)
    own_labels = entry.labels or parsed.header.labels
    labels = _labels(own_labels or DEFAULT_LABELS)
    names = [label.name for label in labels]
    if len(labels) < 2 or len(set(names)) < len(names):
        raise EntryError("labels", "Give two or more labels, all different.")
    index = position_among(entry.answer, names + [label.key for label in labels])
    if index is None:
        fix = suggest(entry.answer, names)
        if not own_labels:
            fix += " Or give your own: `labels: [one, another]`."
        message = f"The answer {excerpt(entry.answer)} is not among the labels. {fix}"
        raise EntryError("answer", message)
    answer = names[index % len(names)]
    card = Sibling("", entry.classify, answer, Classify(labels))
    return EntryCards(entry.classify, answer, (card,))


def _labels(labels: Labels) -> tuple[Label, ...]:
    if isinstance(labels, dict):
        return tuple(Label(key, name) for key, name in labels.items())
    initials = [name[0].upper() for name in labels]
    usable = len(set(initials)) == len(labels) and all(map(str.isalpha, initials))
    return tuple(map(Label, initials if usable else labels, labels))


class ClassifyExercise(Exercise):
    title = "Classify"
    options_fit_buttons = True

    def __init__(self, card: Card, rng: random.Random) -> None:
        super().__init__(card, rng)
        assert isinstance(card.task, Classify)
        options = tuple(Option(label.key.lower(), label.name) for label in card.task.labels)
        form = f"answer {either([option.key for option in options])}"
        self.prompts = (Prompt(card.answer, form, options=options),)
        self.answer = ""

    def mark(self, typed: str, earlier: Sequence[str], exam: bool) -> Verdict:
        chosen = self.chosen(0, typed)
        if len(chosen) != 1:
            return Verdict(Outcome.UNREADABLE, f"That is no label: {self.prompts[0].form}.")
        return Verdict(Outcome.RIGHT if chosen[0].text == self.card.answer else Outcome.WRONG)

    def details(self, typed: Sequence[str]) -> dict[str, Any]:
        chosen = self.chosen(0, typed[0])
        offered = tuple(option.text for option in self.prompts[0].options)
        return {"labels": (self.card.answer, chosen[0].text), "offered": offered} if chosen else {}

    def fixed(self) -> FixedText:
        labels = either([option.text for option in self.prompts[0].options])
        return replace(super().fixed(), question=f"{self.question}\n\n{labels}?")

    def texts(self) -> Iterator[tuple[KeyPath, str]]:
        yield ("classify",), self.question
        yield from ((("labels",), option.text) for option in self.prompts[0].options)
        yield from super().texts()


def _form_keys(texts: Texts) -> dict[str, object]:
    labels = split_items(texts["labels"], "[,\n]")
    return {"classify": texts["question"], "labels": labels, "answer": texts["answer"]}


CLASSIFY = Kind(
    name="classify",
    key="classify",
    entry=ClassifyEntry,
    task=Classify,
    read=_read,
    ask=ClassifyExercise,
    form=Form(
        {
            "question": FormField("Item", "A whale"),
            "labels": FormField("Labels", "Mammal, Fish"),
            "answer": FormField("Answer", "one of the labels"),
            **COMMON_FIELDS,
        },
        _form_keys,
    ),
)
