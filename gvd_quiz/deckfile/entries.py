"""The keys of a deck and of each kind of card. The loader and the JSON Schema both read these."""

from msgspec import field

from gvd_quiz.drill_spec import Plot, Spec

Labels = dict[str, str] | tuple[str, ...]

SYNONYMS = {"question": "q", "front": "q", "answer": "a", "back": "a"}


def spellings_of(key: str) -> list[str]:
    return [key, *(synonym for synonym, meant in SYNONYMS.items() if meant == key)]


class Header(Spec, frozen=True):
    """A deck of gvd-quiz cards."""

    id: str = ""
    title: str = ""
    description: str = ""
    tags: str | tuple[str, ...] = ()
    labels: Labels = ()
    macros: dict[str, str] = field(default_factory=dict)


class Group(Spec, frozen=True):
    """Cards that share tags."""

    tags: str | tuple[str, ...] = ()


class Entry(Spec, frozen=True, kw_only=True):
    """The keys that any card may have."""

    id: str = ""
    tags: str | tuple[str, ...] = ()
    hint: str = ""
    why: str = ""


class FlashcardEntry(Entry, frozen=True):
    """A question and its answer."""

    q: str
    a: str
    reverse: bool = False
    type_in: bool | None = None
    accept: tuple[str, ...] = ()
    plot: tuple[Plot, ...] = ()


class ClozeEntry(Entry, frozen=True):
    """A text with gaps, written ==like this== or {{c1::like this::hint}}."""

    cloze: str


class ClassifyEntry(Entry, frozen=True):
    """Something to give one of the labels."""

    classify: str
    answer: str
    labels: Labels = ()


class ChooseEntry(Entry, frozen=True):
    """A question with options. A list as the answer means "pick all"."""

    choose: str
    options: tuple[str, ...]
    answer: str | tuple[str, ...]


class DrillEntry(Entry, frozen=True):
    """A problem whose numbers are drawn afresh each time."""

    drill: str
    solution: str = ""
    plot: tuple[Plot, ...] = ()
