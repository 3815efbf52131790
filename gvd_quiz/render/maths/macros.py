"""Expands macros. math-core could, but it does not bound how large the result grows."""

import re
from collections.abc import Mapping

from gvd_quiz.render.maths.errors import MathsError

MAX_LENGTH = 4000
MAX_EXPANSIONS = 500

COMMAND = re.compile(r"\\([A-Za-z]+|.)", re.DOTALL)

# Commands that LaTeX, KaTeX or MathJax know and math-core does not.
_COMMON = {
    "mbox": r"\text{#1}",
    "hbox": r"\text{#1}",
    "substack": r"\begin{matrix}#1\end{matrix}",
    "mathds": r"\mathbb{#1}",
    "mathbbm": r"\mathbb{#1}",
    "tag": r"\qquad\text{(#1)}",
    "eqref": r"\text{(#1)}",
    "label": r"\phantom{\text{#1}}",
    "degree": "°",
    "norm": r"\left\|#1\right\|",
    "abs": r"\left|#1\right|",
    "*": "*",  # escaped for the sake of another Markdown tool
}
_PARAMETER = re.compile(r"(?<!\\)#([1-9])(?![0-9A-Fa-f]{5}\})")  # but not \color{#1a2b3c}
_DEFINITION = re.compile(r"\\(?:(?:re)?newcommand|providecommand|[egx]?def|let)(?![A-Za-z])")
_TOKEN = re.compile(r"\s*(\\[A-Za-z]+|\\.|\S)", re.DOTALL)
_ENDS_IN_COMMAND = re.compile(r"\\[A-Za-z]+$")


def expanded(latex: str, decks_macros: Mapping[str, str]) -> str:
    if len(latex) > MAX_LENGTH:
        raise MathsError(f"it is longer than {MAX_LENGTH:,} characters")
    macros = {**_COMMON, **decks_macros}
    position = 0
    for _ in range(MAX_EXPANSIONS):
        use = next((m for m in COMMAND.finditer(latex, position) if m[1] in macros), None)
        if use is None:
            if _DEFINITION.search(latex):
                raise MathsError("a macro is defined under the deck's `macros`, not in a formula")
            return latex
        position = use.start()
        latex = _joined([latex[:position], *_replacement(use, macros[use[1]])])
    raise MathsError(f"its macros expand more than {MAX_EXPANSIONS} times; does one use itself?")


def _replacement(use: re.Match[str], body: str) -> list[str]:
    """The pieces of the macro's body with its arguments filled in, and the text that follows."""
    pieces = _PARAMETER.split(body)
    arguments, position = [], use.end()
    for _ in range(max(map(int, pieces[1::2]), default=0)):
        argument, position = _argument(use, position)
        arguments.append(argument)
    pieces[1::2] = [arguments[int(number) - 1] for number in pieces[1::2]]
    return [*pieces, use.string[position:]]


def _argument(use: re.Match[str], position: int) -> tuple[str, int]:
    depth = 0
    for token in _TOKEN.finditer(use.string, position):
        depth += (token[1] == "{") - (token[1] == "}")
        if depth < 0:
            break
        if depth == 0:
            typed = use.string[position : token.end()].lstrip()
            return typed[1:-1] if token[1] == "}" else typed, token.end()
    raise MathsError(f"{use[0]} lacks an argument")


def _joined(pieces: list[str]) -> str:
    if sum(map(len, pieces)) > MAX_LENGTH:
        raise MathsError(f"its macros make it longer than {MAX_LENGTH:,} characters")
    latex = ""
    for piece in pieces:
        would_run_on = piece[:1].isalpha() and _ENDS_IN_COMMAND.search(latex)
        latex += f" {piece}" if would_run_on else piece
    return latex
