"""Lays out paragraphs, lists, quotes, code and tables as lines of a given width."""

from rich.text import Text

from gvd_quiz.cardtext.markdown import Block, Blocks, Divider, Fence, Items, Paragraph, Quote, Table
from gvd_quiz.render.appearance import Appearance
from gvd_quiz.render.phrase import paragraph_lines
from gvd_quiz.render.tables import table_lines
from gvd_quiz.render.wrapping import indented, wrapped


def lines_of(
    blocks: Blocks, appearance: Appearance, width: int, in_list: bool = False
) -> list[Text]:
    lines: list[Text] = []
    for block in blocks:
        if lines and not (in_list and isinstance(block, Items)):
            lines.append(Text())
        lines += _block_lines(block, appearance, max(width, 2))
    return lines


def _block_lines(block: Block, appearance: Appearance, width: int) -> list[Text]:
    match block:
        case Paragraph():
            return paragraph_lines(block.phrase, appearance, width)
        case Items():
            return _item_lines(block, appearance, width)
        case Quote():
            return indented(lines_of(block.blocks, appearance, width - 2), Text("│ ", "dim"))
        case Fence():
            typed = _highlighted(block, appearance).split(allow_blank=True)
            fitted = [part for line in typed for part in wrapped(line, width - 2)]
            return indented(fitted, Text("  "))
        case Table():
            return table_lines(block, appearance, width)
        case Divider():
            return [Text("─" * width, "dim")]


def _item_lines(block: Items, appearance: Appearance, width: int) -> list[Text]:
    margin = max(map(len, block.markers)) + 1
    items = [
        lines_of(item, appearance, width - margin, in_list=True) or [Text()] for item in block.items
    ]
    is_airy = any(not line for item in items for line in item[1:])
    lines: list[Text] = []
    for marker, item in zip(block.markers, items, strict=True):
        if lines and is_airy:
            lines.append(Text())
        lines += indented(item, Text(f"{marker} ".rjust(margin)), Text(" " * margin))
    return lines


def _highlighted(fence: Fence, appearance: Appearance) -> Text:
    if not fence.language:
        return Text.assemble((fence.code, appearance.code_style))
    from rich.syntax import Syntax

    # These two themes have no background, and use the terminal's own colours.
    theme = "ansi_dark" if appearance.dark else "ansi_light"
    code = Syntax("", fence.language.split()[0], theme=theme).highlight(fence.code)
    code.rstrip()
    return Text(code.plain, spans=code.spans)
