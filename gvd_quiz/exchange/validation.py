"""From notes to the text of a deck. Those that would not pass `check` are named and left out."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from gvd_quiz.cards import Card
from gvd_quiz.cardtext.faults import maths_faults
from gvd_quiz.cardtext.scanner import as_code, printable, with_maths_changed
from gvd_quiz.deckfile.entries import EntryValues
from gvd_quiz.deckfile.loader import LoadedDeck, parse_deck
from gvd_quiz.deckfile.report import MAX_TEXT_LENGTH
from gvd_quiz.deckfile.yaml.emitter import dump_deck
from gvd_quiz.errors import UserError
from gvd_quiz.exchange.imported import ImportedDeck, LeftOut, Note, Unusable, short_hash
from gvd_quiz.exchange.sources.gaps import HAS_GAP, gap_numbers
from gvd_quiz.kinds.cloze import cloze_siblings
from gvd_quiz.library.refresh import Progress

_TEXTS = ("question", "answer", "hint", "why", "context")


def valid_notes(imported: ImportedDeck, notes: list[Note], progress: Progress) -> list[Note]:
    valid = []
    for done, note in enumerate(notes):
        progress("Checking cards", done, len(notes))
        try:
            valid.append(_mended(note, imported.remarks))
        except Unusable as reason:
            imported.left_out.append(_left_out(note, str(reason)))
    return _without_repeats(imported, valid)


def _left_out(note: Note, reason: str) -> LeftOut:
    cards = len(gap_numbers(note.question)) if note.is_cloze else 1 + note.reverse
    return LeftOut(note.place, reason, note.question or note.answer, max(1, cards))


def _mended(note: Note, remarks: list[str]) -> Note:
    texts = {name: _clean(getattr(note, name)) for name in _TEXTS}
    if not texts["answer"] and not note.is_cloze:
        texts["answer"], texts["why"] = texts["why"], ""
        if texts["question"] and texts["answer"]:
            remarks.append(f"{note.place}: it has no answer, so its other fields stand in.")
    if not texts["question"]:
        raise Unusable("it has no question")
    if not texts["answer"] and not note.is_cloze:
        raise Unusable("it has no answer")
    if max(map(len, texts.values())) > MAX_TEXT_LENGTH:
        raise Unusable(f"it is longer than the limit of {MAX_TEXT_LENGTH:,} characters")
    if note.is_cloze:
        _filled_in(texts["question"])
    faults: list[str] = []
    texts |= {
        name: _with_faulty_maths_as_code(each, faults) for name, each in texts.items() if each
    }
    if faults:
        remarks.append(f"{note.place}: {faults[0]} It is kept as code.")
    tags = (" ".join(_clean(tag).split())[:200] for tag in note.tags)
    return replace(note, tags=tuple(dict.fromkeys(filter(None, tags))), **texts)


def _clean(text: str) -> str:
    return text.strip() if text.isprintable() else printable(text).replace("\ufeff", "").strip()


def _filled_in(cloze: str) -> str:
    try:
        return cloze_siblings(cloze)[0]
    except UserError as error:
        cause, _, _advice = str(error).partition(". ")
        raise Unusable(cause[0].lower() + cause[1:]) from error


def _with_faulty_maths_as_code(text: str, faults: list[str]) -> str:
    def mended(formula: str) -> str:
        found = maths_faults(_without_gaps(formula), {})
        faults.extend(found)
        return as_code(" ".join(formula.split())) if found else formula

    return with_maths_changed(text, mended)


def _without_gaps(formula: str) -> str:
    try:
        return _filled_in(formula) if HAS_GAP.search(formula) else formula
    except Unusable:
        return formula


def _without_repeats(imported: ImportedDeck, notes: list[Note]) -> list[Note]:
    """Drops exact repeats, and gives an id to a note that shares its question with another."""
    firsts: dict[tuple[str, ...], Note] = {}
    ids: Counter[str] = Counter()
    questions: set[str] = set()
    kept = []
    for note in notes:
        first = firsts.setdefault((note.id, note.question, note.answer, note.why), note)
        if first is not note:
            imported.left_out.append(_left_out(note, f"it repeats {first.place}"))
            continue
        question = " ".join((_filled_in(note.question) if note.is_cloze else note.question).split())
        name = note.id
        if question in questions and not name:
            name = "again-" + short_hash(f"{note.question}\n{note.answer}", 8)
        questions.add(question)
        ids[name] += 1
        kept.append(replace(note, id=f"{name}+{ids[name]}" if name and ids[name] > 1 else name))
    return kept


class DraftDeck(Struct, frozen=True):
    text: str
    cards: list[tuple[Card, Note]]
    loaded: LoadedDeck


def draft_deck(header: dict[str, str], notes: list[Note], path: Path) -> DraftDeck:
    shared = [tag for tag in notes[0].tags if all(tag in note.tags for note in notes)]
    text = dump_deck({**header, "tags": shared or None}, (_entry(note, shared) for note in notes))
    note_at = dict(zip(_entry_lines(text), notes, strict=True))
    loaded = parse_deck(text, path)
    for problem in loaded.problems:
        if problem.severity == "error":
            start = max((line for line in note_at if line <= problem.line), default=0)
            place = f"{note_at[start].place}: " if start else ""
            raise UserError(f"Nothing was imported. {place}{problem.message}")
    return DraftDeck(text, [(card, note_at[card.line]) for card in loaded.cards], loaded)


def _entry(note: Note, shared_tags: list[str]) -> EntryValues:
    sides = {"cloze": note.question} if note.is_cloze else {"q": note.question, "a": note.answer}
    options = {
        "reverse": note.reverse,
        "type_in": note.type_in,
        "accept": note.accept,
        "ignore_accents": note.ignore_accents,
        "context": note.context,
        "hint": note.hint,
        "why": note.why,
        "tags": [tag for tag in note.tags if tag not in shared_tags],
        "id": note.id,
        "guid": note.guid,
    }
    return {**(note.own_keys or sides), **{key: value for key, value in options.items() if value}}


def _entry_lines(text: str) -> Iterator[int]:
    lines = text.split("\n")
    start = lines.index("cards:")
    return (at + 1 for at in range(start, len(lines)) if lines[at].startswith("  - "))
