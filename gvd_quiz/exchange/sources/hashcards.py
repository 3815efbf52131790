"""A hashcards deck: `Q:` and `A:`, or `C:` with its gaps in square brackets."""

import re
from itertools import count, pairwise

from gvd_quiz.cardtext.scanner import find_spans, masked, spliced
from gvd_quiz.exchange.imported import ImportedDeck, LeftOut, Note
from gvd_quiz.exchange.sources.gaps import as_our_gaps
from gvd_quiz.exchange.sources.obsidian.text import note_to_markdown

_START = re.compile(r"^(?:([QAC]):(?!:)|---+[ \t]*$)", re.MULTILINE)
_GAP = re.compile(r"(?<![\\!\[])\[((?:[^\[\]\\]|\\.)+)\](?![(\]])")


def is_hashcards(text: str) -> bool:
    marks = "".join(each[1] or "" for each in _START.finditer(_outside_code(text)))
    return "QA" in marks or ("C" in marks and bool(_GAP.search(text)))


def read_hashcards(text: str, name: str, topic: str, imported: ImportedDeck) -> None:
    starts = list(_START.finditer(_outside_code(text)))
    ends = [each.start() for each in starts[1:]] + [len(text)]
    pieces = [
        (start, text[start.end() : end].strip()) for start, end in zip(starts, ends, strict=True)
    ]
    tags, line, position, is_answer = (topic,) if topic else (), 1, 0, False

    def markdown(source: str) -> str:
        return note_to_markdown(source.replace("](@/", "]("), imported.media)

    for (start, body), (following, after) in pairwise([*pieces, (None, "")]):
        assert start
        line, position = line + text.count("\n", position, start.start()), start.start()
        place = f"{name}:{line}"
        if start[1] == "C":
            cloze = as_our_gaps(markdown(_with_our_gaps(body)))
            imported.notes.append(Note(place, cloze, is_cloze=True, tags=tags))
        elif start[1] == "Q":
            answer = after if following and following[1] == "A" else ""
            imported.notes.append(Note(place, markdown(body), markdown(answer), tags=tags))
        elif start[1] == "A" and not is_answer:
            imported.left_out.append(LeftOut(place, "it has no question", body))
        is_answer = start[1] == "Q"


def _with_our_gaps(text: str) -> str:
    numbers = count(1)
    gaps = (gap.span(1) for gap in _GAP.finditer(_outside_code(text)))
    return spliced(
        text, ((a - 1, b + 1, f"{{{{c{next(numbers)}::{text[a:b]}}}}}") for a, b in gaps)
    )


def _outside_code(text: str) -> str:
    return masked(text, [span for span in find_spans(text) if span.kind != "maths"])
