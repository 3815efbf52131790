"""Sets matrices, cases and aligned equations in columns."""

from collections.abc import Callable

from gvd_quiz.render.maths.box import Box, beside, column, label, stacked
from gvd_quiz.render.maths.tree import Cell, Row, Table, role_of


def set_table(table: Table, set_row: Callable[[Row], Box]) -> Box:
    count = max(map(len, table.rows))
    rows = [(*cells, *[Cell(())] * (count - len(cells))) for cells in table.rows]
    boxes = [[set_row(cell.body) for cell in cells] for cells in rows]
    widths = [max(row[index].width for row in boxes) for index in range(count)]
    gaps = [_gap_after(index, rows, table.kind) for index in range(count - 1)]
    lines = [_line(cells, row, widths, gaps) for cells, row in zip(rows, boxes, strict=True)]

    # A blank line keeps tall rows apart, and gives two rows a middle for the baseline.
    is_airy = any(line.height > 1 for line in lines) or (
        len(lines) == 2 and table.kind != "equations"
    )
    parts: list[Box] = []
    for cells, line in zip(rows, lines, strict=True):
        if any(cell.rule_above for cell in cells):
            parts.append(label(_between(widths, gaps).replace(" ", "─").replace("│", "┼")))
        elif parts and is_airy:
            parts.append(label(_between(widths, gaps)))
        parts.append(line)
    return stacked(parts) if len(parts) > 1 else parts[0]


def _gap_after(index: int, rows: list[tuple[Cell, ...]], kind: str) -> str:
    if any(cells[index].rule_right for cells in rows):
        return " │ "
    if kind != "equations":
        return "  "
    starts = [cells[index + 1].body[0] for cells in rows if cells[index + 1].body]
    goes_on = index % 2 == 0 and any(role_of(node) in ("relation", "binary") for node in starts)
    return " " if goes_on else "   "


def _line(cells: tuple[Cell, ...], boxes: list[Box], widths: list[int], gaps: list[str]) -> Box:
    extent = beside(*boxes)
    parts = []
    for cell, box, width, gap in zip(cells, boxes, widths, [*gaps, ""], strict=True):
        rule = beside(Box(1), column("│" * extent.height, extent.top), Box(1))
        parts += [box.aligned(cell.align, width), rule if "│" in gap else Box(len(gap))]
    return beside(*parts)


def _between(widths: list[int], gaps: list[str]) -> str:
    return "".join(" " * width + gap for width, gap in zip(widths, [*gaps, ""], strict=True))
