"""Tree to text, bracketed so that it can be read in only one way."""

from msgspec import Struct

from gvd_quiz.drills.language.display import DIGITS, value_text
from gvd_quiz.drills.language.tree import Call, Constant, Name, Node

_LOGIC, _COMPARISON, _SUM, _PRODUCT, _SIGNED, _POWER, _ATOM = range(7)
_INFIX = {
    **dict.fromkeys(("or", "and"), _LOGIC),
    **dict.fromkeys(("<", "<=", ">", ">=", "==", "!="), _COMPARISON),
    **dict.fromkeys("+-±", _SUM),
    **dict.fromkeys("*/", _PRODUCT),
    "^": _POWER,
}
_BRACKETS = {"list": ("[", "]"), "set": ("{", "}"), "interval": ("(", ")")}


def expression_text(tree: Node, digits: int = DIGITS) -> str:
    return _Printer(digits).operand(tree, _LOGIC)


class _Printer(Struct, frozen=True):
    digits: int

    def operand(self, node: Node, least: int) -> str:
        """In brackets, unless it binds at least this tightly."""
        text, binding = self._written(node)
        return text if binding >= least else f"({text})"

    def _written(self, node: Node) -> tuple[str, int]:
        if isinstance(node, Name):
            return node.name, _ATOM
        if isinstance(node, Call):
            return self._call(node)
        if isinstance(node.value, tuple):
            return self._call(Call("list", tuple(map(Constant, node.value))))
        text = value_text(node.value, self.digits)
        if "/" in text:
            return text, _PRODUCT
        return text, _SIGNED if text.startswith("-") else _ATOM

    def _call(self, call: Call) -> tuple[str, int]:
        match call:
            case Call("negative", (inner,)):
                return "-" + self._following(inner, _PRODUCT), _PRODUCT
            case Call("%" | "°" | "!" as sign, (inner,)):
                return self.operand(inner, _ATOM) + sign, _ATOM
            case Call("index", (items, position)):
                return f"{self.operand(items, _ATOM)}[{self.operand(position, _LOGIC)}]", _ATOM
            case Call("^", (base, exponent)):
                return f"{self.operand(base, _ATOM)}^{self.operand(exponent, _ATOM)}", _POWER
            case Call(sign, (left, right)) if sign in _INFIX:
                return self._infix(sign, left, right), _INFIX[sign]
        opening, closing = _BRACKETS.get(call.function, (f"{call.function}(", ")"))
        listed = ", ".join(self.operand(each, _LOGIC) for each in call.arguments)
        return opening + listed + closing, _ATOM

    def _following(self, node: Node, least: int) -> str:
        text = self.operand(node, least)
        return f"({text})" if text.startswith("-") else text

    def _infix(self, sign: str, left: Node, right: Node) -> str:
        binding = _INFIX[sign]
        start = self.operand(left, binding)
        if sign == "*" and isinstance(left, Call) and left.function == "/":
            start = f"({start})"
        gap = "" if binding == _PRODUCT else " "
        return f"{start}{gap}{sign}{gap}{self._following(right, binding + 1)}"
