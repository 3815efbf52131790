"""LaTeX to MathML, after expanding macros and mending what math-core would refuse or drop."""

import re
from collections.abc import Mapping

from math_core import LatexError, LatexToMathML


class MathsError(Exception):
    """Why a formula cannot be typeset."""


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


MAX_NESTING = 30
TOO_DEEP = f"it is nested more than {MAX_NESTING} deep"

_CONVERTER = LatexToMathML(fancy_error=False, allow_unreliable_rendering=True)

# Automatic equation numbers mean nothing on a card.
_ENVIRONMENTS = {
    "align": "align*",
    "gather": "gather*",
    "equation": "equation*",
    "multline": "gather*",
    "multline*": "gather*",
    "eqnarray": "align*",
    "eqnarray*": "align*",
    "split": "aligned",
    "cases*": "cases",
    "dcases": "cases",
    "smallmatrix": "matrix",
}

_ENVIRONMENT = re.compile(r"(\\(?:begin|end)\s*)\{([a-z*]+)\}")
_TEXT = re.compile(r"(\\text(?:rm|bf|it|tt|sf)?\s*)\{((?:\\.|[^\\{}]|\{[^{}]*\})*)\}")
_MATHS_IN_TEXT = re.compile(r"(?<!\\)\$(.+?)\$|\\\((.+?)\\\)")
# A terminal has one size of letter, and the theme chooses the colours.
_SIZE_OR_COLOUR = re.compile(
    r"""(?P<kept> \\\\ )
    | \\(?: [Hh]uge|LARGE|[Ll]arge|normalsize|small|footnotesize|scriptsize|tiny ) (?![A-Za-z])
    | \\(?: (?P<box>colorbox) | (?:text)?color ) \s* (?:\[\w+\])? \{[^{}]*\}
    | \\bbox \s* \[[^\[\]]*\]""",
    re.VERBOSE,
)
_STRUCTURE = re.compile(r"\\[A-Za-z]+|\\.|[{}&]", re.DOTALL)
_TWICE_ESCAPED = re.compile(r"(?<!\\)\\\\([{}])")
_LINE_BREAKS = ("\\\\", r"\newline", r"\cr")


def to_mathml(latex: str, macros: Mapping[str, str]) -> str:
    mended = _with_lines(_mend(expanded(latex, macros)))
    try:
        return _CONVERTER.convert_with_local_state(mended, displaystyle=True)
    except LatexError as error:
        cause = re.sub(r"^\w*\d+: |[,. ]+$", "", str(error))
        raise MathsError(cause[:1].lower() + cause[1:]) from None


def _mend(latex: str) -> str:
    latex = _escape("%", latex)  # as a comment, the sign in `50% of x` would hide the rest
    latex = _SIZE_OR_COLOUR.sub(lambda m: m["kept"] or (r"\text" if m["box"] else " "), latex)
    # Notes that were written for other Markdown tools have `\\{ … \\}`.
    if {"{", "}"} <= set(_TWICE_ESCAPED.findall(latex)):
        latex = _TWICE_ESCAPED.sub(r"\\\1", latex)
    latex = _ENVIRONMENT.sub(lambda m: f"{m[1]}{{{_ENVIRONMENTS.get(m[2], m[2])}}}", latex)
    return _TEXT.sub(_mend_text, latex)


def _mend_text(match: re.Match[str]) -> str:
    """Lifts maths out of `\\text`, and lets its words hold any punctuation."""
    command, pieces = match[1], _MATHS_IN_TEXT.split(match[2])
    mended = "".join(
        piece if index % 3 else f"{command}{{{_escape('_&#', piece)}}}"
        for index, piece in enumerate(pieces)
        if piece
    )
    return f"{{{mended}}}"


def _escape(signs: str, latex: str) -> str:
    return re.sub(rf"(\\.)|[{signs}]", lambda m: m[1] or "\\" + m[0], latex)


def _with_lines(latex: str) -> str:
    """Outside an environment math-core ignores `\\\\`, which would join two equations."""
    in_environment: list[bool] = []  # for each open brace or environment
    outermost: set[str] = set()
    for token in _STRUCTURE.findall(latex):
        if token in (r"\begin", "{"):
            in_environment.append(token != "{")
        elif token in ("}", r"\end"):
            del in_environment[-1:]
        elif not in_environment:
            outermost.add(token)
        elif token in _LINE_BREAKS and not in_environment[-1]:
            raise MathsError(f"{token} cannot break a line inside braces")
        if len(in_environment) > MAX_NESTING:
            raise MathsError(TOO_DEEP)
    if outermost.isdisjoint(_LINE_BREAKS):
        return latex
    environment = "aligned" if "&" in outermost else "gathered"
    lines = COMMAND.sub(lambda m: "\\\\" if m[0] in _LINE_BREAKS else m[0], latex)
    return rf"\begin{{{environment}}}{lines}\end{{{environment}}}"
