"""The library: the bundled decks, the user's deck folder and the linked paths."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from gvd_quiz.cards import Deck
from gvd_quiz.errors import Problem, UserError
from gvd_quiz.library.refresh import Progress, Refresh, unreported
from gvd_quiz.library.sources import Source, absolute, clash, find_sources, is_bundled
from gvd_quiz.paths import Paths, bundled_decks
from gvd_quiz.scheduling.day import Clock, study_day
from gvd_quiz.settings import SettingsFile
from gvd_quiz.store.database import Database
from gvd_quiz.store.index import DeckFile, Index


class Library:
    def __init__(
        self, database: Database, paths: Paths, settings: SettingsFile, clock: Clock
    ) -> None:
        self._database = database
        self._index = Index(database)
        self._settings = settings
        self._clock = clock
        self._visiting: list[Path] = []  # named in a command, and part of the library while it runs
        self.folder = absolute(paths.decks)

    @property
    def linked(self) -> list[Path]:
        return [absolute(Path(link)) for link in self._settings.current.linked]

    def sources(self) -> dict[str, Source]:
        return find_sources([*self._roots(), *self._visiting], deck_folder=self.folder)

    def refresh(self, progress: Progress = unreported) -> bool:
        """Reads the files that changed, and says whether any had."""
        sources = self.sources()
        if self._index.stamps() == {path: source.stamp for path, source in sources.items()}:
            return False
        now = self._clock()
        today = study_day(now, self._settings.current.day_starts_at)
        Refresh(self._database, sources, progress).run(now, today)
        return True

    def decks(self) -> list[Deck]:
        return self._index.decks()

    def deck(self, deck_id: str) -> Deck | None:
        return self._index.deck(deck_id)

    def problems(self, within: Sequence[Path] | None = None) -> list[Problem]:
        """What the loader found, the files that share an id, and the links that lead nowhere.

        Errors come first.
        """
        missing = "this linked path is missing. `gvd-quiz decks remove` unlinks it."
        found = [
            *(Problem(str(link), 1, 1, missing) for link in self.linked if not link.exists()),
            *(each for file in self._index.files_with_problems() for each in self._faults(file)),
        ]
        if within is not None:
            found = [each for each in found if any(map(Path(each.path).is_relative_to, within))]
        return sorted(found, key=lambda problem: problem.severity != "error")

    def select(self, names: Sequence[str], progress: Progress = unreported) -> list[Deck]:
        """The decks that ids and paths name, after a refresh. Each name must give at least one."""
        self._visiting += filter(None, map(self.path_named, names))
        self.refresh(progress)
        paths = (self.path_named(name) or self._path_of_deck(name) for name in names)
        chosen = [deck for path in paths for deck in self._decks_at(path)]
        return list({deck.id: deck for deck in chosen}.values())

    def sources_named(self, name: str) -> list[Source]:
        """The files behind an id or a path, whether or not they load."""
        found, known = find_sources([self.locate(name)]), self.sources()
        return [
            replace(known.get(path, source), named=source.named) for path, source in found.items()
        ]

    def locate(self, name: str) -> Path:
        """The file or folder that a DECK argument means."""
        if path := self.path_named(name):
            return path
        self.refresh()
        return self._path_of_deck(name)

    def path_named(self, name: str) -> Path | None:
        """What a DECK argument means as a path. A deck's id comes first."""
        path = absolute(Path(name))
        return path if name and not self.deck(name) and path.exists() else None

    def link(self, path: Path, progress: Progress = unreported) -> list[Deck]:
        """Keeps the decks at this path in the library. A path without any is refused."""
        path = absolute(path)
        if not path.exists():
            raise UserError(f"{path}: there is no such file or folder.")
        self._visiting.append(path)
        try:
            self.refresh(progress)
            decks = self._decks_at(path)
            self._settings.reload()
            reached = find_sources(self._roots())
            if path not in self._roots() and (path.is_dir() or str(path) not in reached):
                self._settings.change("linked", [*self._settings.current.linked, str(path)])
        finally:
            self._visiting.pop()
            self.refresh()
        return decks

    def unlink(self, path: Path) -> None:
        self._settings.reload()
        links = self._settings.current.linked
        self._settings.change("linked", [link for link in links if absolute(Path(link)) != path])
        self.refresh()

    def _roots(self) -> list[Path]:
        bundled = [bundled_decks()] if self._settings.current.bundled_deck == "shown" else []
        return [*bundled, self.folder, *self.linked]

    def _faults(self, file: DeckFile) -> Sequence[Problem]:
        holder = self.deck(file.deck.id) if file.deck and not file.active else None
        if file.deck and holder:
            return [] if is_bundled(file.path) else [clash(file.deck, holder)]
        return file.problems

    def _decks_at(self, path: Path) -> list[Deck]:
        files = [
            file for file in self._index.files().values() if Path(file.path).is_relative_to(path)
        ]
        decks = [file.deck for file in files if file.deck and file.active]
        if not decks:
            faults = [str(problem) for file in files for problem in self._faults(file)]
            raise UserError("\n".join(faults) or f"{path}: there are no cards here.")
        return decks

    def _path_of_deck(self, name: str) -> Path:
        """By its id, by its title, or by the id that a file which does not load would have."""
        if deck := self.deck(name):
            return Path(deck.path)
        folded = name.casefold()
        alike = [
            deck.path
            for deck in self.decks()
            if folded in (deck.id.casefold(), deck.title.casefold())
        ]
        unloaded = [each.path for each in self.sources().values() if each.default_id == name]
        if len(found := alike or unloaded) == 1:
            return Path(found[0])
        raise UserError(f"There is no deck, file or folder '{name}'. `gvd-quiz decks` lists them.")
