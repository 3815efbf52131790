"""What home asks the learner: about reworded cards, and about cards that two machines changed."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec import Struct

from gvd_quiz.cardtext.plain import plain_line
from gvd_quiz.errors import shortened
from gvd_quiz.study.collection import Collection


class OpenQuestion(Struct, frozen=True):
    about: str  # a card's key
    title: str
    message: str
    answers: dict[str, Callable[[], object]]


def open_questions(collection: Collection) -> Iterator[OpenQuestion]:
    library = collection.library
    for old, new in library.possible_rewordings():
        yield OpenQuestion(
            old.key,
            "Is this the same card?",
            "A card that you have studied is gone, and a new one stands in its place.\n\n"
            f"Before: {_shown(old.question, old.answer)}\n\nNow: "
            f"{_shown(new.question, new.answer)}",
            {
                "Same card: keep its history": partial(library.relink, new.key, old.key),
                "New card": partial(library.withdraw, [old.key]),
            },
        )
    if not collection.paths.sync.exists():
        return
    from gvd_quiz.sync.conflicts import conflicts, settle

    for first, second in conflicts(collection):
        yield OpenQuestion(
            second.key,
            "Changed on two machines",
            f"First: {_shown(first.question, first.answer)}\n\n"
            f"Second: {_shown(second.question, second.answer)}\n\nWhich do you want to keep?",
            {
                name: partial(settle, collection, first, second, name.lower())
                for name in ("First", "Second", "Both")
            },
        )


def _shown(question: str, answer: str) -> str:
    return " → ".join(shortened(plain_line(text), 120) for text in (question, answer))
