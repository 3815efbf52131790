"""Which cards a session, a count or a listing is about."""

from msgspec import Struct

STATES = ("new", "due", "young", "mature", "suspended", "buried", "leech")
ORDERS = ("deck", "due", "interval", "ease", "lapses", "question")


class Scope(Struct, frozen=True):
    """A card must match one entry of each field that is given."""

    decks: tuple[str, ...] | None = None  # None: every deck
    tags: tuple[str, ...] = ()  # in any case; `ml` takes in `ml/bayes`
    kinds: tuple[str, ...] = ()


class Search(Struct, frozen=True):
    scope: Scope = Scope()
    text: str = ""  # each of its words must occur, in any case
    state: str | None = None  # one of STATES
    order: str = "deck"  # one of ORDERS
