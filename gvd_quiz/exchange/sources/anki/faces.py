"""The two faces of an Anki card, as a question and an answer that does not repeat it."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from gvd_quiz.exchange.imported import FORWARD, REVERSE, Note, Unusable
from gvd_quiz.exchange.media import Media
from gvd_quiz.exchange.sources.anki.database import Template
from gvd_quiz.exchange.sources.anki.template import fill
from gvd_quiz.exchange.sources.gaps import HAS_GAP, as_our_gaps
from gvd_quiz.exchange.sources.html import html_to_markdown

_LEADING_HTML_RULE = re.compile(r"\s*<hr\b[^<>]*>", re.IGNORECASE)
_LEADING_RULE = re.compile(r"\s*(?:---(?:\n\s*|$))*")


def shown_by(template: Template, fields: Mapping[str, str], is_cloze: bool, media: Media) -> Note:
    front = fill(template.question, fields, is_front=True)
    if "::image-occlusion:" in front.html:
        raise Unusable("it hides part of an image, which a terminal cannot show")
    back = fill(template.answer, fields, is_front=False).html
    if rule := _LEADING_HTML_RULE.match(back):  # spares most cards the HTML parser
        back = back[rule.end() :]
    question = html_to_markdown(front.html, media)
    answer = html_to_markdown(back, media)
    hint = "\n".join(filter(None, (html_to_markdown(each, media) for each in front.hints)))
    if is_cloze:
        return Note(
            "", as_our_gaps(question), is_cloze=True, hint=hint, why=_extra(question, answer)
        )
    answer = _after(question, answer)
    typed = html_to_markdown(front.typed, media)
    if typed and "\n" not in typed and _starts_with_lines(answer, typed):
        return Note("", question, typed, type_in=True, hint=hint, why=_after(typed, f"{answer}\n"))
    return Note("", question, answer, hint=hint)


def with_reversed_joined(notes: list[Note]) -> list[Note]:
    """The cards of one Anki note, the first two as one entry if they mirror each other."""
    if len(notes) < 2:
        return notes
    first, second, *others = notes
    why = _after(second.question, f"{first.answer}\n")
    mirrored = (
        _starts_with_lines(first.answer, second.question)
        and _starts_with_lines(second.answer, first.question)
        and why == _after(first.question, f"{second.answer}\n")
        and (first.tags, first.type_in, first.why) == (second.tags, second.type_in, second.why)
        and not second.hint
    )
    if not mirrored:
        return notes
    joined = replace(
        first,
        place=first.place.partition(" ")[0],
        answer=second.question,
        reverse=True,
        why=why or first.why,
        histories=first.histories
        | ({REVERSE: second.histories[FORWARD]} if second.histories else {}),
    )
    return [joined, *others]


def _starts_with_lines(text: str, start: str) -> bool:
    return f"{text}\n".startswith(f"{start}\n")


def _after(start: str, text: str) -> str:
    """The text without those first lines, and without the rule that set them apart."""
    rest = text.removeprefix(f"{start}\n")
    return _LEADING_RULE.sub("", rest, count=1).strip()


def _extra(question: str, answer: str) -> str:
    """What the back of a cloze card adds to its front."""
    front = set(filter(None, question.split("\n")))
    lines = answer.removeprefix(f"{question}\n").split("\n")
    if not answer.startswith(f"{question}\n"):
        lines = [line for line in lines if line not in front and not HAS_GAP.search(line)]
    return _after("", "\n".join(lines))
