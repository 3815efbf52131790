"""The fields in which the app lets a learner write a card, and the deck entry that they make."""

import re
from collections.abc import Callable, Mapping

from msgspec import Struct

from gvd_quiz.errors import UserError

Texts = Mapping[str, str]  # by field; a ticked box is "true"


class FormField(Struct, frozen=True):
    label: str
    placeholder: str = ""
    required: bool = True


class EmptyFieldError(UserError):
    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


class Form(Struct, frozen=True):
    fields: dict[str, FormField]  # kinds share the names, so changing kind keeps what was typed
    own_keys: Callable[[Texts], dict[str, object]]

    def entry(self, texts: Texts) -> dict[str, object]:
        for name, field in self.fields.items():
            if field.required and not texts[name]:
                raise EmptyFieldError(name, f"“{field.label}” is still empty.")
        tags = tuple(dict.fromkeys(split_items(texts["tags"], ",")))
        keys = self.own_keys(texts) | {"why": texts["why"], "tags": tags}
        return {key: value for key, value in keys.items() if value}


QUESTION_FIELD = FormField("Question", "Markdown, with maths between $ signs")
COMMON_FIELDS = {
    "why": FormField("Why", "optional; shown with the answer", required=False),
    "tags": FormField("Tags", "optional; with commas between", required=False),
}


def editing_form(values: Mapping[str, object], keys: Mapping[str, str], usual: Form) -> Form:
    """For an entry that exists. `keys` has the deck key of each field, and its others stay."""
    fields = {name: usual.fields[name] for name in (*keys, "why", "tags") if name in usual.fields}

    def own_keys(texts: Texts) -> dict[str, object]:
        typed = {key: texts[name] for name, key in keys.items() if name in fields}
        return {**values, **{k: text for k, text in typed.items() if text != str(values.get(k))}}

    return Form(fields, own_keys)


def split_items(text: str, separator: str) -> list[str]:
    return [item.strip() for item in re.split(separator, text) if item.strip()]
