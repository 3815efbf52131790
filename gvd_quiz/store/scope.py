"""Which cards a session, a count or a listing is about."""

from collections.abc import Iterable

import msgspec
from msgspec import Struct

from gvd_quiz.cards import Kind

_TAG_EDGE = "\x1f"


class Scope(Struct, frozen=True):
    """A card must match one entry of each field that is given."""

    decks: tuple[str, ...] | None = None  # None: every deck
    tags: tuple[str, ...] = ()  # in any case; `ml` takes in `ml/bayes`
    kinds: tuple[Kind, ...] = ()

    def condition(self) -> tuple[str, dict[str, object]]:
        """SQL on the table `cards`, with its named parameters."""
        # The plus signs keep SQLite on the index that the rest of the query calls for.
        clauses = ["+cards.deck IS NOT NULL"]
        parameters: dict[str, object] = {}
        if self.decks is not None:
            clauses.append("+cards.deck IN (SELECT value FROM json_each(:decks))")
            parameters["decks"] = json_list(self.decks)
        if self.kinds:
            clauses.append("cards.kind IN (SELECT value FROM json_each(:kinds))")
            parameters["kinds"] = json_list(self.kinds)
        if self.tags:
            clauses.append("EXISTS (SELECT 1 FROM json_each(:tags) WHERE instr(cards.tags, value))")
            parameters["tags"] = json_list(
                _TAG_EDGE + tag.removeprefix("#").casefold() + end
                for tag in self.tags
                for end in (_TAG_EDGE, "/", "::")
            )
        return " AND ".join(clauses), parameters


def json_list(values: Iterable[str | int]) -> str:
    return msgspec.json.encode(list(values)).decode()


def packed_tags(tags: tuple[str, ...]) -> str:
    return _TAG_EDGE.join(("", *tags, "")).casefold() if tags else ""


def unpacked_tags(packed: str) -> list[str]:
    return packed.split(_TAG_EDGE)[1:-1]
