"""Sets aside what Markdown must not touch: maths, code, images, addresses and escapes.

Each is replaced by one private-use character, which Markdown takes for a letter. Code and maths
are found by the deck loader's own rule, so the two cannot disagree.
"""

import re
from collections.abc import Iterator

from msgspec import Struct

from gvd_quiz.cardtext.spans import find_spans
from gvd_quiz.textfile import without_controls

MAX_LENGTH = 20_000  # a longer text is shown as typed; there are 65,534 stand-ins

_FIRST_STAND_IN = 0x100000
STAND_INS = "\U00100000-\U0010ffff"
_STAND_IN = re.compile(f"([{STAND_INS}])")

_LINE_END = re.compile("\r\n?|[\x85\u2028\u2029]")
_UNWRITABLE = re.compile(f"[\ud800-\udfff\ufffe\uffff{STAND_INS}]")

_DELIMITERS = (
    ("[$$]", "[/$$]", True),
    ("[$]", "[/$]", False),
    ("$$", "$$", True),
    ("\\[", "\\]", True),
    ("\\(", "\\)", False),
    ("$", "$", False),
)
_QUOTE_MARGIN = re.compile(r"[ >]*>")
_IN_PROSE = re.compile(
    r"""
      \\(?P<escaped>[!-/:-@\[-`{-~])
    | !\[\[ (?P<embedded>[^\[\]|\n]+\.\w{3,4}) (?:\|[^\[\]\n]*)? \]\]
    | !\[ (?P<alt>[^\[\]\n]*) \]\(
        (?: <(?P<bracketed>[^<>\n]+)> | (?P<target>(?:[^()"\n]|\([^()\n]*\))++) )
        (?:[ ]?"[^"\n]*")? \)
    | \[ (?P<label>[^\[\]\n]+) \]\( (?P<link>(?:https?://|mailto:)(?:[^()\s]|\([^()\s]*\))++) \)
    | \[ (?P<note>[^\[\]\n]+) \]\( (?=[^\s\[]*?\.md[\#)]|\#\w) (?:[^()\s]|\([^()\s]*\))++ \)
    | (?P<address>https?://[^\s\\|*]*[^\s\\|*_~])
    """,
    re.VERBOSE,
)


class Maths(Struct, frozen=True):
    source: str  # with its delimiters
    latex: str
    displayed: bool


class Code(Struct, frozen=True):
    text: str


class Image(Struct, frozen=True):
    label: str
    target: str


class Address(Struct, frozen=True):
    """Where a link leads. It follows the link's label."""

    url: str


Piece = str | Maths | Code | Image | Address


def printable(text: str) -> str:
    """The text without anything that a terminal would obey."""
    text = without_controls(_LINE_END.sub("\n", text))
    return _UNWRITABLE.sub("\ufffd", text).expandtabs(4)


class Masked:
    """A card's text, and the pieces that were taken out of it."""

    def __init__(self, source: str) -> None:
        self.pieces: list[Piece] = []
        self._typed: dict[int, str] = {}
        source = printable(source).rstrip().lstrip("\n")
        is_too_long = len(source) > MAX_LENGTH
        self.text = self._hold(source, source) if is_too_long else "".join(self._mask(source))

    def as_typed(self, text: str) -> str:
        return text.translate(self._typed)

    def restored(self, text: str) -> Iterator[Piece]:
        for index, part in enumerate(_STAND_IN.split(text)):
            if part:
                yield self.pieces[ord(part) - _FIRST_STAND_IN] if index % 2 else part

    def _hold(self, piece: Piece, typed: str) -> str:
        stand_in = _FIRST_STAND_IN + len(self.pieces)
        self.pieces.append(piece)
        self._typed[stand_in] = typed
        return chr(stand_in)

    def _mask(self, source: str) -> Iterator[str]:
        position = 0
        for span in find_spans(source):
            yield _IN_PROSE.sub(self._hold_match, source[position : span.start])
            typed, position = source[span.start : span.end], span.end
            if span.kind == "maths":
                line_start = source.rfind("\n", 0, span.start) + 1
                is_quoted = bool(_QUOTE_MARGIN.match(source, line_start))
                yield self._hold(_maths(typed, is_quoted), typed)
            else:
                yield self._hold(_code(typed), typed) if span.kind == "code" else typed
        yield _IN_PROSE.sub(self._hold_match, source[position:])

    def _hold_match(self, match: re.Match[str]) -> str:
        if target := match["embedded"] or match["bracketed"] or match["target"]:
            return self._hold(Image(match["alt"] or "", target.strip()), match[0])
        if match["note"]:  # a link to another note leads nowhere from a card
            return _IN_PROSE.sub(self._hold_match, match["note"])
        if match["link"] and match["link"] != match["label"]:
            label = _IN_PROSE.sub(self._hold_match, match["label"])
            return label + self._hold(Address(match["link"]), f" ({match['link']})")
        return self._hold(match["escaped"] or match["address"] or match["link"], match[0])


def _maths(typed: str, is_quoted: bool) -> Maths:
    if is_quoted:
        typed = re.sub(r"\n[ >]*>", "\n", typed)
    left, right, displayed = next(row for row in _DELIMITERS if typed.startswith(row[0]))
    return Maths(typed, typed[len(left) : -len(right)], displayed)


def _code(typed: str) -> Code:
    text = typed.strip("`")
    is_padded = text.startswith(" ") and text.endswith(" ") and text.strip()
    return Code(text[1:-1] if is_padded else text)
