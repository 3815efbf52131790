"""The kinds of card, each known by the key that holds its question."""

from collections import Counter
from collections.abc import Callable, Sequence

from msgspec import Struct

from gvd_quiz.cards import Choose, Classify, Label, Typed
from gvd_quiz.deckfile import entries
from gvd_quiz.deckfile.cloze import cloze_siblings
from gvd_quiz.deckfile.convert import keys_of, read_struct, read_text
from gvd_quiz.deckfile.keys import Draft, Sibling
from gvd_quiz.deckfile.nodes import Node, Pairs, child
from gvd_quiz.deckfile.report import Report, excerpt, suggest
from gvd_quiz.drill_spec import Drill
from gvd_quiz.errors import UserError

DEFAULT_LABELS = {"G": "Generative", "D": "Discriminative"}


class Kind(Struct, frozen=True):
    structs: tuple[type[Struct], ...]  # whose fields are its keys
    read: Callable[[Pairs, entries.Header, Report], Draft | None]


def _flashcard(node: Pairs, header: entries.Header, report: Report) -> Draft | None:
    entry = read_struct(entries.FlashcardEntry, node, report)
    if entry is None:
        return None
    typed = bool(entry.accept) if entry.type_in is None else entry.type_in
    if not (typed or entry.reverse or entry.plot):
        return Draft(node, entry.q, entry.a, (), entry)
    siblings = [Sibling("", entry.q, entry.a, Typed(entry.accept) if typed else None, entry.plot)]
    if entry.reverse:
        siblings += [Sibling("reverse", entry.a, entry.q, Typed() if typed else None, entry.plot)]
    return Draft(node, entry.q, entry.a, tuple(siblings), entry)


def _cloze(node: Pairs, header: entries.Header, report: Report) -> Draft | None:
    entry = read_struct(entries.ClozeEntry, node, report)
    if entry is None:
        return None
    try:
        whole, siblings = cloze_siblings(entry.cloze)
    except UserError as error:
        report.error(_value(node, "cloze"), str(error))
        return None
    return Draft(node, whole, entry.cloze, siblings, entry)


def _classify(node: Pairs, header: entries.Header, report: Report) -> Draft | None:
    entry = read_struct(entries.ClassifyEntry, node, report)
    if entry is None:
        return None
    labels = _labels(entry.labels or header.labels or DEFAULT_LABELS)
    names = [label.name for label in labels]
    keys = [label.key for label in labels]
    if len(labels) < 2 or len(set(names)) < len(names):
        report.error(_value(node, "labels"), "Give two or more labels, all different.")
        return None
    index = _position(entry.answer, names + keys)
    if index is None:
        message = f"The answer {excerpt(entry.answer)} is not among the labels."
        fix = suggest(entry.answer, names)
        if not (entry.labels or header.labels):
            fix += " Or give your own: `labels: [one, another]`."
        report.error(_value(node, "answer"), f"{message} {fix}")
        return None
    answer = names[index % len(names)]
    card = Sibling("", entry.classify, answer, Classify(labels))
    return Draft(node, entry.classify, answer, (card,), entry)


def _labels(labels: entries.Labels) -> tuple[Label, ...]:
    if isinstance(labels, dict):
        return tuple(Label(key, name) for key, name in labels.items())
    initials = [name[0].upper() for name in labels]
    usable = len(set(initials)) == len(labels) and all(map(str.isalpha, initials))
    return tuple(map(Label, initials if usable else labels, labels))


def _choose(node: Pairs, header: entries.Header, report: Report) -> Draft | None:
    entry = read_struct(entries.ChooseEntry, node, report)
    if entry is None:
        return None
    options, place = entry.options, _value(node, "answer")
    if fault := _options_fault(options):
        report.error(_value(node, "options"), fault)
        return None
    answer = entry.answer
    if getattr(place, "typed", "") in options:  # `[0, 1]` is an option's text, not two answers
        answer = read_text(place, report)
    correct = set()
    for text in (answer,) if isinstance(answer, str) else answer:
        if (index := _position(text, options)) is None:
            message = f"The answer {excerpt(text)} is not among the options."
            several = "," in text and all(part.strip() in options for part in text.split(","))
            fix = "Put several answers in [brackets]." if several else suggest(text, options)
            report.error(place, f"{message} {fix}")
            return None
        correct.add(index)
    task = Choose(options, tuple(sorted(correct)), pick_all=not isinstance(answer, str))
    card = Sibling("", entry.choose, "\n".join(options[index] for index in task.correct), task)
    identity = [*sorted(options[index] for index in correct), *sorted(options)]
    return Draft(node, entry.choose, "\n".join(identity), (card,), entry)


def _options_fault(options: tuple[str, ...]) -> str:
    ((commonest, count),) = Counter(options).most_common(1)
    if count > 1:
        return f"The options must be all different, but {excerpt(commonest)} is there twice."
    return "Give two or more options, as a list: [one, another]." if len(options) < 2 else ""


def _drill(node: Pairs, header: entries.Header, report: Report) -> Draft | None:
    entry = read_struct(entries.DrillEntry, node, report, beside=keys_of(Drill))
    rest = [pair for pair in node.pairs if pair[0].value.lower() in keys_of(Drill)]
    drill = read_struct(Drill, Pairs(node.line, node.column, rest), report)
    if entry is None or drill is None:
        return None
    card = Sibling("", entry.drill, entry.solution, drill, entry.plot)
    identity = "\n".join(f"{part.prompt}\n{part.answer}" for part in drill.ask)
    return Draft(node, entry.drill, identity, (card,), entry)


def _value(node: Pairs, key: str) -> Node:
    return child(node, key) or node


def _position(text: str, choices: Sequence[str]) -> int | None:
    """Case counts only where it tells the choices apart."""
    if text in choices:
        return choices.index(text)
    folded = [choice.casefold() for choice in choices]
    matches = {choice for choice in choices if choice.casefold() == text.casefold()}
    return folded.index(text.casefold()) if len(matches) == 1 else None


FLASHCARD = Kind((entries.FlashcardEntry,), _flashcard)
KINDS = {
    **dict.fromkeys(entries.spellings_of("q"), FLASHCARD),
    "cloze": Kind((entries.ClozeEntry,), _cloze),
    "classify": Kind((entries.ClassifyEntry,), _classify),
    "choose": Kind((entries.ChooseEntry,), _choose),
    "drill": Kind((entries.DrillEntry, Drill), _drill),
}
