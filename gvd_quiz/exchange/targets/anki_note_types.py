"""The two note types and the decks of a package that we write, as schema 11 describes them."""

from typing import Any

from gvd_quiz.exchange.sources.anki.database import CLOZE_TYPE
from gvd_quiz.exchange.targets.anki_notes import AnkiNote
from gvd_quiz.kinds.flashcard import Typed

# Anki knows a note type by its id. Any change to one below needs a new id.
_FLASHCARD, _CLOZE = 1_797_000_000_001, 1_797_000_000_002

_HINT = "{{#Hint}}<div>{{hint:Hint}}</div>{{/Hint}}"
_WHY = '{{#Why}}<div class="why">{{Why}}</div>{{/Why}}'
_CSS = """\
.card { font: 20px/1.5 sans-serif; max-width: 40em; margin: 1em auto; padding: 0 1em; }
.cloze { font-weight: bold; color: #2a7de1; }
.why { margin-top: 1em; font-size: 90%; opacity: 0.8; }
td { padding: 0 0.6em; }
"""


def type_and_fields(note: AnkiNote) -> tuple[int, list[str]]:
    if note.first.cloze:
        return _CLOZE, [note.question, note.hint, note.why]
    reverse = "y" if len(note.cards) > 1 else ""
    type_in = "y" if isinstance(note.first.card.task, Typed) else ""
    return _FLASHCARD, [note.question, note.answer, note.hint, note.why, reverse, type_in]


def note_types() -> dict[int, Any]:
    flashcard = {
        "Forward": (
            "{{Question}}" + _HINT + "{{#Type in}}{{type:Answer}}{{/Type in}}",
            "{{FrontSide}}<hr id=answer>{{Answer}}" + _WHY,
        ),
        "Reverse": (
            "{{#Reverse}}{{Answer}}{{#Type in}}{{type:Question}}{{/Type in}}{{/Reverse}}",
            "{{FrontSide}}<hr id=answer>{{Question}}" + _WHY,
        ),
    }
    cloze = {"Cloze": ("{{cloze:Text}}" + _HINT, "{{cloze:Text}}" + _WHY)}
    fields = ["Question", "Answer", "Hint", "Why", "Reverse", "Type in"]
    return {
        _FLASHCARD: _note_type(_FLASHCARD, "gvd-quiz flashcard", fields, flashcard),
        _CLOZE: _note_type(_CLOZE, "gvd-quiz cloze", ["Text", "Hint", "Why"], cloze),
    }


def _note_type(
    number: int, name: str, fields: list[str], templates: dict[str, tuple[str, str]]
) -> Any:
    plain = {"sticky": False, "rtl": False, "font": "Arial", "size": 20}
    return {
        "id": number,
        "name": name,
        "type": CLOZE_TYPE if number == _CLOZE else 0,
        "css": _CSS,
        "mod": 0,
        "usn": 0,
        "sortf": 0,
        "did": 1,
        "req": [],
        "flds": [{"name": name, "ord": at, **plain} for at, name in enumerate(fields)],
        "tmpls": [
            {"name": name, "ord": at, "qfmt": front, "afmt": back}
            for at, (name, (front, back)) in enumerate(templates.items())
        ],
    }


def deck_record(number: int, name: str) -> Any:
    counts = {f"{what}Today": [0, 0] for what in ("lrn", "rev", "new", "time")}
    usual = {"mod": 0, "usn": 0, "collapsed": False, "desc": "", "dyn": 0, "conf": 1}
    return {"id": number, "name": name, **usual, **counts}
