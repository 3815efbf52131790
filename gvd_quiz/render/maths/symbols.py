"""The role of each symbol, and the structure that brackets and signs give to a row."""

import unicodedata
from collections.abc import Iterable

from msgspec.structs import replace

from gvd_quiz.render.maths.tree import Atom, Group, Node, Role, Row, Scripts, role_of, text_of

_INTEGRALS = frozenset("∫∬∭⨌∮∯∰")
SIGNS = frozenset("+−±∓")
_SYMBOLS: dict[Role, Iterable[str]] = {
    "binary": "+−±∓×÷⋅·∗*∘∙•∩∪∧∨⊕⊖⊗⊘⊙∖⧵⊎⊓⊔⋆⋄⋉⋊≀⊻⊞⊠△▽",
    "large": {*"∑∏∐⋀⋁⋂⋃⨀⨁⨂⨄⨆⨉", *_INTEGRALS},
    "relation": ":",
    "punctuation": ",;",
    "prefix": "¬∀∃∄",
    "postfix": "!′″‴⁗",
    "slash": "/∕",
    "bar": "|‖",
    "operand": "∂∇∞∅⊤⋯⋮⋱⋰∠",
}
_ROLES = {symbol: role for role, symbols in _SYMBOLS.items() for symbol in symbols}
_CATEGORIES: dict[str, Role] = {"Ps": "open", "Pe": "close", "Sm": "relation"}

ENDS_OPERAND = frozenset({"operand", "text", "postfix", "close"})
STARTS_OPERAND = frozenset({"operand", "text", "function", "large", "prefix", "open"})


def operator_role(symbol: str) -> Role:
    if len(symbol) > 1 and symbol.isalpha():
        return "function"
    return _ROLES.get(symbol[0]) or _CATEGORIES.get(unicodedata.category(symbol[0]), "operand")


def structured(nodes: Iterable[Node], continued: bool = False) -> Row:
    """Pairs brackets and bars, and tells signs from sums.

    A `continued` row goes on from another, so that a minus at its start subtracts.
    """
    levels: list[list[Node]] = [[]]
    for node in nodes:
        if role_of(node) == "open" and isinstance(node, Atom):
            levels.append([node])
        elif role_of(node) == "close" and len(levels) > 1:
            left, *body = levels.pop()
            levels[-1].append(_group(left, _with_signs(_with_bars(body)), node))
        else:
            levels[-1].append(node)
    return _with_signs(_with_bars([node for level in levels for node in level]), continued)


def _group(left: Node, body: Row, right: Node) -> Node:
    if isinstance(right, Scripts):
        return replace(right, base=_group(left, body, right.base))
    return Group(text_of(left), body, text_of(right))


def _bar_of(node: Node) -> str:
    base = node.base if isinstance(node, Scripts) else node
    return text_of(base) if role_of(base) == "bar" else ""


def _with_bars(nodes: list[Node]) -> list[Node]:
    """A bar closes one of its kind if an operand comes just before it; otherwise it may open."""
    paired: list[Node] = []
    opened: list[int] = []
    for node in nodes:
        bar = _bar_of(node)
        if bar and opened and text_of(paired[opened[-1]]) == bar and _closes(paired):
            start = opened.pop()
            paired[start:] = [_group(paired[start], _with_signs(paired[start + 1 :]), node)]
            continue
        if bar and isinstance(node, Atom):
            opened.append(len(paired))
        paired.append(node)
    return paired


def _closes(before: list[Node]) -> bool:
    is_placeholder = len(before) > 1 and role_of(before[-2]) == "bar"  # the dot of ‖⋅‖
    return role_of(before[-1]) in ENDS_OPERAND or (is_placeholder and text_of(before[-1]) == "⋅")


def _with_signs(nodes: list[Node], continued: bool = False) -> Row:
    row: list[Node] = []
    after_operand = continued
    for node in nodes:
        if isinstance(node, Atom) and node.role == "binary" and not after_operand:
            node = replace(node, role="prefix" if node.text in SIGNS else "operand")
        if role_of(node) != "space":
            after_operand = role_of(node) in ENDS_OPERAND
        row.append(node)
    return tuple(row)
