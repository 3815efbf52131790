"""A worksheet and its answer key, in the Markdown that GitHub, Obsidian and pandoc all read."""

import os
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from textwrap import indent
from urllib.parse import unquote

from gvd_quiz.exchange.markup.macros import with_definitions
from gvd_quiz.exchange.media import as_link, is_url
from gvd_quiz.exchange.outgoing import Files, Fixed, Parcel
from gvd_quiz.spans import find_spans, masked

_DELIMITED = re.compile(
    r"(\\\(|\[\$\])(.*)(?:\\\)|\[/\$\])|(?:\\\[|\[\$\$\])(.*)(?:\\\]|\[/\$\$\])", re.DOTALL
)
_IMAGE = re.compile(r"(?<=\]\()[^()\s]+\.\w{3,4}(?=\))")
# What we show as typed, and they would take for a tag, a product or one long line.
_TAG_OR_PRODUCT = re.compile(r"(?<!\\)<(?=[A-Za-z/!?])|(?<=[0-9A-Za-z)])\*(?=[0-9A-Za-z(])")
_LINE_BREAK = re.compile(r"(?<=[^\s|])\n(?=[^\n])")


def key_path(worksheet: Path) -> Path:
    return worksheet.with_stem(f"{worksheet.stem}-answers")


def write_worksheet(parcel: Parcel) -> Files:
    title = ", ".join(dict.fromkeys(each.deck.title for each in parcel.cards))
    folder = parcel.path.parent
    questions = (_portable(each.question, each, folder) for each in parcel.cards)
    answers = (_portable(f"{each.answer}\n\n{each.why}", each, folder) for each in parcel.cards)
    blank = r"\_" * 24
    version = f"Version {parcel.seed}"
    return {
        parcel.path: _page(title, f"Name: {blank} Date: {blank[:24]} {version}", questions),
        key_path(parcel.path): _page(f"{title}: answers", version, answers),
    }


def _page(title: str, subtitle: str, items: Iterable[str]) -> bytes:
    numbered = []
    for number, item in enumerate(items, 1):
        marker = f"{number}. "
        numbered.append(marker + indent(item, " " * len(marker)).lstrip())
    heading = _TAG_OR_PRODUCT.sub(r"\\\g<0>", " ".join(title.split()))
    return ("\n\n".join([f"# {heading}", subtitle, *numbered]) + "\n").encode()


def _portable(text: str, fixed: Fixed, folder: Path) -> str:
    def from_here(target: re.Match[str]) -> str:
        path = Path(fixed.deck.path).parent / unquote(target[0])
        if is_url(target[0]) or path.drive != folder.drive:
            return target[0]
        return as_link(Path(os.path.relpath(path, folder)).as_posix())

    text = with_definitions(text.strip(), fixed.deck.macros)
    for span in reversed(find_spans(text)):
        if span.kind == "maths" and (maths := _DELIMITED.fullmatch(text, span.start, span.end)):
            dollars = f"${maths[2].strip()}$" if maths[1] else f"$${maths[3]}$$"
            text = text[: span.start] + dollars + text[span.end :]
    if "\n" not in text:
        text = re.sub(r"^[>#+-](?= )", r"\\\g<0>", text)
    text = _in_prose(_TAG_OR_PRODUCT, lambda sign: "\\" + sign[0], text)
    text = _in_prose(_LINE_BREAK, lambda _: "  \n", text)
    return _in_prose(_IMAGE, from_here, text)


def _in_prose(pattern: re.Pattern[str], change: Callable[[re.Match[str]], str], text: str) -> str:
    hidden = masked(text)
    return pattern.sub(lambda at: change(at) if hidden[at.start()] == at[0][0] else at[0], text)
