"""Bringing the index in line with the files that changed."""

from collections.abc import Callable
from datetime import datetime

from msgspec.structs import replace

from gvd_quiz.cards import Card
from gvd_quiz.library.sources import Source, holders, read_source
from gvd_quiz.scheduling.day import Day
from gvd_quiz.scheduling.events import Moved
from gvd_quiz.store.database import Database
from gvd_quiz.store.index import DeckFile, Index
from gvd_quiz.store.log import Log

# Told what is being done, how many steps are done, and how many there are.
Progress = Callable[[str, int, int], None]


def unreported(_doing: str, _done: int, _total: int) -> None:
    pass


class Refresh:
    """One pass over the sources. Files are parsed before the write lock is taken."""

    def __init__(self, database: Database, sources: dict[str, Source], progress: Progress) -> None:
        self._database = database
        self._index = Index(database)
        self._sources = sources
        self._progress = progress
        self._known = self._index.files()
        self._files: dict[str, DeckFile] = {}
        self._cards: dict[str, tuple[Card, ...]] = {}  # by path, of the files read in this pass

    def run(self, now: datetime, today: Day) -> None:
        self._read_changed_files()
        self._settle_deck_ids()
        self._progress("Indexing cards", len(self._cards), len(self._cards) + 1)
        with self._database.bulk_transaction():
            if (known := self._index.files()) != self._known:  # another instance came first
                self._known, self._files, self._cards = known, {}, {}
                self._read_changed_files()
                self._settle_deck_ids()
            appeared, vanished = self._index_cards()
            moves = self._moves(appeared, vanished)
            studied = self._index.studied(moves)
            Log(self._database).record(
                [(new, Moved(old)) for old, new in moves.items() if old in studied], now, today
            )
            self._index.release((vanished - self._keys_in_faulty_files()) | moves.keys())
            self._index.save_files(self._files.values())

    def _read_changed_files(self) -> None:
        changed = []
        for path, source in self._sources.items():
            known = self._known.get(path)
            self._files[path] = known or DeckFile(path, "", None, (), active=False)
            if self._files[path].stamp != source.stamp:
                changed.append(source)
        for done, source in enumerate(changed):
            self._progress(f"CheckedText {source.default_id}", done, len(changed) + 1)
            self._read(source)

    def _read(self, source: Source) -> None:
        before = self._files[source.path]
        loaded = read_source(source, was_deck=before.deck is not None)
        if loaded is None:
            after = DeckFile(source.path, source.stamp, None, (), active=False)
        elif loaded.deck is None:  # a file that fails to parse removes nothing
            after = replace(before, stamp=source.stamp, problems=loaded.problems)
        else:
            self._cards[source.path] = loaded.cards
            still_holds = before.active and before.deck_id == loaded.deck.id
            after = DeckFile(source.path, source.stamp, loaded.deck, loaded.problems, still_holds)
        self._files[source.path] = after

    def _settle_deck_ids(self) -> None:
        incumbents_first = sorted(self._files.values(), key=lambda file: not file.active)
        holding = holders(file.deck for file in incumbents_first if file.deck)
        for file in incumbents_first:
            active = file.deck is not None and holding[file.deck.id].path == file.path
            if active and not file.active and file.path not in self._cards:
                self._read(self._sources[file.path])
            self._files[file.path] = replace(self._files[file.path], active=active)

    def _index_cards(self) -> tuple[list[str], set[str]]:
        """Stores the cards that were read, and returns the keys that appeared and vanished."""
        held = {
            file.deck.id: path for path, file in self._files.items() if file.active and file.deck
        }
        appeared: list[str] = []
        vanished: set[str] = set()
        for deck_id in set(self._index.deck_ids_with_cards()) - held.keys():
            vanished.update(self._index.keys(deck_id))
        for deck_id, path in held.items():
            if (cards := self._cards.get(path)) is not None:
                before = set(self._index.keys(deck_id))
                arrived = [card.key for card in cards if card.key not in before]
                appeared += self._index.keys_without_text(arrived)
                vanished |= before.difference(card.key for card in cards)
                self._index.put_cards(deck_id, cards)
        return appeared, vanished

    def _moves(self, appeared: list[str], vanished: set[str]) -> dict[str, str]:
        old = self._index.texts(vanished) + (self._index.absent_texts() if appeared else [])
        if not old:
            return {}
        from gvd_quiz.library.identity import match

        # A card may be pasted into one file some time before it is cut from the other.
        studied = self._index.studied(vanished)
        twins = self._index.unstudied_twins(studied) if studied else []
        new = self._index.texts(appeared) + [twin for twin in twins if twin.key not in vanished]
        return match(old, new)

    def _keys_in_faulty_files(self) -> set[str]:
        """A card missing from a file with errors may be one of the errors, so it stays."""
        return {
            key
            for path, file in self._files.items()
            if file.active and file.deck and file.has_errors and path in self._cards
            for key in self._index.keys(file.deck.id)
        }
