"""The fields of each kind of card, and the deck entry that they make."""

import re
from collections.abc import Callable, Mapping

from msgspec import Struct

from gvd_quiz.deckfile.keys import tag_list
from gvd_quiz.errors import UserError

Texts = Mapping[str, str]  # by field; a ticked box is "true"
Entry = dict[str, object]


class Field(Struct, frozen=True):
    label: str
    placeholder: str = ""
    required: bool = True


class Form(Struct, frozen=True):
    title: str
    fields: dict[str, Field]  # kinds share the names, so that changing kind keeps what was typed
    own_keys: Callable[[Texts], Entry]

    def entry(self, texts: Texts) -> Entry:
        for name, field in self.fields.items():
            if field.required and not texts[name]:
                raise Unfinished(name, f"“{field.label}” is still empty.")
        keys = self.own_keys(texts) | {"why": texts["why"], "tags": tag_list(texts["tags"])}
        return {key: value for key, value in keys.items() if value}


class Unfinished(UserError):
    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


def _flashcard(texts: Texts) -> Entry:
    flags = {name: bool(texts[name]) for name in ("reverse", "type_in")}
    return {"q": texts["question"], "a": texts["answer"], **flags}


def _classify(texts: Texts) -> Entry:
    labels = _items(texts["labels"], "[,\n]")
    return {"classify": texts["question"], "labels": labels, "answer": texts["answer"]}


def _choose(texts: Texts) -> Entry:
    right, wrong = _items(texts["answer"], "\n"), _items(texts["wrong"], "\n")
    answer = right if len(right) > 1 else right[0]
    return {"choose": texts["question"], "options": right + wrong, "answer": answer}


def _items(text: str, separator: str) -> list[str]:
    return [item.strip() for item in re.split(separator, text) if item.strip()]


_QUESTION = Field("Question", "Markdown, with maths between $ signs")
_EXTRAS = {
    "why": Field("Why", "optional; shown with the answer", required=False),
    "tags": Field("Tags", "optional; with commas between", required=False),
}
FORMS = {
    "flashcard": Form(
        "Flashcard",
        {
            "question": _QUESTION,
            "answer": Field("Answer"),
            "reverse": Field("Also ask it the other way round", required=False),
            "type_in": Field("Type the answer", required=False),
            **_EXTRAS,
        },
        _flashcard,
    ),
    "cloze": Form(
        "Cloze",
        {"question": Field("Text", "Mark each gap ==like this=="), **_EXTRAS},
        lambda texts: {"cloze": texts["question"]},
    ),
    "classify": Form(
        "Classify",
        {
            "question": Field("Item", "A whale"),
            "labels": Field("Labels", "Mammal, Fish"),
            "answer": Field("Answer", "one of the labels"),
            **_EXTRAS,
        },
        _classify,
    ),
    "choose": Form(
        "Choose",
        {
            "question": _QUESTION,
            "answer": Field("Right", "one option, or one on each line"),
            "wrong": Field("Wrong", "one option on each line"),
            **_EXTRAS,
        },
        _choose,
    ),
}
