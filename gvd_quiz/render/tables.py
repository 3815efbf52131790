"""Sets a Markdown table. Rich's own would end a cell that does not fit with an ellipsis."""

from itertools import zip_longest

from rich.text import Text

from gvd_quiz.cardtext.markdown import Table
from gvd_quiz.render.appearance import Appearance
from gvd_quiz.render.phrase import flat
from gvd_quiz.render.wrapping import unglued, wrapped

_GAP = 3
_NARROWEST_COLUMN = 8


def table_lines(table: Table, appearance: Appearance, width: int) -> list[Text]:
    rows = [[flat(cell, appearance) for cell in row] for row in table.rows]
    for row in rows:
        for cell in row:
            cell.plain = cell.plain.replace("\n", " ")
    natural = [max(1, *(cell.cell_len for cell in column)) for column in zip(*rows, strict=True)]
    widths = _fitted(natural, width - _GAP * (len(natural) - 1))
    if not widths:
        return _as_records(rows, width)
    heading, *body = (_row_lines(row, widths, table.aligns) for row in rows)
    lines = [line for line in heading if line]
    lines.append(Text((" " * _GAP).join("─" * column for column in widths), "dim"))
    is_airy = any(len(row) > 1 for row in body)
    for index, row in enumerate(body):
        if index and is_airy:
            lines.append(Text())
        lines += row
    return lines


def _fitted(natural: list[int], room: int) -> list[int] | None:
    """Only the widest columns give way."""
    for limit in range(max(room, _NARROWEST_COLUMN), _NARROWEST_COLUMN - 1, -1):
        widths = [min(width, limit) for width in natural]
        if sum(widths) <= room:
            return widths
    return None


def _row_lines(row: list[Text], widths: list[int], aligns: tuple[str, ...]) -> list[Text]:
    cells = map(wrapped, row, widths)
    return [
        unglued(Text(" " * _GAP).join(map(_padded, parts, widths, aligns)))
        for parts in zip_longest(*cells, fillvalue=Text())
    ]


def _padded(text: Text, width: int, align: str) -> Text:
    spare = width - text.cell_len
    before = {"right": spare, "center": spare // 2}.get(align, 0)
    return Text.assemble(" " * before, text, " " * (spare - before))


def _as_records(rows: list[list[Text]], width: int) -> list[Text]:
    """Where the columns do not fit side by side, each row is a list of `heading: cell`."""
    heading, *body = rows
    lines: list[Text] = []
    for row in body or [[Text()] * len(heading)]:
        if lines:
            lines.append(Text())
        for name, cell in zip(heading, row, strict=True):
            lines += wrapped(Text.assemble(name, ": " if name else "", cell), width)
    return lines
