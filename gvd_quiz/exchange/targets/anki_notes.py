"""Our cards as the notes that Anki is given."""

import re
from collections.abc import Iterator
from functools import partial
from html import unescape
from itertools import groupby
from pathlib import Path
from urllib.parse import unquote

from msgspec import Struct

from gvd_quiz.cardtext.gaps import Gap, find_gaps, with_nested
from gvd_quiz.cardtext.scanner import spliced
from gvd_quiz.exchange.exported import FixedCard
from gvd_quiz.exchange.imported import short_hash
from gvd_quiz.exchange.limits import MAX_MEDIA_FILE_BYTES
from gvd_quiz.exchange.media import Load, Media, is_url
from gvd_quiz.exchange.targets.markup import HtmlWriter, with_definitions
from gvd_quiz.textfile import read_bytes

_OPEN, _CLOSE = "\ufdd7\ufdd8"  # stand for the ends of a gap while its text becomes HTML
_GAP_SYNTAX = re.compile(f"[{_OPEN}{_CLOSE}}}]|:(?=[:{_CLOSE}])")
_SOUND = re.compile(r"\[sound: ([^\[\]<>]+)\]")
# A deck may name any path, and only these kinds of file leave the machine.
_MEDIA = re.compile(r"\.(?:png|jpe?g|gif|webp|bmp|tiff?|avif|svg|mp[34]|wav|m4a|ogg|flac)$", re.I)


class AnkiNote(Struct, frozen=True):
    guid: str  # the same in each export, so that Anki updates the note
    question: str  # HTML, as are the next three
    answer: str
    hint: str
    why: str
    cards: dict[int, FixedCard]  # by Anki's ordinal

    @property
    def first(self) -> FixedCard:
        return next(iter(self.cards.values()))

    @property
    def tags(self) -> str:
        return " ".join("_".join(tag.split()).replace("/", "::") for tag in self.first.card.tags)


def outgoing_media() -> Media:
    def find(name: str) -> Load | None:
        is_media = _MEDIA.search(name) and "\0" not in name and Path(name).is_file()
        return partial(read_bytes, Path(name), MAX_MEDIA_FILE_BYTES) if is_media else None

    return Media("", find)


def anki_notes(cards: list[FixedCard], media: Media) -> Iterator[AnkiNote]:
    for name, group in groupby(cards, key=_note_name):
        siblings = list(group)
        first = siblings[0]
        html = partial(_html, first, media)
        if first.cloze:
            gaps = list(with_nested(find_gaps(first.cloze)))
            numbers = _numbers(gaps)
            sides = _with_gaps(html(_marked(first.cloze, gaps)), gaps, numbers), ""
            by_ordinal = {numbers[each.card.sibling] - 1: each for each in siblings}
        else:
            sides = html(first.question), html(first.answer)
            by_ordinal = dict(enumerate(siblings))
        yield AnkiNote(short_hash(name, 16), *sides, html(first.hint), html(first.why), by_ordinal)


def _note_name(fixed: FixedCard) -> str:
    card = fixed.card
    entry = card.key.removesuffix(f":{card.sibling}") if card.sibling else card.key
    return f"{entry} {fixed.variant}"


def _html(fixed: FixedCard, media: Media, text: str) -> str:
    def source(target: str) -> str:
        path = Path(fixed.deck.path).parent / target
        return target if is_url(target) else media.link(str(path)).removeprefix("/")

    html = HtmlWriter(source).html(with_definitions(text, fixed.deck.macros))
    return _SOUND.sub(lambda sound: f"[sound:{unquote(source(unescape(sound[1])))}]", html)


def _numbers(gaps: list[Gap]) -> dict[str, int]:
    """Anki's gaps are numbered from 1 to 500. The author's own numbers stay if they all can."""
    names = dict.fromkeys(gap.name for gap in gaps)
    if all(re.fullmatch(r"[1-9][0-9]?", name) for name in names):
        return {name: int(name) for name in names}
    return {name: number for number, name in enumerate(names, 1)}


def _marked(text: str, gaps: list[Gap]) -> str:
    marks = []
    for gap in gaps:
        is_argument = gap.within == "maths" and text[gap.start - 1] in "^_}"
        opening, closing = ("{" + _OPEN, _CLOSE + "}") if is_argument else (_OPEN, _CLOSE)
        marks += [(gap.start, gap.content[0], opening), (gap.content[1], gap.end, closing)]
    return spliced(text.replace(_OPEN, " ").replace(_CLOSE, " "), sorted(marks))


def _with_gaps(html: str, gaps: list[Gap], numbers: dict[str, int]) -> str:
    """Anki ends a gap at the first `}}` or `::`, so inside one these are written as entities."""
    upcoming = iter(gaps)
    inside: list[Gap] = []

    def written(found: re.Match[str]) -> str:
        if found[0] == _OPEN and (gap := next(upcoming, None)):
            inside.append(gap)
            return f"{{{{c{numbers[gap.name]}::"
        if found[0] == _CLOSE and inside:
            hint = re.sub(r"[&<>}]", lambda sign: f"&#{ord(sign[0])};", inside.pop().hint)
            return f"::{hint}}}}}" if hint else "}}"
        return f"&#{ord(found[0])};" if inside else found[0]

    return _GAP_SYNTAX.sub(written, html)
