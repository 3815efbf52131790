"""Decks and cards, as every layer sees them."""

from typing import Literal, get_args

from msgspec import Struct

from gvd_quiz.drill_spec import Drill, Plot

Kind = Literal["flashcard", "cloze", "classify", "choose", "drill"]
KINDS: tuple[Kind, ...] = get_args(Kind)


class Typed(Struct, frozen=True, tag="typed"):
    """The learner types the card's answer, or one of these."""

    accept: tuple[str, ...] = ()


class Cloze(Struct, frozen=True, tag="cloze"):
    """The question has a gap and the answer is what fills it."""

    filled: str  # the whole text, with this card's gap filled in and emphasised


class Label(Struct, frozen=True):
    key: str
    name: str


class Classify(Struct, frozen=True, tag="classify"):
    """The card's answer is the name of one of these labels."""

    labels: tuple[Label, ...]


class Choose(Struct, frozen=True, tag="choose"):
    options: tuple[str, ...]
    correct: tuple[int, ...]
    pick_all: bool = False  # the answer was written as a list, even if a list of one


Task = Typed | Cloze | Classify | Choose | Drill

_KIND_OF_TASK: dict[type, Kind] = {
    Cloze: "cloze",
    Classify: "classify",
    Choose: "choose",
    Drill: "drill",
}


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
    def kind(self) -> Kind:
        return _KIND_OF_TASK.get(type(self.task), "flashcard")


class Deck(Struct, frozen=True, omit_defaults=True):
    id: str
    title: str
    path: str
    description: str = ""
    macros: dict[str, str] = {}  # LaTeX name, without its backslash, to replacement
