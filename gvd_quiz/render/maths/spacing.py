"""The spaces between neighbours in a row, after TeX's table."""

from collections.abc import Iterator

from gvd_quiz.render.maths.symbols import ENDS_OPERAND
from gvd_quiz.render.maths.tree import Group, Node, Row, Scripts, role_of, text_of

_WIDEST_SPACE = 6
_SPACED = frozenset({"binary", "relation"})


def spaced(row: Row, tight: bool = False) -> Iterator[tuple[int, Node]]:
    """Each visible node with the columns of space before it. Scripts are set `tight`."""
    before: Node | None = None
    typed = 0
    for node in row:
        if role_of(node) == "space":
            width = len(text_of(node))  # thin spaces do not add up, but wide ones do
            typed = min(max(typed + 1, width) if typed > 1 else width, _WIDEST_SPACE)
            continue
        yield (max(typed, _needs_space(before, node, tight)) if before else 0), node
        before, typed = node, 0


def is_bracketed(node: Node) -> bool:
    base = node.base if isinstance(node, Scripts) else node
    return isinstance(base, Group) and base.left in ("(", "[", "{")


def _needs_space(before: Node, after: Node, tight: bool) -> bool:
    left, right = role_of(before), role_of(after)
    if right in ("punctuation", "close") or left == "open":
        return False
    if left in _SPACED or right in _SPACED:
        return not tight and not left == right == "relation"
    if left == "punctuation":
        return not tight
    if left == "function":
        has_limits = isinstance(before, Scripts) and before.limits
        return has_limits or not (is_bracketed(after) or right in ("open", "slash", "postfix"))
    if right in ("function", "large"):
        return left in ENDS_OPERAND or left == "large"
    if "text" in (left, right) and {left, right} <= {"text", "operand"}:
        is_attached = is_bracketed(after) or text_of(after) in (".", "%")
        return not (is_attached or _is_one_unit(before, after))
    return left == "large"


def _is_one_unit(before: Node, after: Node) -> bool:
    """As in μF, kΩ and °C."""
    last = before.above[-1] if isinstance(before, Scripts) and before.above else before
    first, second = text_of(last), text_of(after)
    return len(first) == len(second) == 1 and (first in "μ°∘" or second == "Ω")
