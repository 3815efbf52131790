"""LaTeX to MathML, after mending what math-core would refuse or drop in silence."""

import re
from collections.abc import Mapping
from functools import lru_cache

from math_core import LatexError, LatexToMathML

from gvd_quiz.render.maths.errors import MathsError

MAX_LENGTH = 4000
MAX_NESTING = 30
TOO_DEEP = f"it is nested more than {MAX_NESTING} deep"
_MAX_MATHML_LENGTH = 50 * MAX_LENGTH

# Commands that LaTeX, KaTeX or MathJax know and math-core does not.
_COMMON_MACROS = {
    "mbox": r"\text{#1}",
    "hbox": r"\text{#1}",
    "substack": r"\begin{matrix}#1\end{matrix}",
    "mathds": r"\mathbb{#1}",
    "mathbbm": r"\mathbb{#1}",
    "tag": r"\qquad\text{(#1)}",
    "degree": "°",
    "eqref": r"\text{(#1)}",
    "norm": r"\left\|#1\right\|",
    "abs": r"\left|#1\right|",
    "label": r"\phantom{\text{#1}}",
}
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

_COMMAND = re.compile(r"\\([A-Za-z]+|.)", re.DOTALL)
_ENVIRONMENT = re.compile(r"(\\(?:begin|end)\s*)\{([a-z*]+)\}")
_TEXT = re.compile(r"(\\(?:text(?:rm|bf|it|tt|sf)?|mbox)\s*)\{((?:\\.|[^\\{}]|\{[^{}]*\})*)\}")
_MATHS_IN_TEXT = re.compile(r"(?<!\\)\$(.+?)\$|\\\((.+?)\\\)")
_STRUCTURE = re.compile(r"\\substack\s*\{|\\[A-Za-z]+|\\.|[{}&]", re.DOTALL)
_TWICE_ESCAPED = re.compile(r"(?<!\\)\\\\([{}])")
_LINE_BREAKS = ("\\\\", r"\newline", r"\cr")


def to_mathml(latex: str, macros: Mapping[str, str]) -> str:
    if len(latex) > MAX_LENGTH:
        raise MathsError(f"it is longer than {MAX_LENGTH:,} characters")
    mended = _with_lines(_mend(latex))
    try:
        converter = _converter(_macros_used(mended, {**_COMMON_MACROS, **macros}))
        mathml = converter.convert_with_local_state(mended, displaystyle=True)
    except LatexError as error:
        cause = re.sub(r"^\w*\d+: |[,. ]+$", "", str(error))
        raise MathsError(cause[:1].lower() + cause[1:]) from None
    if len(mathml) > _MAX_MATHML_LENGTH:
        raise MathsError("it is too large once its macros are expanded")
    return mathml


@lru_cache(maxsize=64)
def _converter(macros: frozenset[tuple[str, str]]) -> LatexToMathML:
    return LatexToMathML(macros=dict(macros), fancy_error=False, allow_unreliable_rendering=True)


def _macros_used(latex: str, macros: Mapping[str, str]) -> frozenset[tuple[str, str]]:
    """Only these are defined, so that one faulty macro does not spoil a whole deck."""
    used: dict[str, str] = {}
    pending = _COMMAND.findall(latex)
    while pending:
        name = pending.pop()
        if name in macros and name not in used:
            used[name] = _escape("%", macros[name])
            pending += _COMMAND.findall(macros[name])
    return frozenset(used.items())


def _mend(latex: str) -> str:
    latex = _escape("%", latex)  # as a comment, the sign in `50% of x` would hide the rest
    # Notes that were written for other Markdown tools have `\\{ … \\}` and `\*`.
    if {"{", "}"} <= set(_TWICE_ESCAPED.findall(latex)):
        latex = _TWICE_ESCAPED.sub(r"\\\1", latex)
    latex = _COMMAND.sub(lambda m: "*" if m[1] == "*" else m[0], latex)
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
        if token == r"\begin" or (token.endswith("{") and token != r"\{"):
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
    lines = _COMMAND.sub(lambda m: "\\\\" if m[0] in _LINE_BREAKS else m[0], latex)
    return rf"\begin{{{environment}}}{lines}\end{{{environment}}}"
