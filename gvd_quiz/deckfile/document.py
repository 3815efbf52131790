"""A deck's text, and the one way to change its cards. Each change is read back first."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from gvd_quiz.cards import Card, KnownDeck
from gvd_quiz.cardtext.scanner import spliced
from gvd_quiz.deckfile.entries import EntryValues, SourceEntry, entries_of
from gvd_quiz.deckfile.loader import LoadedDeck, parse_deck
from gvd_quiz.deckfile.rereading import reread
from gvd_quiz.deckfile.splicing.notes import NoteText
from gvd_quiz.deckfile.splicing.yaml import Change, Splice, YamlText, is_only_a_header
from gvd_quiz.deckfile.yaml.emitter import dump_deck
from gvd_quiz.deckfile.yaml.excerpt import excerpt
from gvd_quiz.errors import UserError, shortened
from gvd_quiz.paths import YAML_SUFFIXES

_USE_AN_EDITOR = "The deck would not read as it should afterwards. Use an editor for this card."


class ChangedDeck(Struct, frozen=True):
    text: str
    cards: list[tuple[Card, ...]]  # of each changed entry, and then of each added one
    reading: LoadedDeck | None  # of the new text, if the document was given the old one's


class DeckDocument:
    def __init__(
        self,
        path: Path,
        text: str,
        default_id: str | None = None,
        known: KnownDeck | None = None,
        keys: Collection[str] = (),
    ) -> None:
        """With what is `known` of this text, only the entries of the cards `keys` are read."""
        self.path, self.text, self._default_id = path, text, default_id
        self._is_yaml = path.suffix.lower() in YAML_SUFFIXES
        known = known if known and known.text == text and self._is_yaml else None
        self._excerpt = (known and self._excerpt_for(known, set(keys))) or text
        self.loaded = parse_deck(self._excerpt, path, default_id)
        if known and len(self.loaded.problems) > len(known.problems):  # an alias lacks its anchor
            self._excerpt, self.loaded = text, parse_deck(text, path, default_id)
        self._was_known = known is not None
        self._known = known or KnownDeck(text, self.loaded.layout, self.loaded.problems)
        self.entries = entries_of(self.loaded)
        if self._excerpt is not text:
            self.entries = list(self._with_true_keys(self.entries))

    def entries_for(self, keys: Collection[str]) -> list[SourceEntry]:
        wanted = set(keys)
        found = [each for each in self.entries if any(card.key in wanted for card in each.cards)]
        if missing := wanted - {card.key for each in found for card in each.cards}:
            raise UserError(
                f"{self.path}: the card {min(missing)} cannot be read there. "
                "`gvd-quiz check` shows what is wrong with the file."
            )
        return found

    def source_of(self, entry: SourceEntry) -> list[str]:
        """Its lines with their comments, or none if it is not an item of its own."""
        return self._source.source_of(entry)

    def changed(
        self,
        changes: Sequence[Change] = (),
        added: Sequence[EntryValues] = (),
        sources: Sequence[list[str]] = (),
    ) -> ChangedDeck:
        """`sources` are lines to write for the added entries, if they give the same cards here."""
        if self.loaded.deck is None and not (
            self._is_yaml and is_only_a_header(self.text.split("\n"))
        ):
            error = next(each for each in self.loaded.problems if each.severity == "error")
            raise UserError(f"{error} Nothing was changed.")
        reason = _USE_AN_EDITOR
        try:
            expected = [self.cards_of(values) for values in (*(v for _, v in changes), *added)]
            for splices in self._ways(changes, added, sources):
                text = spliced(self.text, sorted(splices))
                after = reread(self._known, text, self.path, self._default_id)
                cards = self._cards_at(after, changes, expected)
                if not self._is_yaml and self._alters_others(after, changes):
                    cards = None
                if not (reason := self._objection(after, cards, expected)):
                    return ChangedDeck(text, cards or [], after if self._was_known else None)
        except UserError as error:
            reason = str(error)
        raise UserError(f"{self.path}: nothing was {'changed' if changes else 'added'}. {reason}")

    def cards_of(self, values: EntryValues | None) -> tuple[Card, ...]:
        """Those that an entry would give in this deck, but for their keys."""
        if values is None:
            return ()
        header = self.loaded.header
        shared = {"labels": header.labels or None, "ignore_accents": header.ignore_accents}
        loaded = parse_deck(dump_deck(shared, [values]), Path("entry.yaml"))
        for problem in loaded.problems:
            if problem.severity == "error":
                raise UserError(problem.message)
        for key in ("q", "a"):
            if key in values and str(values[key]) not in _sides(loaded.cards[0]):
                raise UserError(
                    f'The card "{shortened(str(values[key]), 40)}" would not be read as it was '
                    "typed. Remove any control characters."
                )
        return loaded.cards

    @cached_property
    def _source(self) -> YamlText | NoteText:
        return YamlText(self.text, self._excerpt) if self._is_yaml else NoteText(self.text)

    def _excerpt_for(self, known: KnownDeck, keys: set[str]) -> str | None:
        layout, text = known.layout, self.text
        rows = {
            line - 1 for key, line in zip(layout.keys, layout.lines, strict=True) if key in keys
        }
        lengths = [0, *accumulate(map(len, text.split("\n")))] if rows else []
        spans = [(lengths[row] + row, lengths[row + 1] + row) for row in sorted(rows)]
        last = text.rfind("\n", 0, len(text.rstrip())) + 1
        found = excerpt(text, sorted({*spans, (last, len(text))}))
        has_last_card = found and layout.lines and found.text.split("\n")[layout.lines[-1] - 1]
        return found.text if found and has_last_card else None

    def _with_true_keys(self, entries: list[SourceEntry]) -> Iterator[SourceEntry]:
        """A key may depend on a card with the same question, which an excerpt lacks."""
        layout, lines = self._known.layout, {entry.node.line for entry in entries}
        on_line: dict[int, list[str]] = {line: [] for line in lines}
        for key, line in zip(layout.keys, layout.lines, strict=True):
            if line in lines:
                on_line[line].append(key)
        for entry in entries:
            if len(keys := on_line[entry.node.line]) >= len(entry.cards):
                cards = tuple(replace(card, key=keys.pop(0)) for card in entry.cards)
                yield replace(entry, cards=cards)

    def _ways(
        self, changes: Sequence[Change], added: Sequence[EntryValues], sources: Sequence[list[str]]
    ) -> Iterator[list[Splice]]:
        """The way that disturbs least comes first."""
        source = self._source
        if len(changes) == 1 and not added and (words := self._in_place(*changes[0])):
            yield words
        splices = list(source.splices(changes, self.entries))
        if any(sources) and self._is_yaml:
            pairs = zip(sources, added, strict=True)
            yield splices + source.appended([lines or values for lines, values in pairs])
        appended = source.appended(added) if added else []
        yield splices + appended
        if not self._is_yaml:  # a rule, where the removed card was what ended an answer above it
            yield [(start, end, text or "---\n\n") for start, end, text in splices] + appended

    def _in_place(self, entry: SourceEntry, values: EntryValues | None) -> list[Splice]:
        """Swaps the words alone, within whatever quotes they have."""
        if values is None or values.keys() != entry.values.keys():
            return []
        splices, position = [], self._source.offset(entry.node.line - 1)
        for key, old in entry.values.items():
            start = self.text.find(old, position) if isinstance(old, str) else -1
            position = max(position, start + len(str(old))) if start >= 0 else position
            if (new := values[key]) != old:
                if start < 0 or not isinstance(new, str) or "\n" in new:
                    return []
                splices.append((start, position, new))
        return splices

    def _cards_at(
        self, after: LoadedDeck, changes: Sequence[Change], expected: list[tuple[Card, ...]]
    ) -> list[tuple[Card, ...]] | None:
        """The cards that now stand where the expected ones should. None if the count is off."""
        old_keys, new_keys = self._known.layout.keys, after.layout.keys
        places = {key: at for at, key in enumerate(old_keys)} if changes else {}
        starts = [places[entry.cards[0].key] for entry, _ in changes]
        starts += [len(old_keys)] * (len(expected) - len(changes))
        removed = [len(entry.cards) for entry, _ in changes] + [0] * len(expected)
        read, shift = {card.key: card for card in after.cards}, 0
        found: list[tuple[Card, ...]] = [()] * len(expected)
        for at in sorted(range(len(expected)), key=starts.__getitem__):
            keys = new_keys[starts[at] + shift : starts[at] + shift + len(expected[at])]
            found[at] = tuple(read[key] for key in keys if key in read)
            shift += len(expected[at]) - removed[at]
        # Removing a card may bring its duplicate to life.
        is_off = len(new_keys) != len(old_keys) + shift
        return None if is_off and (any(expected) or len(new_keys) > len(old_keys)) else found

    def _alters_others(self, after: LoadedDeck, changes: Sequence[Change]) -> bool:
        changed = {card.key for entry, _ in changes for card in entry.cards}
        others = {_sides(card) for card in self.loaded.cards if card.key not in changed}
        return not others <= set(map(_sides, after.cards))

    def _objection(
        self,
        after: LoadedDeck,
        cards: list[tuple[Card, ...]] | None,
        expected: list[tuple[Card, ...]],
    ) -> str:
        old = {problem.message for problem in self._known.problems}
        problems = [each for each in after.problems if each.message not in old]
        errors = sum(each.severity == "error" for each in after.problems)
        had_errors = sum(each.severity == "error" for each in self._known.problems)
        if cards is not None and errors <= had_errors and all(map(_are_alike, cards, expected)):
            return ""
        problems += [each for each in after.problems if each.severity == "error"][::-1]
        return f"Line {problems[0].line}: {problems[0].message}" if problems else _USE_AN_EDITOR


def _sides(card: Card) -> tuple[str, ...]:
    return card.question, card.answer


def _are_alike(cards: tuple[Card, ...], expected: tuple[Card, ...]) -> bool:
    return len(cards) == len(expected) and all(
        (*_sides(one), one.task, one.hint, one.why)
        == (*_sides(other), other.task, other.hint, other.why)
        and set(one.tags) >= set(other.tags)
        for one, other in zip(cards, expected, strict=True)
    )
