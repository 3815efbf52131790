"""A page of blocks in a centred column. The app and the first paint lay it out alike."""

from collections.abc import Sequence

from msgspec import Struct
from rich.console import Console, RenderableType
from rich.segment import Segment
from rich.style import Style

_MOST_CENTRED = 3  # lines; a longer text reads better from a straight left edge
_ABOVE = 0.3  # of the spare lines


class Block(Struct, frozen=True):
    view: RenderableType
    joined: bool = False  # no empty line separates it from the block above
    is_news: bool = False  # the last such block is scrolled into view
    pinned_up_to: float = 0  # the first block stays as the rest scroll, if within this share
    is_centred: bool = False
    is_headline: bool = False  # bold, if it is short
    action: str = ""  # run by a click


class PageLines(Struct):
    lines: list[tuple[list[Segment], str]] = []  # each with the action of a click on it
    pinned: int = 0
    news: int = 0


def lay_out(blocks: Sequence[Block], console: Console, width: int, height: int) -> PageLines:
    """The first block's place depends on it alone, so that an answer does not move its question."""
    options = console.options.update(width=width, highlight=False, markup=False)
    page, first = PageLines(), 0
    for block in blocks:
        if page.lines and not block.joined:
            page.lines.append(([], ""))
        page.news = len(page.lines) if block.is_news else page.news
        lines = _styled(console.render_lines(block.view, options, pad=False), block, width)
        page.lines += [(line, block.action) for line in lines]
        first = first or len(lines)
        if len(lines) <= block.pinned_up_to * height:
            page.pinned = len(lines)
    above = max(0, min(int(_ABOVE * (height - first)), height - len(page.lines) - 1))
    page.lines[:0] = [([], "")] * above
    return page


def _styled(lines: list[list[Segment]], block: Block, width: int) -> list[list[Segment]]:
    texts = ["".join(segment.text for segment in line) for line in lines]
    prose = [text for text in texts if text.strip() and "▀" not in text]
    if block.is_headline and len(prose) <= _MOST_CENTRED:
        lines = [list(Segment.apply_style(line, Style(bold=True))) for line in lines]
    if not block.is_centred:
        return lines
    widths = [
        Segment.get_line_length(line) - (len(text) - len(text.rstrip()))
        for line, text in zip(lines, texts, strict=True)
    ]
    indents = [len(text) - len(text.lstrip()) if text.strip() else width for text in texts]
    # Lines that belong together, as a formula's do, move together.
    margins, start = [], 0
    for end in (*(at for at, text in enumerate(texts) if not text.strip()), len(texts)):
        group = slice(start, end) if len(prose) <= _MOST_CENTRED else slice(None)
        spare = width - max(widths[group], default=0) - min(indents[group], default=0)
        margins += [max(0, spare // 2)] * (end - start)
        start = end
    return [[Segment(" " * margin), *line] for margin, line in zip(margins, lines, strict=True)]
