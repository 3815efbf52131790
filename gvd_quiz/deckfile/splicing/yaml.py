"""The changes to a YAML deck's text that replace or remove entries, or add some at the end."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

from gvd_quiz.deckfile.entries import EntryValues, SourceEntry
from gvd_quiz.deckfile.nodes import Pairs, Text
from gvd_quiz.deckfile.yaml import emitter, outline
from gvd_quiz.deckfile.yaml.outline import Piece
from gvd_quiz.deckfile.yaml.structs import keys_of, normal_key
from gvd_quiz.errors import UserError
from gvd_quiz.kinds.base import Header

Splice = tuple[int, int, str]  # a span of the text, and what takes its place
Change = tuple[SourceEntry, EntryValues | None]  # None removes the entry

_BLOCK = re.compile(r" *- +\|")
_EMPTY_LIST = re.compile(r"""^(\s*["']?cards["']?\s*:)?\s*\[\s*\](?=\s+#|\s*$)""", re.IGNORECASE)
_COMMENT = re.compile(r"  +# .*$")
_QUOTED = re.compile(r"""'(?:[^']|'')*'|"(?:[^"\\]|\\.)*\"""")


class YamlText:
    def __init__(self, text: str, excerpt: str) -> None:
        """`excerpt` has the entries that will be changed, and the last, on their own lines."""
        self.text, self.lines, self._read = text, text.split("\n"), excerpt.split("\n")
        self._lengths = [0, *accumulate(map(len, self.lines))]
        self._pieces = outline.pieces(self._read)
        self._items = list(outline.items(self._read, self._pieces))

    def offset(self, row: int) -> int:
        return min(self._lengths[row] + row, len(self.text))

    def item_of(self, entry: SourceEntry) -> Piece | None:
        row = entry.node.line - 1
        at = bisect_right(self._items, row, key=lambda item: item.start) - 1
        if at < 0 or row >= (item := self._items[at]).end:
            return None
        end = item.end if _BLOCK.match(self.lines[item.start]) else self._end_of(item)
        return Piece(item.start, end, item.indent, "")

    def source_of(self, entry: SourceEntry) -> list[str]:
        """The lines of an entry that is a mapping of its own, without their indentation."""
        item = self.item_of(entry)
        if not (item and isinstance(entry.node, Pairs)) or entry.node.line > item.start + 1:
            return []
        return [
            re.sub(f"^ {{,{item.indent}}}", "", each) for each in self.lines[item.start : item.end]
        ]

    def splices(self, changes: Sequence[Change], entries: list[SourceEntry]) -> Iterator[Splice]:
        """`entries` holds those that share an item or a line with the changed ones."""
        new = {entry.key: values for entry, values in changes}
        by_item: dict[Piece | None, list[Change]] = defaultdict(list)
        for entry in entries:
            by_item[self.item_of(entry)].append((entry, new.get(entry.key, entry.values)))
        for item, members in by_item.items():
            changed = [each for each in members if each[0].key in new]
            is_inside_flow = item and re.search(r"\bcards *:", self.lines[item.start])
            if not changed:
                continue
            if item is None or is_inside_flow:
                yield from (self._without_dash(*each) for each in changed)
            elif _BLOCK.match(self.lines[item.start]):
                yield self._rows(
                    item.start, self._end_of_block(item), self._block(item, members, new)
                )
            elif len(members) == 1 and (values := members[0][1]):
                yield from self._changed_item(item, members[0][0], values)
            else:
                kept = emitter.spaced((each for _, each in members if each), " " * item.indent)
                yield self._removal(item) if not kept else self._rows(item.start, item.end, kept)

    def appended(self, entries: Sequence[EntryValues | list[str]]) -> list[Splice]:
        """An entry may be given as its lines."""
        lines, cards = self.lines, [piece for piece in self._pieces if not piece.key]
        if cards:
            new = emitter.spaced(entries, " " * cards[-1].indent)
            is_airy = len(self._items) > 1 and not lines[cards[-1].start - 1].strip()
            end = self._end_of(cards[-1])
            return [self._rows(end, end, ["", *new] if is_airy else new)]
        last = len(lines) - (not lines[-1])
        content = [row for row, line in enumerate(lines) if outline.has_content(line)]
        key = next((piece for piece in self._pieces if piece.key == "cards"), None)
        if key is None and len(content) == 1 and _EMPTY_LIST.match(lines[content[0]]):
            return [self._rows(content[0], content[0] + 1, emitter.spaced(entries, ""))]
        if key:
            opener = _EMPTY_LIST.sub(r"\1", lines[key.start])
            rest = [opener.partition(":")[2], *lines[key.start + 1 : key.end]]
            if not any(map(outline.has_content, rest)):
                end, new = self._end_of(key), emitter.spaced(entries, " " * (key.indent + 2))
                return [self._rows(key.start, end, [opener, *lines[key.start + 1 : end], *new])]
        elif is_only_a_header(lines):
            return [self._rows(last, last, ["cards:", *emitter.spaced(entries, "  ")])]
        raise UserError(
            "Its cards are not a list with '- ' before each. Add the card in an editor."
        )

    def _rows(self, start: int, end: int, lines: Iterable[str]) -> Splice:
        lacks_line_end = start >= len(self.lines) and self.lines[-1]
        text = "\n" * bool(lacks_line_end) + "".join(f"{line}\n" for line in lines)
        return self.offset(start), self.offset(end), text

    def _removal(self, item: Piece) -> Splice:
        """With one of the blank lines that set it apart."""
        around = (self.lines[item.start - 1], *self.lines[item.end : item.end + 1])
        is_set_apart = item.start and not any(map(str.strip, around))
        return self._rows(item.start - bool(is_set_apart), item.end, [])

    def _changed_item(
        self, item: Piece, entry: SourceEntry, values: EntryValues
    ) -> Iterator[Splice]:
        node, indent = entry.node, " " * item.indent
        if isinstance(node, Pairs) and node.typed:
            yield self._without_dash(entry, values)
            return
        pairs = node.pairs if isinstance(node, Pairs) else []
        rows = [key.line - 1 for key, _ in pairs]
        if not pairs or rows != sorted(set(rows)) or rows[0] < item.start:
            lines = list(emitter.card_lines(values, indent, one_line=True))
            yield self._rows(item.start, item.end, self._with_comment(lines, item.start))
            return
        inner = " " * (pairs[0][0].column - 1)
        for (key, _), row, following in zip(pairs, rows, [*rows[1:], item.end], strict=True):
            name = normal_key(key.value)
            if values.get(name) != entry.values[name]:
                lines = list(emitter.mapping_lines({key.value: values.get(name)}, inner))
                if (lead := self.lines[row][: len(inner)]).strip():
                    lines[:1] = [(lead + "".join(lines[:1]).lstrip()).rstrip()]
                end = self._end_of(Piece(row, following, len(inner), name))
                yield self._rows(row, end, self._with_comment(lines, row))
        added = {key: value for key, value in values.items() if key not in entry.values}
        if added:
            yield self._rows(item.end, item.end, emitter.mapping_lines(added, inner))

    def _with_comment(self, lines: list[str], row: int) -> list[str]:
        comment = _COMMENT.search(_QUOTED.sub("''", self.lines[row]))
        return [lines[0] + comment[0], *lines[1:]] if comment and lines else lines

    def _block(
        self, item: Piece, members: list[Change], new: dict[str, EntryValues | None]
    ) -> Iterator[str]:
        """A card that no longer fits on a line becomes an item, and the block goes on after it."""
        by_row: dict[int, list[Change]] = defaultdict(list)
        for change in members:
            by_row[change[0].node.line - 1].append(change)
        is_open, rows = False, iter(range(item.start + 1, self._end_of_block(item)))
        for row in rows:
            line = self.lines[row]
            pieces: list[str | EntryValues] = [line]
            if any(entry.key in new for entry, _ in by_row.get(row, ())):
                for entry, _ in by_row[row]:
                    for _ in range(getattr(entry.node, "value", "").strip().count("\n")):
                        next(rows)
                margin = line[: len(line) - len(line.lstrip())]
                kept = [values for _, values in by_row[row] if values]
                pieces = [margin + s if (s := emitter.card_line(each)) else each for each in kept]
            for piece in pieces:
                if not isinstance(piece, str):
                    yield from emitter.card_lines(piece, " " * item.indent, one_line=True)
                    is_open = False
                    continue
                if piece.strip() and not is_open:
                    yield self.lines[item.start]
                    is_open = True
                yield piece

    def _end_of_block(self, item: Piece) -> int:
        end = item.start + 1
        for row in range(end, len(self.lines)):
            if self.lines[row].startswith(" " * (item.indent + 1)) and self.lines[row].strip():
                end = row + 1
            elif self.lines[row].strip():
                break
        return end

    def _without_dash(self, entry: SourceEntry, values: EntryValues | None) -> Splice:
        """For a card inside brackets, or on a line that has no dash."""
        node, row = entry.node, entry.node.line - 1
        start = self.offset(row) + node.column - 1
        quoted = _QUOTED.match(self.text, start) if isinstance(node, Text) else None
        if source := (quoted[0] if quoted else getattr(node, "typed", "")):
            end = start + len(source)
            if values:
                return start, end, emitter.flow(values)
            comma = re.compile(r"\s*,\s*").match(self.text, end)
            return start, comma.end() if comma else end, ""
        line = self.lines[row]
        if values is None:
            return self._rows(row, row + 1, [])
        if not (written := emitter.card_line(values)):
            raise UserError("This card has no '- ' before it, so it can hold only one line.")
        return self._rows(row, row + 1, [line[: len(line) - len(line.lstrip())] + written])

    def _end_of(self, piece: Piece) -> int:
        """After its last line, before the blank lines and comments that lead to what follows."""
        end = piece.end
        while end > piece.start + 1:
            line = self._read[end - 1]
            if line.strip() and (
                outline.has_content(line) or line.startswith(" " * (piece.indent + 1))
            ):
                break
            end -= 1
        return end


def is_only_a_header(lines: list[str]) -> bool:
    keys = [piece.key for piece in outline.pieces(lines)]
    return set(keys) <= set(keys_of(Header)) if keys else not any(map(outline.has_content, lines))
