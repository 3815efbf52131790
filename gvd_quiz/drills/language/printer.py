"""Tree to text, bracketed so that it can be read in only one way."""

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
_BRACKETS = {"list": "[]", "set": "{}", "interval": "()"}


def expression_text(tree: Node, digits: int = DIGITS) -> str:
    def operand(node: Node, least: int) -> str:
        text, binding = written(node)
        return text if binding >= least else f"({text})"

    def written(node: Node) -> tuple[str, int]:
        match node:
            case Name(name):
                return name, _ATOM
            case Constant(tuple(items)):
                return written(Call("list", tuple(map(Constant, items))))
            case Constant(value):
                text = value_text(value, digits)
                return text, _PRODUCT if "/" in text else _SIGNED if text[:1] == "-" else _ATOM
            case Call("negative", (inner,)):
                return "-" + following(inner, _PRODUCT), _PRODUCT
            case Call("%" | "°" | "!" as sign, (inner,)):
                return operand(inner, _ATOM) + sign, _ATOM
            case Call("index", (items, position)):
                return f"{operand(items, _ATOM)}[{operand(position, _LOGIC)}]", _ATOM
            case Call("^", (base, exponent)):
                return f"{operand(base, _ATOM)}^{operand(exponent, _ATOM)}", _POWER
            case Call(sign, (left, right)) if sign in _INFIX:
                return infix(sign, left, right), _INFIX[sign]
        opening, closing = _BRACKETS.get(node.function, (f"{node.function}(", ")"))
        return opening + ", ".join(
            operand(each, _LOGIC) for each in node.arguments
        ) + closing, _ATOM

    def following(node: Node, least: int) -> str:
        text = operand(node, least)
        return f"({text})" if text.startswith("-") else text

    def infix(sign: str, left: Node, right: Node) -> str:
        binding = _INFIX[sign]
        start = operand(left, binding)
        if sign == "*" and isinstance(left, Call) and left.function == "/":
            start = f"({start})"
        gap = "" if binding == _PRODUCT else " "
        return f"{start}{gap}{sign}{gap}{following(right, binding + 1)}"

    return operand(tree, _LOGIC)
