"""Decks and cards, as every layer sees them."""

from typing import ClassVar, Protocol, runtime_checkable

from msgspec import Struct

from gvd_quiz.drill_spec import Plot


@runtime_checkable
class Task(Protocol):
    """What a card of some kind holds beyond its question and answer. See `kinds/`."""

    kind: ClassVar[str]


class Card(Struct, frozen=True, omit_defaults=True):
    """One thing to schedule: each direction of a pair and each cloze gap is a card.

    All text is source text. A drill's question and answer are its statement and its worked
    solution, with their placeholders.
    """

    key: str  # `deck:name` or `deck:name:sibling`, the same on every machine
    deck: str
    question: str
    answer: str
    line: int
    task: Task | None = None  # None: recall the answer, then grade yourself
    id: str = ""  # the author's
    sibling: str = ""  # "reverse", a gap's number or text, or "" for the forward direction
    family: str = ""  # `deck:name`, shared by siblings; "" for an only card
    tags: tuple[str, ...] = ()  # the deck's, then its own
    hint: str = ""
    why: str = ""
    plots: tuple[Plot, ...] = ()

    @property
    def kind(self) -> str:
        return self.task.kind if self.task else "flashcard"


class Deck(Struct, frozen=True, omit_defaults=True):
    id: str
    title: str
    path: str
    description: str = ""
    macros: dict[str, str] = {}  # LaTeX name, without its backslash, to replacement
