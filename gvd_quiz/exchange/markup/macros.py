"""A deck's LaTeX macros, written out for programs that do not have the deck."""

import re
from collections.abc import Mapping

from gvd_quiz.cardtext.maths.latex import COMMAND
from gvd_quiz.cardtext.scanner import with_maths_changed

_OPENER = re.compile(r"\[\$+\]|\$\$?|\\.")


def with_definitions(text: str, macros: Mapping[str, str]) -> str:
    """Each formula starts by defining the macros that it uses, as MathJax and KaTeX allow."""

    def defining(formula: str) -> str:
        return _OPENER.sub(lambda opener: opener[0] + _definitions(formula, macros), formula, 1)

    return with_maths_changed(text, defining) if macros else text


def _definitions(formula: str, macros: Mapping[str, str]) -> str:
    used: dict[str, str] = {}
    pending = COMMAND.findall(formula)
    while pending:
        name = pending.pop()
        if name in macros and name not in used:
            arity = max(map(int, re.findall(r"(?<!\\)#(\d)", macros[name])), default=0)
            parameters = "".join(f"#{number + 1}" for number in range(arity))
            used[name] = rf"\def\{name}{parameters}{{{macros[name]}}}"
            pending += COMMAND.findall(macros[name])
    return "".join(used.values())
