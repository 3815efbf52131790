"""Tells emphasis from the asterisks and underscores of `2*3*4`, `.*` and `__init__`."""

import re
from collections.abc import Iterator

from markdown_it.token import Token

_STYLES = {"em": "italic", "strong": "bold", "s": "strike"}
_OPERAND = re.compile(r"[0-9A-Za-zα-ωΑ-Ω]")
_FACTORIAL_OR_PRIME = re.compile(r"(\b[^\Wdjlmst]|\d|\))[!']$")  # but not the French l'*eau*
_BEFORE_A_SIGN = re.compile(r"[0-9A-Za-zα-ωΑ-Ω)\]}./\\^=+]")


def styled_runs(tokens: list[Token]) -> Iterator[tuple[str, str]]:
    texts = [token.content for token in tokens]
    styles: list[set[str]] = [set() for _ in tokens]
    for start, end in _pairs(tokens):
        mark = tokens[start].markup
        before = "".join(texts[max(start - 4, 0) : start]).rstrip("*")
        before = _FACTORIAL_OR_PRIME.sub(r"\1", before)[-1:]
        after = next((text[0] for text in texts[end + 1 : end + 5] if text), "")
        if _is_literal(mark, before, "".join(texts[start:end]), after):
            texts[start] = texts[end] = mark
        else:
            for inner in styles[start:end]:
                inner.add(_STYLES[tokens[start].tag])
    return (
        (text, " ".join(sorted(style))) for text, style in zip(texts, styles, strict=True) if text
    )


def _pairs(tokens: list[Token]) -> Iterator[tuple[int, int]]:
    opened = []
    for index, token in enumerate(tokens):
        if token.nesting > 0:
            opened.append(index)
        elif token.nesting < 0:
            yield opened.pop(), index


def _is_literal(mark: str, before: str, inside: str, after: str) -> bool:
    has_space = " " in inside or "\n" in inside
    if mark == "*":
        multiplies = _BEFORE_A_SIGN.match(before) or (has_space and _OPERAND.match(after))
        return bool(multiplies) or inside.startswith(tuple(")],./"))
    if mark == "**":  # un**believ**able is bold, but x**2 + y**2 and 2**3**4 are powers
        is_power = bool(re.search(r"[-+*/=,]", inside)) or (before + after).isdigit()
        return is_power and bool(_BEFORE_A_SIGN.match(before) and re.match(r"[\w(]", after))
    if mark == "__" and inside.isidentifier():
        return True
    return mark.startswith("_") and not inside.strip("_ .,")  # a blank to fill in
