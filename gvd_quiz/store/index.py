"""The index of parsed decks: which files were read, and which cards they hold."""

import unicodedata
from collections.abc import Collection, Iterable, Sequence

import msgspec
from msgspec import Struct

from gvd_quiz.cards import Card, Deck
from gvd_quiz.errors import Problem
from gvd_quiz.kinds.table import KINDS
from gvd_quiz.store.database import Database
from gvd_quiz.store.rows import json_list, packed_tags


class DeckFile(Struct, frozen=True):
    path: str
    stamp: str  # changes when the file does
    deck: Deck | None  # as last read with success
    problems: tuple[Problem, ...]
    active: bool  # False while another file holds this deck id

    @property
    def deck_id(self) -> str | None:
        return self.deck.id if self.deck else None

    @property
    def has_errors(self) -> bool:
        return any(problem.severity == "error" for problem in self.problems)


class KnownText(Struct, frozen=True):
    """The fields of a stored card that every version must be able to read."""

    key: str
    deck: str
    question: str
    answer: str
    id: str = ""


_encode = msgspec.json.Encoder().encode
_decode_deck = msgspec.json.Decoder(Deck | None).decode
_decode_problems = msgspec.json.Decoder(tuple[Problem, ...]).decode
_decode_known = msgspec.json.Decoder(KnownText).decode

_KEYS = "SELECT value FROM json_each(?)"
_WITH_TEXT = "cards JOIN card_texts USING (id)"
_PLACE_CARD = """
    INSERT INTO cards (key, deck, position, family, kind, tags) VALUES (?, ?, ?, ?, ?, ?)
    ON CONFLICT (key) DO UPDATE SET (deck, position, family, kind, tags)
        = (excluded.deck, excluded.position, excluded.family, excluded.kind, excluded.tags)"""


class Index:
    def __init__(self, database: Database) -> None:
        self._database = database

    def stamps(self) -> dict[str, str]:
        return dict(self._database.rows("SELECT path, stamp FROM files"))

    def files(self) -> dict[str, DeckFile]:
        return {file.path: file for file in self._files_where("TRUE")}

    def files_with_problems(self) -> list[DeckFile]:
        return self._files_where("problems <> '[]' OR (deck_id IS NOT NULL AND NOT active)")

    def decks(self) -> list[Deck]:
        return [file.deck for file in self._files_where("active ORDER BY deck_id") if file.deck]

    def deck(self, deck_id: str) -> Deck | None:
        found = self._files_where("active AND deck_id = ?", deck_id)
        return found[0].deck if found else None

    def _files_where(self, condition: str, *parameters: str) -> list[DeckFile]:
        rows = self._database.rows(
            f"SELECT path, stamp, deck, problems, active FROM files WHERE {condition}", parameters
        )
        return [
            DeckFile(path, stamp, _decode_deck(deck), _decode_problems(problems), bool(active))
            for path, stamp, deck, problems, active in rows
        ]

    def save_files(self, files: Iterable[DeckFile]) -> None:
        self._database.run("DELETE FROM files")
        self._database.run_many(
            "INSERT INTO files VALUES (?, ?, ?, ?, CAST(? AS TEXT), CAST(? AS TEXT))",
            (
                (
                    *(file.path, file.stamp, file.deck_id, file.active),
                    *(_encode(file.deck), _encode(file.problems)),
                )
                for file in files
            ),
        )

    def deck_ids_with_cards(self) -> list[str]:
        return self._database.column("SELECT DISTINCT deck FROM cards WHERE deck IS NOT NULL")

    def keys(self, deck_id: str) -> list[str]:
        return self._database.column("SELECT key FROM cards WHERE deck = ?", (deck_id,))

    def keys_without_text(self, keys: Iterable[str]) -> list[str]:
        return self._database.column(
            f"{_KEYS} WHERE NOT EXISTS (SELECT 1 FROM {_WITH_TEXT} WHERE cards.key = value)",
            (json_list(keys),),
        )

    def put_cards(self, deck_id: str, cards: Sequence[Card]) -> None:
        """Add or update the deck's cards. Those that it no longer holds are left to `release`."""
        stored = set(
            self._database.stream(
                f"SELECT position, body FROM {_WITH_TEXT} WHERE deck = ?", (deck_id,)
            )
        )
        changed = [
            (position, body, card)
            for position, card in enumerate(cards)
            if (position, body := _encode(card).decode()) not in stored
        ]
        self._database.run_many(
            _PLACE_CARD,
            (
                (card.key, deck_id, at, card.family or None, card.kind, packed_tags(card.tags))
                for at, _, card in changed
            ),
        )
        ids = dict(self._database.rows("SELECT key, id FROM cards WHERE deck = ?", (deck_id,)))
        self._database.run_many(
            "INSERT OR REPLACE INTO card_texts VALUES (?, ?)",
            ((ids[card.key], body) for _, body, card in changed),
        )
        self._database.run_many(
            "INSERT OR REPLACE INTO search_texts VALUES (?, ?)",
            ((ids[card.key], _search_text(card)) for _, _, card in changed),
        )

    def absent_texts(self) -> list[KnownText]:
        """The last known text of each studied card that no deck holds."""
        return self._texts_where("deck IS NULL")

    def texts(self, keys: Iterable[str]) -> list[KnownText]:
        return self._texts_where(f"key IN ({_KEYS})", json_list(keys))

    def unstudied_twins(self, keys: Iterable[str]) -> list[KnownText]:
        """Cards without a history whose text is that of one of these."""
        return self._texts_where(
            f"""revision = 0 AND id IN (SELECT id FROM search_texts WHERE folded IN (
                SELECT folded FROM cards JOIN search_texts USING (id) WHERE key IN ({_KEYS})))""",
            json_list(keys),
        )

    def _texts_where(self, condition: str, *parameters: str) -> list[KnownText]:
        sql = f"SELECT body FROM {_WITH_TEXT} WHERE {condition}"
        return [_decode_known(body) for body in self._database.column(sql, parameters)]

    def studied(self, keys: Iterable[str]) -> set[str]:
        sql = f"SELECT key FROM cards WHERE revision > 0 AND key IN ({_KEYS})"
        return set(self._database.column(sql, (json_list(keys),)))

    def release(self, keys: Collection[str]) -> None:
        """Take cards out of their decks, and forget those that have no history."""
        self._database.run(
            f"UPDATE cards SET deck = NULL, family = NULL WHERE key IN ({_KEYS})",
            (json_list(keys),),
        )
        forgotten = "SELECT id FROM cards WHERE deck IS NULL AND revision = 0"
        for table in ("card_texts", "search_texts", "cards"):
            self._database.run(f"DELETE FROM {table} WHERE id IN ({forgotten})")


def folded(text: str) -> str:
    """Text as a search compares it."""
    return unicodedata.normalize("NFC", text).casefold()


def _search_text(card: Card) -> str:
    more = KINDS[card.kind].searched_texts(card)
    return folded("\n".join((card.question, card.answer, card.why, *more)))
