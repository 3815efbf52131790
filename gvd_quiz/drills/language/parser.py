"""Text to tree."""

import math
import re
from collections.abc import Iterator
from functools import cache, lru_cache, reduce

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from gvd_quiz.drills.errors import ExpressionError
from gvd_quiz.drills.language.functions import BRACKETS_OPTIONAL, FUNCTION_NAMES
from gvd_quiz.drills.language.values import MAX_DEPTH, Call, Constant, Name, Node, TypedDecimal

MAX_LENGTH = 2000
NUMBER = r"(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
NAME = r"[^\W\d_]\w*"
_TEXT = "\"[^\"]*\"|'[^']*'"

_GRAMMAR = rf"""
?start: either (_COMMA either)*
?either: both | either OR both -> infix
?both: negation | both AND negation -> infix
?negation: comparison | NOT negation -> prefix
?comparison: sum (COMPARE sum)*
?sum: product | sum SIGN product -> infix
?product: signed | product SCALE signed -> infix | product power -> juxtaposed
?signed: power | SIGN signed -> prefix
?power: suffixed | suffixed POWER signed -> infix
?suffixed: atom | suffixed SUFFIX -> suffix | suffixed _INDEX either "]" -> index
?atom: operand | group | TEXT
     | "[" items? "]" -> list
     | "{{" items? "}}" -> set
     | "(" either _COMMA either (")" | "]") -> interval
     | "[" either _COMMA either ")" -> interval
     | _OPEN_BAR sum _CLOSE_BAR -> abs
?operand: NUMBER | NAME
     | "\\frac" group group -> fraction
     | FUNCTION "(" items ")" -> prefix
     | BARE_FUNCTION bare_argument -> prefix
?bare_argument: operand | SIGN operand -> prefix | _OPEN_BAR sum _CLOSE_BAR -> abs
?group: "(" either ")"
items: either | either _COMMA either (_COMMA either)*

OR: "or"
AND: "and"
NOT: "not"
COMPARE: /[<>!=]=|[<>=]/
SIGN: /[-+±]/
SCALE: /[*\/@]/
POWER.2: /\^|\*\*/
SUFFIX: /[%°]|!(?!=)/
_COMMA: /[,;]/
_OPEN_BAR: "|"
NUMBER: /{NUMBER}/
NAME: /{NAME}/
TEXT: /{_TEXT}/
%declare FUNCTION BARE_FUNCTION _INDEX _CLOSE_BAR
%ignore /\s+/
"""

_SYMBOLS = str.maketrans(
    dict.fromkeys("−–—‐‑", "-")
    | dict.fromkeys("×·⋅∙∗", "*")
    | dict.fromkeys("÷⁄∕", "/")
    | dict.fromkeys("≤⩽", "<=")
    | dict.fromkeys("≥⩾", ">=")
    | {"≠": "!=", "∓": "±", "∞": " inf ", "π": " pi ", "√": " sqrt ", "∛": " cbrt "}
    | {"∪": " or ", "∨": " or ", "∩": " and ", "∧": " and "}
)
_TIGHT_COMMA = re.compile(r"(?<=[0-9]),(?=[0-9])")
_BRACKET_OR_COMMA = re.compile(rf"{_TEXT}|{NAME}|{_TIGHT_COMMA.pattern}|[][(){{}}]")
_BARE_INTERVAL = re.compile(rf"\(-?{NUMBER},{NUMBER}[])]")
_SYNONYMS = {"**": "^", "=": "==", "log": "ln"}
_OPERAND_ENDS = {"NUMBER", "NAME", "RPAR", "RSQB", "RBRACE", "SUFFIX", "_CLOSE_BAR"}


def plain_symbols(text: str) -> str:
    """Typeset signs as their keyboard forms."""
    return text.translate(_SYMBOLS)


@lru_cache(maxsize=4096)
def parse(text: str, own_names: frozenset[str] = frozenset()) -> Node:
    """An author's expression, in which `0,5 * m` must not pass for a list of two."""
    tree = parse_any(text, own_names)
    if _TIGHT_COMMA.search(text) and _has_decimal_comma(text):
        raise ExpressionError(
            "A comma between digits could be a decimal comma. "
            "Write a decimal point, or put a space after the comma."
        )
    return tree


def _has_decimal_comma(text: str) -> bool:
    """In a list, a set, a function's brackets or a bare interval, a comma separates items."""
    holds_items = [False]
    previous = ""
    for sign in _BRACKET_OR_COMMA.finditer(_BARE_INTERVAL.sub(" ", text)):
        if sign[0] in "([{":
            holds_items.append(sign[0] != "(" or previous in FUNCTION_NAMES)
        elif sign[0] in ")]}":
            holds_items.pop()
        elif sign[0] == "," and not holds_items[-1]:
            return True
        previous = sign[0]
    return False


@lru_cache(maxsize=4096)
def parse_any(text: str, own_names: frozenset[str] = frozenset()) -> Node:
    """The `own_names` are values, even where a function has that name."""
    if len(text) > MAX_LENGTH:
        raise ExpressionError(f"An expression can have at most {MAX_LENGTH} characters.")
    parser = _parser().parse_interactive()
    try:
        for token in _tokens(text, own_names):
            parser.feed_token(token)
        return _node(parser.feed_token(Token("$END", "")), depth=0)
    except UnexpectedCharacters as error:
        sign = f"“{error.char}”" if error.char.isprintable() else "An invisible character"
        raise ExpressionError(f"{sign} has no meaning here.") from error
    except UnexpectedToken as error:
        if error.token.type == "$END":
            raise ExpressionError("The expression is not finished.") from error
        raise ExpressionError(f"“{error.token}” is out of place.") from error


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", lexer="basic")


def _tokens(text: str, own_names: frozenset[str]) -> Iterator[Token]:
    """The tokens, with those whose meaning depends on their neighbours told apart."""
    outside_quotes = re.sub(
        rf"({_TEXT})|.", lambda found: found[1] or plain_symbols(found[0]), text
    )
    tokens = list(_parser().lex(outside_quotes))
    previous, open_bars = "", 0
    for at, token in enumerate(tokens):
        kind, following = token.type, tokens[at + 1].type if at + 1 < len(tokens) else ""
        if kind == "NAME" and token not in own_names:
            if following == "LPAR" and (token in FUNCTION_NAMES or _opens_several(tokens, at + 1)):
                kind = "FUNCTION"
            elif token in BRACKETS_OPTIONAL:
                kind = "BARE_FUNCTION"
        elif kind == "_OPEN_BAR":
            closes = open_bars > 0 and previous in _OPERAND_ENDS
            kind = "_CLOSE_BAR" if closes else "_OPEN_BAR"
            open_bars += -1 if closes else 1
        elif kind == "LSQB" and previous in _OPERAND_ENDS:
            kind = "_INDEX"
        elif kind == previous == "NUMBER":
            raise ExpressionError("Two numbers need a sign between them, such as + or *.")
        elif token == "%" and following in ("NUMBER", "NAME", "LPAR"):
            raise ExpressionError("“%” means per cent. Write mod(a, b) for a remainder.")
        previous = kind
        yield Token(kind, str(token))


def _opens_several(tokens: list[Token], start: int) -> bool:
    """Whether a bracket holds a comma, so that the name before it is meant as a function."""
    depth = 0
    for token in tokens[start:]:
        depth += (token in ("(", "[", "{")) - (token in (")", "]", "}"))
        if depth == 0 or (depth == 1 and token.type == "_COMMA"):
            break
    return depth == 1 and token.type == "_COMMA"


def _node(parsed: Tree[Token] | Token, depth: int) -> Node:
    if depth > MAX_DEPTH:
        raise ExpressionError(f"An expression can nest at most {MAX_DEPTH} deep.")
    if isinstance(parsed, Token):
        return _leaf(parsed)

    signs: list[str] = []
    operands: list[Node] = []
    for child in parsed.children:
        if isinstance(child, Tree) and child.data == "items":
            operands += (_node(item, depth + 1) for item in child.children)
        elif isinstance(child, Tree) or child.type in ("NUMBER", "NAME", "TEXT"):
            operands.append(_node(child, depth + 1))
        else:
            signs.append(_SYNONYMS.get(child, str(child)))
    return _call(str(parsed.data), signs, tuple(operands))


def _leaf(token: Token) -> Node:
    if token.type == "NAME":
        return Name(str(token))
    if token.type == "TEXT":
        return Constant(token[1:-1])
    if math.isinf(number := float(token)):
        raise ExpressionError(f"{token} is too large to work with.")
    return Constant(number if token.isdecimal() else TypedDecimal(number))


def _call(rule: str, signs: list[str], operands: tuple[Node, ...]) -> Node:
    match rule, signs:
        case "comparison", _:
            if len(signs) > 3:
                raise ExpressionError("Join so many comparisons with “and”.")
            links: list[Node] = [Call(sign, operands[i : i + 2]) for i, sign in enumerate(signs)]
            return reduce(lambda left, right: Call("and", (left, right)), links)
        case "prefix", ["+"]:
            return operands[0]
        case "prefix", ["-"]:
            return Call("negative", operands)
        case "prefix", ["±"]:
            return Call("±", (Constant(0.0), *operands))
        case _, [sign]:
            return Call(sign, operands)
    return Call({"start": "list", "juxtaposed": "*", "fraction": "/"}.get(rule, rule), operands)
