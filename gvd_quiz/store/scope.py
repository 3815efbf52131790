"""A scope as SQL, and tags as they are stored."""

from collections.abc import Iterable

import msgspec

from gvd_quiz.search import Scope, tag_path

_TAG_EDGE = "\x1f"


def scope_condition(scope: Scope, prefix: str = "") -> tuple[str, dict[str, object]]:
    """SQL on the table `cards`, and its parameters, whose names begin with the prefix."""
    # The plus signs keep SQLite on the index that the rest of the query calls for.
    clauses = ["+cards.deck IS NOT NULL"]
    parameters: dict[str, object] = {}
    if scope.decks is not None:
        clauses.append(f"+cards.deck IN (SELECT value FROM json_each(:{prefix}decks))")
        parameters[f"{prefix}decks"] = json_list(scope.decks)
    if scope.kinds:
        clauses.append(f"cards.kind IN (SELECT value FROM json_each(:{prefix}kinds))")
        parameters[f"{prefix}kinds"] = json_list(scope.kinds)
    if scope.tags:
        clauses.append(
            f"""EXISTS (SELECT 1 FROM json_each(:{prefix}tags)
                WHERE instr(replace(cards.tags, '::', '/'), value))"""
        )
        parameters[f"{prefix}tags"] = json_list(
            _TAG_EDGE + tag_path(tag) + end for tag in scope.tags for end in (_TAG_EDGE, "/")
        )
    return " AND ".join(clauses), parameters


def json_list(values: Iterable[str | int]) -> str:
    return msgspec.json.encode(list(values)).decode()


def packed_tags(tags: tuple[str, ...]) -> str:
    return _TAG_EDGE.join(("", *tags, "")).casefold() if tags else ""


def unpacked_tags(packed: str) -> list[str]:
    return packed.split(_TAG_EDGE)[1:-1]
