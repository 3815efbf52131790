"""A scope as SQL, and tags as they are stored."""

from collections.abc import Iterable

import msgspec

from gvd_quiz.search import Scope

_TAG_EDGE = "\x1f"


def scope_condition(scope: Scope) -> tuple[str, dict[str, object]]:
    """SQL on the table `cards`, with its named parameters."""
    # The plus signs keep SQLite on the index that the rest of the query calls for.
    clauses = ["+cards.deck IS NOT NULL"]
    parameters: dict[str, object] = {}
    if scope.decks is not None:
        clauses.append("+cards.deck IN (SELECT value FROM json_each(:decks))")
        parameters["decks"] = json_list(scope.decks)
    if scope.kinds:
        clauses.append("cards.kind IN (SELECT value FROM json_each(:kinds))")
        parameters["kinds"] = json_list(scope.kinds)
    if scope.tags:
        clauses.append("EXISTS (SELECT 1 FROM json_each(:tags) WHERE instr(cards.tags, value))")
        parameters["tags"] = json_list(
            _TAG_EDGE + tag.removeprefix("#").casefold() + end
            for tag in scope.tags
            for end in (_TAG_EDGE, "/", "::")
        )
    return " AND ".join(clauses), parameters


def json_list(values: Iterable[str | int]) -> str:
    return msgspec.json.encode(list(values)).decode()


def packed_tags(tags: tuple[str, ...]) -> str:
    return _TAG_EDGE.join(("", *tags, "")).casefold() if tags else ""


def unpacked_tags(packed: str) -> list[str]:
    return packed.split(_TAG_EDGE)[1:-1]
