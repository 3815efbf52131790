"""An import from start to finish. Run again after any interruption, it completes the job."""

import re
from collections import Counter
from collections.abc import Callable
from contextlib import AbstractContextManager
from datetime import datetime
from itertools import count
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from gvd_quiz.cards import Deck
from gvd_quiz.deckfile.loader import load_deck
from gvd_quiz.errors import UserError
from gvd_quiz.exchange.destination import staged, would_change
from gvd_quiz.exchange.history import events_of, histories_to_bring
from gvd_quiz.exchange.imported import ImportedDeck, Note, Request
from gvd_quiz.exchange.previous_import import IMPORTED_FROM, held_elsewhere
from gvd_quiz.exchange.sources.readers import open_source
from gvd_quiz.exchange.validation import DraftDeck, draft_deck, validated, without_repeats
from gvd_quiz.library.library import Library
from gvd_quiz.library.sources import absolute
from gvd_quiz.paths import YAML_SUFFIXES
from gvd_quiz.store.log import Log
from gvd_quiz.store.snapshots import unused_path
from gvd_quiz.textfile import write_atomically


class ImportResult(Struct):
    imported: ImportedDeck
    path: Path
    deck_id: str = ""
    cards: int = 0
    scheduled: int = 0  # cards that brought a schedule
    studied_here: int = 0  # cards that had one to bring, but keep ours
    new_events: int = 0
    was_there: bool = False  # the deck on disk was already this one
    replaced_copy: Path | None = None  # where the deck that was there before is kept
    joined: bool = True
    elsewhere: list[tuple[Deck, int]] = []  # earlier imports, and how many of the cards each has


class Importer(Struct, frozen=True):
    library: Library
    log: Log
    transaction: Callable[[], AbstractContextManager[None]]
    now: datetime
    backups: Path

    def run(self, source: Path, output: Path | None, request: Request, force: bool) -> ImportResult:
        path = absolute(output) if output else self.library.folder / f"{_name(source)}.yaml"
        if path.suffix.lower() not in YAML_SUFFIXES:
            raise UserError(f"{output}: the deck's name must end in .yaml.")
        request = replace(request, media_folder=f"{path.stem}.media")
        with open_source(source, request) as imported:
            result = ImportResult(imported, path)
            if notes := _validated(imported, request):
                self.library.refresh(request.progress)
                request.progress("Writing the deck", 0, 1)
                if draft := self._draft(notes, absolute(source).name, result, bool(output)):
                    self._commit(draft, result, request, force)
        return result

    def _draft(
        self, notes: list[Note], source: str, result: ImportResult, is_named: bool
    ) -> DraftDeck | None:
        """Without the cards that an earlier import has put in another deck."""
        path = result.path
        others = [deck for deck in self.library.decks() if Path(deck.path) != path]
        result.deck_id = _deck_id(path, {deck.id for deck in others})
        header = {
            "id": result.deck_id,
            "title": " ".join(result.imported.title.split())[:200],
            "description": f"{IMPORTED_FROM}{source}.",
        }
        draft = draft_deck(header, notes, path)
        holders = held_elsewhere(draft.cards, others)
        if not holders:
            return draft
        held = Counter(holders[card.line].id for card, _ in draft.cards if card.line in holders)
        result.elsewhere = [(deck, held[deck.id]) for deck in others if deck.id in held]
        rest = {card.line: note for card, note in draft.cards if card.line not in holders}
        if rest:
            return draft_deck(header, list(rest.values()), path)
        result.joined = False  # a file that was asked for by name is still written
        in_library = any(map(path.is_relative_to, (self.library.folder, *self.library.linked)))
        return draft if is_named and not in_library else None

    def _commit(
        self, draft: DraftDeck, result: ImportResult, request: Request, force: bool
    ) -> None:
        path, text = result.path, draft.text.encode()
        result.cards = len(draft.cards)
        result.was_there = not would_change(path, text, force)
        folder = path.with_name(request.media_folder)
        files = {folder / name: load for name, load in result.imported.media.files.items()}
        stage = staged(files | {path: lambda: text}, path, force, request.progress)
        with stage as place, self.transaction():
            if result.joined:
                request.progress("Bringing in the history", 0, 1)
                histories = histories_to_bring(draft.cards, self.log)
                offered = sum(card.sibling in note.histories for card, note in draft.cards)
                result.scheduled, result.studied_here = len(histories), offered - len(histories)
                events = events_of(histories, self.now, request.day_starts_at)
                result.new_events = self.log.merge(events)
            if path.exists() and not result.was_there:
                result.replaced_copy = self._back_up(path)
            place()  # last, so that no deck is seen without its history
        if result.joined:
            self.library.link(path, request.progress)

    def _back_up(self, deck: Path) -> Path:
        copy = unused_path(self.backups / f"{deck.stem}-{self.now:%Y-%m-%d-%H%M%S}{deck.suffix}")
        write_atomically(copy, deck.read_bytes())
        return copy


def _validated(imported: ImportedDeck, request: Request) -> list[Note]:
    notes = []
    for done, note in enumerate(imported.notes):
        request.progress("Checking cards", done, len(imported.notes))
        notes.append(validated(imported, note))
    return without_repeats(imported, [note for note in notes if note])


def _name(source: Path) -> str:
    """A name that needs no quotes in a shell."""
    source = absolute(source)
    words = re.findall(r"[\w-]+", source.name if source.is_dir() else source.stem)
    return "-".join(words).strip("-")[:50] or "imported"


def _deck_id(path: Path, taken: set[str]) -> str:
    """A deck that is replaced keeps its id, and with that its progress."""
    replaced = load_deck(path).deck if path.is_file() else None
    wanted = replaced.id if replaced else path.stem
    names = (wanted if number == 1 else f"{wanted}-{number}" for number in count(1))
    return next(name for name in names if name not in taken)
