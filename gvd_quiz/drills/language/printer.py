"""Tree to text or LaTeX, bracketed so that it can be read in only one way."""

import math
import re

from msgspec import Struct

from gvd_quiz.drills.language.display import DIGITS, as_fraction, is_short, latex, value_text
from gvd_quiz.drills.language.values import (
    Calculated,
    Call,
    Constant,
    Given,
    Name,
    Node,
    Variable,
    as_tree,
    walk,
)

_LOGIC, _COMPARISON, _SUM, _PRODUCT, _SIGNED, _POWER, _ATOM = range(7)
_INFIX = {
    **dict.fromkeys(("or", "and"), _LOGIC),
    **dict.fromkeys(("<", "<=", ">", ">=", "==", "!="), _COMPARISON),
    **dict.fromkeys("+-±", _SUM),
    **dict.fromkeys("*/@", _PRODUCT),
    "^": _POWER,
}
_BRACKETS = {"list": ("[", "]"), "set": ("{", "}"), "interval": ("(", ")")}
_LATEX_SIGNS = {
    "==": "=",
    "<=": r"\le",
    ">=": r"\ge",
    "!=": r"\ne",
    "±": r"\pm",
    "and": r"\text{ and }",
    "or": r"\text{ or }",
    "%": r"\%",
    "°": r"^\circ",
}
_LATEX_CALLS = {
    "sqrt": r"\sqrt{%s}",
    "cbrt": r"\sqrt[3]{%s}",
    "abs": r"\left|%s\right|",
    "ln": r"\ln(%s)",
    "log2": r"\log_2(%s)",
    "log10": r"\log_{10}(%s)",
    "list": "(%s)",
    "interval": "(%s)",
    "set": r"\{%s\}",
}
_GREEK = re.compile(
    "alpha|beta|[Gg]amma|[Dd]elta|epsilon|zeta|eta|[Tt]heta|kappa|[Ll]ambda|mu|nu|xi|pi|rho"
    "|[Ss]igma|tau|[Pp]hi|chi|[Pp]si|[Oo]mega"
)
_NAMED_NUMBERS = {math.pi: "pi", math.e: "e"}
_EXACT_FUNCTIONS = {*"+-*/^", "negative", "sqrt", "cbrt", "ln", "log2", "log10", "exp", "°"}
_EXACT_FUNCTIONS |= {"sin", "cos", "tan", "asin", "acos", "atan"}
_LONGEST_EXACT = 30  # signs and numbers

Written = tuple[str, int]  # with how tightly it binds


def expression_text(tree: Node, digits: int = DIGITS) -> str:
    return _Printer(digits).operand(tree, _LOGIC)


def expression_latex(tree: Node, digits: int = DIGITS) -> str:
    return _LatexPrinter(digits).operand(tree, _LOGIC)


def is_sum(tree: Node) -> bool:
    return isinstance(tree, Call) and _INFIX.get(tree.function, _ATOM) <= _SUM


def exactly(tree: Node, depth: int = 0) -> Node:
    """With 2/3, √2/2 and π in place of their decimals, as far as they are known."""
    match tree:
        case Call(function, arguments):
            return Call(function, tuple(exactly(each, depth) for each in arguments))
        case Constant(float(number)) if math.isfinite(number) and not isinstance(number, Given):
            return tree if is_short(number) else _exact_number(number, depth) or tree
    return tree


def as_quotient(number: float, factor: Node | None = None) -> Node | None:
    """A fraction in its lowest terms, perhaps times a factor, as in 3π/4."""
    if (fraction := as_fraction(number)) is None:
        return None
    top: Node = Constant(float(abs(fraction.numerator)))
    if factor:
        top = factor if top == Constant(1.0) else Call("*", (top, factor))
    if fraction.denominator > 1:
        top = Call("/", (top, Constant(float(fraction.denominator))))
    return Call("negative", (top,)) if number < 0 else top


def _exact_number(number: float, depth: int) -> Node | None:
    if number in _NAMED_NUMBERS:
        return Name(_NAMED_NUMBERS[number])
    if simple := as_quotient(number):
        return simple
    if as_fraction(number / math.pi, 100):
        return as_quotient(number / math.pi, Name("pi"))
    if (square := as_fraction(number * number, 1000)) and square < 10**6:
        under = square.numerator * square.denominator
        under //= max(
            n * n for n in range(1, min(math.isqrt(under), 1000) + 1) if under % (n * n) == 0
        )
        return as_quotient(number / math.sqrt(under), Call("sqrt", (Constant(float(under)),)))
    if isinstance(number, Calculated) and number.function in _EXACT_FUNCTIONS and depth < 6:
        tree = exactly(Call(number.function, tuple(map(as_tree, number.arguments))), depth + 1)
        numbers = [each.value for each in walk(tree) if isinstance(each, Constant)]
        is_exact = all(isinstance(each, float) and is_short(each) for each in numbers)
        return tree if is_exact and len(list(walk(tree))) <= _LONGEST_EXACT else None
    return None


class _Printer(Struct, frozen=True):
    digits: int

    def operand(self, node: Node, least: int) -> str:
        """In brackets, unless it binds at least this tightly."""
        text, binding = self.written(node)
        return text if binding >= least else f"({text})"

    def written(self, node: Node) -> Written:
        if isinstance(node, Name | Variable):
            return node.name, _ATOM
        if isinstance(node, Call):
            return self.call(node)
        if isinstance(node.value, tuple):
            return self.written(as_tree(node.value))
        text = value_text(node.value, self.digits)
        if "/" in text:
            return text, _PRODUCT
        return text, _SIGNED if text.startswith("-") else _ATOM

    def call(self, call: Call) -> Written:
        match call:
            case Call("negative", (inner,)):
                return "-" + self.following(inner, _PRODUCT), _PRODUCT
            case Call("%" | "°" | "!" as sign, (inner,)):
                return self.operand(inner, _ATOM) + self.sign(sign), _ATOM
            case Call("index", (items, position)):
                return f"{self.operand(items, _ATOM)}[{self.operand(position, _LOGIC)}]", _ATOM
            case Call("^", (base, exponent)):
                return f"{self.operand(base, _ATOM)}^{self.operand(exponent, _ATOM)}", _POWER
            case Call("±", (Constant(0), right)):
                return f"{self.sign('±')} {self.following(right, _PRODUCT)}", _SUM
            case Call(sign, (left, right)) if sign in _INFIX:
                return self.infix(sign, left, right), _INFIX[sign]
        opening, closing = _BRACKETS.get(call.function, (f"{call.function}(", ")"))
        return opening + self.listed(call.arguments) + closing, _ATOM

    def sign(self, sign: str) -> str:
        return "=" if sign == "==" else sign

    def listed(self, nodes: tuple[Node, ...], separator: str = ", ") -> str:
        return separator.join(self.operand(each, _LOGIC) for each in nodes)

    def following(self, node: Node, least: int) -> str:
        text = self.operand(node, least)
        return f"({text})" if text.startswith("-") else text

    def infix(self, sign: str, left: Node, right: Node) -> str:
        binding = _INFIX[sign]
        start = self.operand(left, binding)
        if sign == "*" and isinstance(left, Call) and left.function == "/":
            start = f"({start})"
        is_product = sign == "*" and isinstance(right, Call) and right.function == "*"
        if binding == _COMPARISON:
            end = self.operand(right, binding + 1)
        else:
            end = self.following(right, binding + (not is_product))
        gap = "" if binding == _PRODUCT else " "
        return f"{start}{gap}{self.sign(sign)}{gap}{end}"


class _LatexPrinter(_Printer, frozen=True):
    def written(self, node: Node) -> Written:
        if isinstance(node, Name | Variable):
            return _name_latex(node.name), _ATOM
        text, binding = super().written(node)
        if isinstance(node, Call) or isinstance(node.value, tuple):
            return text, binding
        if isinstance(node.value, str | bool):
            return rf"\text{{{text}}}", _ATOM
        return latex(text), min(binding, _PRODUCT) if re.search(r"\de", text) else binding

    def sign(self, sign: str) -> str:
        return _LATEX_SIGNS.get(sign, sign)

    def call(self, call: Call) -> Written:
        match call:
            case Call("/", (top, bottom)):
                return rf"\frac{{{self.listed((top,))}}}{{{self.listed((bottom,))}}}", _SIGNED
            case Call("^", (base, exponent)):
                return f"{self.operand(base, _ATOM)}^{{{self.listed((exponent,))}}}", _POWER
            case Call("exp", arguments):
                return f"e^{{{self.listed(arguments)}}}", _POWER
            case Call("*", (left, right)):
                start, end = self.operand(left, _PRODUCT), self.following(right, _PRODUCT)
                needs_dot = re.match(r"\d|\\frac|\\mathrm", end) or re.search(
                    r"mathrm\{\w+}$", start
                )
                return start + (r" \cdot " if needs_dot else " ") + end, _PRODUCT
            case Call("list", (Call("list"), *_) as rows):
                lines = (self.listed(getattr(row, "arguments", (row,)), " & ") for row in rows)
                return r"\begin{bmatrix}" + r" \\ ".join(lines) + r"\end{bmatrix}", _ATOM
            case Call(function, arguments) if function in _LATEX_CALLS:
                return _LATEX_CALLS[function] % self.listed(arguments), _ATOM
            case Call("negative" | "index" | "and" | "or"):
                pass
            case Call(function, arguments) if function.isidentifier():
                name = function.replace("_", r"\_")
                return rf"\operatorname{{{name}}}({self.listed(arguments)})", _ATOM
        return super().call(call)


def _name_latex(name: str) -> str:
    """mu1 and mu_1 are μ₁."""
    if name == "inf":
        return r"\infty"
    stem, _, index = re.sub(r"^([^\W\d_]+)(\d+)$", r"\1_\2", name).partition("_")
    letter = f"\\{stem}" if _GREEK.fullmatch(stem) else rf"\mathrm{{{stem}}}" if stem[1:] else stem
    return (
        f"{letter}_{{{_name_latex(index) if index[:1].isalpha() else index}}}" if index else letter
    )
