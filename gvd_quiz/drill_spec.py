"""A drill and a plot as their author wrote them. Every scalar is still the text that was typed."""

from typing import ClassVar, Literal

from msgspec import Struct, field

AnswerType = Literal["number", "probability", "set", "region", "formula", "label"]
Literals = str | tuple[str, ...]


class Spec(Struct, frozen=True, omit_defaults=True):
    """Base of the types whose fields are deck keys."""


class Grid(Spec, frozen=True):
    """Evenly spaced values to draw from, both ends included."""

    start: str = field(name="from")
    stop: str = field(name="to")
    step: str = "1"


class Mistake(Spec, frozen=True):
    """A wrong answer that has a known cause."""

    value: str
    say: str
    when: str = ""
    name: str = ""


class Part(Spec, frozen=True):
    """One question of a drill."""

    prompt: str
    answer: str
    type: AnswerType | None = None
    tolerance: str = ""
    unit: str = ""
    variables: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    mistakes: tuple[Mistake, ...] = ()


class Example(Spec, frozen=True):
    """Pinned values, and the answers that `check` expects from them."""

    given: dict[str, Literals] = {}
    answers: tuple[Literals, ...] = ()


class Curve(Spec, frozen=True):
    """A function of `x` to draw."""

    y: str
    label: str = ""


class Mark(Spec, frozen=True):
    """Dashed vertical lines at a number or a set of numbers."""

    x: str
    label: str = ""
    part: str = ""  # the part that asks for it, from 1; a wrong answer there is drawn too


class Shade(Spec, frozen=True):
    """A region of the x axis to shade."""

    region: str
    label: str = ""


class Plot(Spec, frozen=True):
    """A figure that is shown with the answer."""

    start: str = field(name="from")
    stop: str = field(name="to")
    curves: tuple[Curve, ...]
    title: str = ""
    marks: tuple[Mark, ...] = ()
    shade: tuple[Shade, ...] = ()


class Drill(Spec, frozen=True, tag="drill"):
    """What a drill has beyond a card's text (its question) and worked solution (its answer)."""

    kind: ClassVar[str] = "drill"
    ask: tuple[Part, ...]
    given: dict[str, str | tuple[Literals, ...] | Grid] = {}
    let: dict[str, str] = {}
    require: tuple[str, ...] = ()
    example: Example | None = None
