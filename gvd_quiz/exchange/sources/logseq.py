"""A Logseq page: each block with the tag #card is a card, and its children are its answer."""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta

from msgspec import Struct

from gvd_quiz.cardtext.scanner import masked
from gvd_quiz.exchange.imported import FORWARD, ImportedDeck, ImportedHistory, Note
from gvd_quiz.exchange.sources.gaps import as_our_gaps
from gvd_quiz.exchange.sources.obsidian.text import note_to_markdown
from gvd_quiz.scheduling.events import FIRST_DATE, LAST_DATE, Imported, event_time
from gvd_quiz.scheduling.schedule import MAX_INTERVAL_DAYS
from gvd_quiz.scheduling.schedulers import MIN_EASE

_CARD = re.compile(r"(?i)(?:(?<!\S)#card(?![\w/-])|#?\[\[card\]\]) ?")
_BULLET = re.compile(r"([ \t]*)[-*](?: |$)")
_PROPERTY = re.compile(r"\s*([\w-]+)::(?: (.*))?$")
_CLOZE = re.compile(r"\{\{cloze +((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})+?)\}\}")
_TRAILING_TAG = re.compile(r" +#(?:\[\[([^\[\]]+)\]\]|([^\W\d][\w/-]*)) *$")
_PICTURE_SIZE = re.compile(r"(?<=\))\{:[^{}]*\}")


class Block(Struct):
    line: int
    indent: int
    lines: list[str]
    properties: dict[str, str] = {}

    @property
    def text(self) -> str:
        return _PICTURE_SIZE.sub("", "\n".join(self.lines)).strip()


def is_logseq(text: str) -> bool:
    return "card" in text.lower() and any(_CARD.search(masked(each.text)) for each in _blocks(text))


def read_logseq(text: str, name: str, topic: str, imported: ImportedDeck) -> None:
    blocks = _blocks(text)
    for at, block in enumerate(blocks):
        if not _CARD.search(masked(block.text)):
            continue
        end = next(
            (n for n in range(at + 1, len(blocks)) if blocks[n].indent <= block.indent), None
        )
        question, tags = _CARD.sub("", block.text).strip(), [topic] if topic else []
        while tag := _TRAILING_TAG.search(question):
            question, tags = question[: tag.start()], [*tags, tag[1] or tag[2]]
        answer = note_to_markdown("\n".join(_listed(blocks[at + 1 : end])), imported.media)
        # Logseq asks for all of a block's gaps at once.
        question, gaps = _CLOZE.subn(
            lambda gap: "{{c1::" + gap[1].replace("\\\\", "::", 1) + "}}", question
        )
        question = note_to_markdown(question, imported.media)
        place = f"{name}:{block.line}"
        try:
            history = _history(block.properties, f"logseq {question}")
        except (ValueError, OverflowError):
            imported.remarks.append(f"{place}: its schedule is unreadable, so the card is new.")
            history = None
        histories = {"1" if gaps else FORWARD: history} if history else {}
        sides = (as_our_gaps(question), "") if gaps else (question, answer)
        imported.notes.append(
            Note(
                place,
                *sides,
                is_cloze=bool(gaps),
                why=answer * bool(gaps),
                tags=tuple(tags),
                histories=histories,
            )
        )


def _blocks(text: str) -> list[Block]:
    blocks: list[Block] = []
    in_fence = False
    for number, line in enumerate(text.split("\n"), 1):
        bullet = None if in_fence else _BULLET.match(line)
        if bullet:
            blocks.append(Block(number, len(bullet[1].expandtabs(2)), []))
        if not blocks:
            continue
        block = blocks[-1]
        content = (
            line[bullet.end() :]
            if bullet
            else re.sub(f"^ {{,{block.indent + 2}}}", "", line.expandtabs(2))
        )
        in_fence ^= content.startswith("```")
        if not in_fence and (found := _PROPERTY.match(content)):
            block.properties[found[1].lower()] = (found[2] or "").strip()
        else:
            block.lines.append(content)
    return blocks


def _listed(children: list[Block]) -> Iterator[str]:
    """An only child is the answer itself. Several are a list."""
    children = [child for child in children if child.text]
    if len(children) == 1:
        yield children[0].text
        return
    levels = sorted({child.indent for child in children})
    for child in children:
        margin = "  " * levels.index(child.indent)
        yield f"{margin}- " + _CARD.sub("", child.text).replace("\n", f"\n{margin}  ")


def _history(properties: dict[str, str], source: str) -> ImportedHistory | None:
    scheduled = properties.get("card-next-schedule", "nil")
    if scheduled in ("nil", ""):
        return None
    due = datetime.fromisoformat(scheduled).astimezone()
    interval = min(max(round(float(properties.get("card-last-interval", 0))), 0), MAX_INTERVAL_DAYS)
    if not FIRST_DATE < due.date() < LAST_DATE:
        raise ValueError(scheduled)
    state = Imported(
        due.date(),
        interval=interval,
        ease=min(max(MIN_EASE, round(100 * float(properties.get("card-ease-factor", 2.5)))), 1000),
        repetitions=min(max(int(properties.get("card-repeats", 0)), 0), 1000),
    )
    return ImportedHistory(source, state, max(0, event_time(due - timedelta(days=interval))))
