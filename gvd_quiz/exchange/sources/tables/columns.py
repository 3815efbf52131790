"""Which row names the columns, and what each column holds."""

import re
from collections.abc import Mapping

from msgspec import Struct

from gvd_quiz.exchange.sources.tables.rows import Row, TableError

# For each role, the headings that mean it, the surest first.
_HEADINGS = {
    "question": "question q front term prompt word expression vocabulary concept text cloze "
    "frage vorderseite begriff pregunta recto",
    "answer": "answer a back definition meaning translation response solution "
    "antwort rückseite respuesta réponse verso",
    "hint": "hint clue",
    "why": "why explanation extra backextra note comment",
    "tags": "tag topic category",
    "deck": "deck",
    "guid": "guid",
    "notetype": "notetype",
    "unused": "id no nr number # kind",
}
_LANGUAGES = (
    "english german french spanish italian portuguese dutch russian polish swedish latin greek "
    "chinese japanese korean arabic hindi turkish deutsch englisch français español"
)
_ROLE_OF = {name: role for role, names in _HEADINGS.items() for name in names.split()}
_KNOWN = {*_ROLE_OF, *_LANGUAGES.split(), "reading", "example"}
_SAME_LANGUAGE = {
    "deutsch": "german",
    "englisch": "english",
    "français": "french",
    "español": "spanish",
}
_ROWS_ABOVE_A_HEADER = 10


class Columns(Struct, frozen=True):
    names: list[str]  # none without a header
    roles: dict[str, int]
    others: list[int]  # shown with the answer, so that nothing is lost
    counter: int | None = None  # one that only numbers the rows

    def label(self, role: str) -> str:
        column = self.roles[role]
        name = self.names[column] if column < len(self.names) else ""
        return str(column + 1) + (f" ({name})" if name else "")


def _plain(heading: str) -> str:
    name = re.sub(r"[\s_:*.-]|\(.{0,20}\)", "", heading[:50].casefold())
    return name.removesuffix("s") if len(name) > 2 and name.removesuffix("s") in _KNOWN else name


def header_position(rows: list[Row], wanted: Mapping[str, str]) -> int | None:
    """A header has two known headings, and at most one row above it that looks like a card."""
    named = {_plain(name) for name in wanted.values() if not name.isdecimal()}
    cards_above = 0
    for position, row in enumerate(rows[:_ROWS_ABOVE_A_HEADER]):
        headings = {_plain(cell) for cell in row.cells}
        known = headings & _KNOWN
        is_wordy = len(known) > 1 and (known == {"q", "a"} or any(len(name) > 2 for name in known))
        # `pregunta, question` is a word with its translation. Below a card, so is much else.
        meanings = {_ROLE_OF.get(name) or _SAME_LANGUAGE.get(name, name) for name in known}
        names_sides = (
            meanings >= {"question", "answer"} or len(meanings & set(_LANGUAGES.split())) > 1
        )
        is_wordy = is_wordy and len(meanings) > 1 and (names_sides or not cards_above)
        if row.filled > 1 and (named & headings or is_wordy):
            return position
        cards_above += row.filled > 1
        if cards_above > 1 and not named:
            break
    return None


def choose_columns(
    names: list[str], rows: list[Row], wanted: Mapping[str, str], keeps_empty: bool
) -> Columns:
    """`wanted` gives some roles a heading or a number. Headings, then order, settle the rest."""
    width = max(len(names), *(len(row.cells) for row in rows))
    roles = {role: _column(name, names, width, rows[0].line) for role, name in wanted.items()}
    headings = [_plain(name) for name in names]
    for heading, role in _ROLE_OF.items():
        if heading in headings and headings.index(heading) not in roles.values():
            roles.setdefault(role, headings.index(heading))
    free = [
        column
        for column in range(width)
        if column not in roles.values() and (keeps_empty or any(row.cell(column) for row in rows))
    ]
    missing = [role for role in ("question", "answer") if role not in roles]
    has_counter = len(free) > len(missing) > 0 and not keeps_empty and _only_counts(rows, free[0])
    counter = free.pop(0) if has_counter else None
    if len(free) < len(missing) and "unused" in roles:  # a list of numbers and their names
        free = sorted([*free, roles.pop("unused")])
    if len(free) < len(missing) and "why" in roles:
        free.append(roles.pop("why"))
    return Columns(
        names, roles | dict(zip(missing, free, strict=False)), free[len(missing) :], counter
    )


def _only_counts(rows: list[Row], column: int) -> bool:
    numbers = [row.cell(column).rstrip(".") for row in rows]
    return len(rows) > 1 and numbers == [str(number) for number in range(1, len(rows) + 1)]


def _column(name: str, names: list[str], width: int, line: int) -> int:
    headings = [_plain(each) for each in names]
    if name.isdecimal() and len(name) < 9 and 1 <= int(name) <= width:
        return int(name) - 1
    if _plain(name) in headings:
        return headings.index(_plain(name))
    listed = f", or one of {', '.join(filter(None, names[:30]))}" if names else ""
    raise TableError(line, f"there is no column {name!r}. Give a number from 1 to {width}{listed}")
