"""A deck's LaTeX macros, written out for programs that do not have the deck."""

import re
from collections.abc import Mapping

from gvd_quiz.spans import find_spans

_COMMAND = re.compile(r"\\([A-Za-z]+|.)", re.DOTALL)


def with_definitions(text: str, macros: Mapping[str, str]) -> str:
    """Each formula starts by defining the macros that it uses, as MathJax and KaTeX allow."""
    for span in reversed(find_spans(text)) if macros else ():
        formula = text[span.start : span.end]
        if span.kind == "maths" and (definitions := _definitions(formula, macros)):
            opener = re.match(r"\[\$+\]|\$\$?|\\.", formula)
            at = span.start + (opener.end() if opener else 0)
            text = text[:at] + definitions + text[at:]
    return text


def _definitions(formula: str, macros: Mapping[str, str]) -> str:
    used: dict[str, str] = {}
    pending = _COMMAND.findall(formula)
    while pending:
        name = pending.pop()
        if name in macros and name not in used:
            arity = max(map(int, re.findall(r"(?<!\\)#(\d)", macros[name])), default=0)
            parameters = "".join(f"#{number + 1}" for number in range(arity))
            used[name] = rf"\def\{name}{parameters}{{{macros[name]}}}"
            pending += _COMMAND.findall(macros[name])
    return "".join(used.values())
