"""Bringing the index in line with the files that changed."""

from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from gvd_quiz.cards import Card, KnownDeck
from gvd_quiz.library.sources import Source, holders, is_conflict_copy, read_source
from gvd_quiz.paths import YAML_SUFFIXES
from gvd_quiz.scheduling.day import Day
from gvd_quiz.scheduling.events import Moved
from gvd_quiz.store.database import Database
from gvd_quiz.store.index import DeckFile, Index, KnownText
from gvd_quiz.store.log import Log

if TYPE_CHECKING:
    from gvd_quiz.deckfile.loader import LoadedDeck

# Told what is being done, how many steps are done, and how many there are.
Progress = Callable[[str, int, int], None]


def unreported(_doing: str, _done: int, _total: int) -> None:
    pass


class Refresh:
    """One pass over the sources. Files are parsed before the write lock is taken."""

    def __init__(
        self,
        database: Database,
        sources: dict[str, Source],
        progress: Progress,
        read: "LoadedDeck | None" = None,
    ) -> None:
        """`read` is a deck that has just been parsed, and need not be again."""
        self._already_read = read
        self._database = database
        self._index = Index(database)
        self._sources = sources
        self._progress = progress
        self._known = self._index.files()
        self._files: dict[str, DeckFile] = {}
        self._read_now: dict[str, LoadedDeck] = {}  # by path
        self._changed: list[tuple[Card, KnownText | None]] = []  # with the text that each had
        self._vanished: set[str] = set()
        self._orders: list[tuple[list[str], list[str]]] = []  # a deck's keys, before and after

    def run(self, now: datetime, today: Day) -> None:
        self._read_changed_files()
        self._settle_deck_ids()
        self._progress("Indexing cards", len(self._read_now), len(self._read_now) + 1)
        with self._database.bulk_transaction():
            if (known := self._index.files()) != self._known:  # another instance came first
                self._known, self._files, self._read_now = known, {}, {}
                self._already_read = None  # it may hold only what differs from the index
                self._read_changed_files()
                self._settle_deck_ids()
            self._index_cards()
            moved = self._move_histories(now, today)
            self._note_replacements(moved)
            self._index.release((self._vanished - self._keys_in_faulty_files()) | moved.keys())
            self._index.save_files(self._files.values())

    def _read_changed_files(self) -> None:
        changed = []
        for path, source in self._sources.items():
            known = self._known.get(path)
            self._files[path] = known or DeckFile(path, "", None, (), active=False)
            if self._files[path].stamp != source.stamp:
                changed.append(source)
        for done, source in enumerate(changed):
            self._progress(f"Reading {source.default_id}", done, len(changed) + 1)
            self._read(source)

    def _read(self, source: Source) -> None:
        before = self._files[source.path]
        loaded = read_source(
            source,
            before.deck is not None,
            lambda: self._index.known_deck(source.origin) if before.active else None,
            self._already_read,
        )
        if loaded is None or is_conflict_copy(source.path):
            problems = loaded.problems if loaded else ()
            after = DeckFile(source.path, source.stamp, None, problems, active=False)
        elif loaded.deck is None:  # a file that fails to parse removes nothing
            after = replace(before, stamp=source.stamp, problems=loaded.problems)
        else:
            self._read_now[source.path] = loaded
            still_holds = before.active and before.deck_id == loaded.deck.id
            after = DeckFile(source.path, source.stamp, loaded.deck, loaded.problems, still_holds)
        self._files[source.path] = after

    def _settle_deck_ids(self) -> None:
        incumbents_first = sorted(self._files.values(), key=lambda file: not file.active)
        holding = holders(file.deck for file in incumbents_first if file.deck)
        for file in incumbents_first:
            active = file.deck is not None and holding[file.deck.id].path == file.path
            if active and not file.active and file.path not in self._read_now:
                self._read(self._sources[file.path])
            self._files[file.path] = replace(self._files[file.path], active=active)

    def _index_cards(self) -> None:
        index, files = self._index, self._files.items()
        held = {file.deck.id: path for path, file in files if file.active and file.deck}
        for deck_id in index.deck_ids_with_cards():
            if deck_id not in held:
                self._vanished.update(index.keys(deck_id))
        index.forget_decks_other_than(held)
        for deck_id, path in held.items():
            if loaded := self._read_now.get(path):
                keys, before = loaded.layout.keys, index.layout(deck_id).keys
                is_whole = len(loaded.cards) == len(keys)
                self._vanished |= set(index.keys(deck_id) if is_whole else before).difference(keys)
                self._orders.append((before, keys))
                is_yaml = Path(path).suffix.lower() in YAML_SUFFIXES  # a note is always read whole
                deck = KnownDeck(loaded.text if is_yaml else "", loaded.layout, loaded.problems)
                origin = self._sources[path].origin
                self._changed += index.put_deck(deck_id, origin, deck, loaded.cards, before)

    def _move_histories(self, now: datetime, today: Day) -> dict[str, str]:
        """Returns the new key of each card that has left its old one."""
        index, log = self._index, Log(self._database)

        def record(moves: dict[str, str]) -> None:
            studied = index.studied(moves)
            log.record(
                [(new, Moved(old)) for old, new in moves.items() if old in studied], now, today
            )

        # What an edit made here has announced comes before any guess.
        announced = index.successors(certain=True)
        touched = (
            self._vanished | {card.key for card, old in self._changed if old}
            if announced
            else set()
        )
        present = index.in_a_deck(announced.values()) - self._vanished
        certain = {old: new for old, new in announced.items() if old in touched and new in present}
        index.forget_successors(certain)
        if certain.keys() & set(certain.values()):  # keys change places, so each needs a third
            record({old: f"{old}:~" for old in certain})
            record({f"{old}:~": new for old, new in certain.items()})
        else:
            record(certain)
        settled = certain.keys() | set(certain.values())
        changed = [each for each in self._changed if each[0].key not in settled]
        vanished = self._vanished - settled
        if any(card.sibling.isdecimal() for card, _ in changed):
            from gvd_quiz.library.gaps import gap_moves

            for old, new in gap_moves(changed, vanished, index, log):
                record({old: new})
        # Another machine may have moved the earlier part of a history already.
        guessed = {key: to for key in index.studied(vanished) if (to := self._moved_to(key, log))}
        appeared = {card.key for card, old in changed if old is None}.difference(guessed.values())
        guessed |= self._matches(sorted(appeared), vanished - guessed.keys())
        record(guessed)
        return guessed | {old: new for old, new in certain.items() if old in self._vanished}

    def _moved_to(self, key: str, log: Log) -> str | None:
        passed = set()
        while key not in passed and (moves := log.moves(key)) and moves[-1][0] == key:
            passed.add(key)
            key = moves[-1][1]
        return (
            key if passed and key not in self._vanished and self._index.in_a_deck([key]) else None
        )

    def _matches(self, appeared: list[str], vanished: set[str]) -> dict[str, str]:
        old = self._index.texts(vanished) + (self._index.absent_texts() if appeared else [])
        if not old:
            return {}
        from gvd_quiz.library.identity import match

        # A card may be pasted into one file some time before it is cut from the other.
        studied = self._index.studied(vanished)
        twins = self._index.unstudied_twins(studied) if studied else []
        new = self._index.texts(appeared) + [twin for twin in twins if twin.key not in vanished]
        return match(old, new)

    def _note_replacements(self, moved: dict[str, str]) -> None:
        """A studied card with a new one in its place may have been reworded. The learner knows."""
        appeared = {card.key for card, old in self._changed if old is None} - set(moved.values())
        if appeared and (lost := self._index.studied(self._vanished - moved.keys())):
            from gvd_quiz.deckfile.differences import replaced_in_place

            for before, after in self._orders:
                pairs = replaced_in_place([moved.get(key, key) for key in before], after).items()
                found = {old: new for old, new in pairs if old in lost and new in appeared}
                self._index.note_successors(found, certain=False)

    def _keys_in_faulty_files(self) -> set[str]:
        """A card missing from a file with errors may be one of the errors, so it stays."""
        return {
            key
            for path, file in self._files.items()
            if file.active and file.deck and file.has_errors and path in self._read_now
            for key in self._index.keys(file.deck.id)
        }
