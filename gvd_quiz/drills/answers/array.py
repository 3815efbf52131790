"""A vector or a matrix, of numbers or of formulas."""

import re
from collections.abc import Iterator
from typing import Any

from gvd_quiz.drills.answers.base import READING_DIGITS, Answer, Reading, Rules
from gvd_quiz.drills.answers.formula import FormulaAnswer
from gvd_quiz.drills.answers.notation import last_step, tidy
from gvd_quiz.drills.answers.number import NumberAnswer
from gvd_quiz.drills.errors import ExpressionError
from gvd_quiz.drills.language import matrices
from gvd_quiz.drills.language.evaluator import Scope
from gvd_quiz.drills.language.functions import FUNCTION_NAMES
from gvd_quiz.drills.language.printer import expression_latex
from gvd_quiz.drills.language.values import Call, Node, as_list, as_tree, is_whole

Entries = tuple[Any, ...]

_ENVIRONMENT = re.compile(
    r"\\begin\{(\w*matrix|array)\*?\}(?:\{[lcr|]+\})?(.*?)\\end\{\1\*?\}", re.S
)
_ANGLES = re.compile(r"(?:\\langle|[⟨〈<])([^<>]*)(?:\\rangle|[⟩〉>])")
_TRANSPOSED = re.compile(r"(?<=[])])\s*(?:\^\s*[({]?\s*(?:T|t|top|intercal|⊤)\s*[)}]?|['′])$")
# Between the end of one operand and the start of another: `1 -2` is two entries, `1 - 2` is one.
_SEPARATING_SPACE = re.compile(r"(?<=[\w)\]}!%°.])\s+(?=[-+]?[\w(\[{\\.])")
_HIDDEN = "_"


class VectorAnswer(Answer[Entries]):
    shape = "vector"
    example = "(1, 2)"

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.entry: Answer[Any] = (FormulaAnswer if rules.variables else NumberAnswer)(rules)

    @property
    def kind(self) -> str:
        inside = f" in {self.entry.names}" if isinstance(self.entry, FormulaAnswer) else ""
        return f"a {self.shape}{inside}, like {self.example}"

    @property
    def precision(self) -> str:
        return self.entry.precision

    def expected(self, tree: Node, scope: Scope) -> Entries:
        own = {variable.name: variable for variable in self.rules.variables}
        value = as_list(scope.at(own).evaluate(tree))
        rows = matrices.as_rows(value) if self.shape == "matrix" else (value,)
        return self._from_rows([[self.entry.expected(as_tree(e), scope) for e in r] for r in rows])

    def read(self, typed: str) -> Reading[Entries]:
        text = _ENVIRONMENT.sub(_in_brackets, _ANGLES.sub(r"(\1)", typed.replace("ᵀ", "^T")))
        text = tidy(text)
        if not re.search("[,;]", _top_level(text)):
            text = last_step(text)
        cells, doubt = self._cells(text)
        if len(set(map(len, cells))) > 1:
            raise ExpressionError(
                "The rows differ in length. Put “;” between rows, as in 1 2; 3 4."
            )
        if sum("=" in cell for row in cells for cell in row) > 1:
            doubt = "Give the entries in the order asked for, without their names."
        readings = [[self.entry.read(cell) for cell in row] for row in cells]
        value = self._from_rows([[each.value for each in row] for row in readings])
        flat = [each for row in readings for each in row]
        return Reading(
            value,
            expression_latex(self.as_tree(value), READING_DIGITS),
            tuple(tree for each in flat for tree in each.trees),
            next((each.doubt for each in flat if each.doubt), doubt),
        )

    def matches(self, given: Entries, key: Entries) -> bool:
        return self._size(given) == self._size(key) and not self._misses(given, key)

    def is_rough(self, given: Entries, key: Entries, fewest_digits: int = 2) -> bool:
        """A whole entry that is off is a slip, not a rounding."""
        return self._size(given) == self._size(key) and all(
            self.entry.is_rough(one, other, fewest_digits)
            and not (isinstance(other, float) and is_whole(other) and abs(other) < 1000)
            for _, one, other in self._misses(given, key)
        )

    def as_tree(self, value: Entries) -> Node:
        items = (self.as_tree(v) if isinstance(v, tuple) else self.entry.as_tree(v) for v in value)
        return Call("list", tuple(items))

    def remark(self, given: Entries, key: Entries) -> str:
        if self._size(given) != self._size(key):
            return f"That has {self._size(given)} entries, and the answer has {self._size(key)}."
        misses = self._misses(given, key)
        if len(misses) == 1 and len(entries_of(key)) > 2:
            return f"Only the entry in {self._place(misses[0][0], key)} is wrong."
        waiting = entries_of(key)
        for entry in entries_of(given):
            waiting = _without_match(waiting, entry, self.entry)
        return "" if waiting else "The entries are right, but not their order."

    def _cells(self, text: str) -> tuple[list[list[str]], str]:
        """A row and a column are the same vector."""
        text = _TRANSPOSED.sub("", text)
        rows = _rows(text)
        if len(rows) == 1 or all(len(row) == 1 for row in rows):
            return [[cell for row in rows for cell in row]], ""
        inside = _unwrapped(text)
        if ";" not in _top_level(inside) or re.search(r",\s", inside):
            raise ExpressionError(f"That is a matrix. Give a vector, like {self.example}.")
        doubt = "Is that one entry between each “;”? Type the vector with commas, like (1.5, 2)."
        return [_split(inside, ";")], doubt

    def _from_rows(self, rows: list[list[Any]]) -> Entries:
        return tuple(rows[0])

    def _size(self, value: Entries) -> str:
        return str(len(value))

    def _place(self, index: int, key: Entries) -> str:
        return f"place {index + 1}"

    def _misses(self, given: Entries, key: Entries) -> list[tuple[int, Any, Any]]:
        pairs = enumerate(zip(entries_of(given), entries_of(key), strict=True))
        return [(at, *pair) for at, pair in pairs if not self.entry.matches(*pair)]


class MatrixAnswer(VectorAnswer):
    shape = "matrix"
    example = "1 2; 3 4"

    def query(self, given: Entries, key: Entries) -> str:
        if len(given) == 1 and len(key) > 1 and len(entries_of(given)) == len(entries_of(key)):
            return "That is one row. Put “;” between rows, as in 1 2; 3 4."
        return ""

    def remark(self, given: Entries, key: Entries) -> str:
        if self.matches(tuple(zip(*given, strict=True)), key):
            return "That is the transpose: its rows are the answer's columns."
        return super().remark(given, key)

    def _cells(self, text: str) -> tuple[list[list[str]], str]:
        if _TRANSPOSED.search(text):
            raise ExpressionError("Write the matrix out, without a transpose.")
        return _rows(text), ""

    def _from_rows(self, rows: list[list[Any]]) -> Entries:
        return tuple(map(tuple, rows))

    def _size(self, value: Entries) -> str:
        return f"{len(value)} × {len(value[0])}"

    def _place(self, index: int, key: Entries) -> str:
        row, column = divmod(index, len(key[0]))
        return f"row {row + 1}, column {column + 1}"


def entries_of(value: Any) -> list[Any]:
    return [e for item in value for e in entries_of(item)] if isinstance(value, tuple) else [value]


def _without_match(keys: list[Any], given: Any, answer: Answer[Any]) -> list[Any]:
    at = next((at for at, key in enumerate(keys) if answer.matches(given, key)), len(keys))
    return keys[:at] + keys[at + 1 :]


def _in_brackets(environment: re.Match[str]) -> str:
    rows = (row.replace("&", ", ").strip() for row in environment[2].split("\\\\"))
    return f"[{'; '.join(f'{row},' for row in rows if row)}]"


def _rows(text: str) -> list[list[str]]:
    """The text of each entry. A factor before or after the brackets goes into each."""
    text = _unwrapped(text)
    groups = list(_groups(text))
    if groups and not re.sub(r"[\s,;]", "", _outside(text, groups)):
        return [row for start, end in groups for row in _rows(text[start:end])]
    if len(groups) == 1 and not re.search("[,;]", _top_level(text)):
        [(start, end)] = groups
        before, after = text[:start].strip(" *"), text[end:].strip()
        if after[:1] not in ("", "/", "*") or re.search("[-+]", _top_level(before + after)[1:]):
            raise ExpressionError("Work that out, and give the entries.")
        factor = {"": "", "-": "-", "+": ""}.get(before, f"({before})*")
        return [[f"{factor}({cell}){after}" for cell in row] for row in _rows(text[start:end])]
    if groups:
        raise ExpressionError("Work that out, and give the entries.")
    return [_entries(row) for row in _split(text, ";")] or [[""]]


def _entries(row: str) -> list[str]:
    top = _top_level(row)
    has_spaces = _SEPARATING_SPACE.search(top) and not re.search(r",\s|,$|[^\d],|,[^\d]", top)
    return _split(row, _SEPARATING_SPACE.pattern if has_spaces else ",")


def _split(text: str, separator: str) -> list[str]:
    cuts = [found.span() for found in re.finditer(separator, _top_level(text))]
    starts, ends = [0, *(end for _, end in cuts)], [*(start for start, _ in cuts), len(text)]
    pieces = [text[start:end].strip() for start, end in zip(starts, ends, strict=True)]
    return pieces if pieces[-1] else pieces[:-1]


def _top_level(text: str) -> str:
    """With everything inside brackets hidden."""
    shown, depth = [], 0
    for sign in text:
        depth -= sign in ")]}"
        shown.append(_HIDDEN if depth > 0 else sign)
        depth += sign in "([{"
    return "".join(shown)


def _unwrapped(text: str) -> str:
    text = text.strip()
    while re.fullmatch(rf"[(\[{{]{_HIDDEN}+[)\]}}]", _top_level(text)):
        text = text[1:-1].strip()
        if not any(_groups(text)):
            break
    return text


def _groups(text: str) -> Iterator[tuple[int, int]]:
    """The brackets that hold several entries, and are no function's."""
    for found in re.finditer(rf"(\w*)([(\[{{]{_HIDDEN}+[)\]}}])", _top_level(text)):
        inside = text[found.start(2) + 1 : found.end(2) - 1]
        top = _top_level(inside)
        is_row = found[2][0] == "[" and (found.start(2) == 0 or not found[1])
        has_numbers_apart = re.search(r"[\d.)]\s+-?[\d.]", top) and not re.search(r"[-+]\s", top)
        has_several = re.search("[,;]", top) or has_numbers_apart or any(_groups(inside))
        is_only_rows = is_row and re.fullmatch(
            rf"[\s,;]*(\[{_HIDDEN}+\][\s,;]*)+", _top_level(text)
        )
        if (has_several or is_only_rows) and found[1] not in FUNCTION_NAMES:
            yield found.span(2)


def _outside(text: str, groups: list[tuple[int, int]]) -> str:
    for start, end in reversed(groups):
        text = text[:start] + text[end:]
    return text
