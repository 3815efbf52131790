"""The index of parsed decks: which files were read, and which cards they hold."""

import unicodedata
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from zlib import crc32

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from gvd_quiz.cards import Card, Deck, KnownDeck, Layout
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

_pack = msgspec.msgpack.encode
_unpack_layout = msgspec.msgpack.Decoder(Layout).decode
_unpack_positions = msgspec.msgpack.Decoder(list[int]).decode

_SPACING = 2**16  # between positions, so that a new card renumbers no other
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
        """Each step is one look into the index, however many cards a deck has."""
        return self._database.column(
            """WITH RECURSIVE decks (name) AS (
                SELECT min(deck) FROM cards
                UNION ALL SELECT (SELECT min(deck) FROM cards WHERE deck > name) FROM decks
                WHERE name IS NOT NULL)
            SELECT name FROM decks WHERE name IS NOT NULL"""
        )

    def keys(self, deck_id: str) -> list[str]:
        return self._database.column("SELECT key FROM cards WHERE deck = ?", (deck_id,))

    def known_deck(self, origin: str) -> KnownDeck | None:
        """None if its text is not in the cache, which anyone may empty."""
        sql = "SELECT deck, text_sum, layout, problems FROM deck_texts WHERE source = ?"
        for deck_id, text_sum, layout, problems in self._database.rows(sql, (origin,)):
            with suppress(OSError):
                if crc32(text := self._cached_text(deck_id).read_bytes()) == text_sum:
                    return KnownDeck(
                        text.decode(), _unpack_layout(layout), _decode_problems(problems)
                    )
        return None

    def _cached_text(self, deck_id: str) -> Path:
        """In the database, a long text would make each change and each backup slow."""
        return self._database.cache_folder / f"{crc32(deck_id.encode()):08x}"

    def layout(self, deck_id: str) -> Layout:
        packed = self._database.value("SELECT layout FROM deck_texts WHERE deck = ?", (deck_id,))
        return _unpack_layout(packed) if packed else Layout()

    def forget_decks_other_than(self, deck_ids: Iterable[str]) -> None:
        sql = f"DELETE FROM deck_texts WHERE deck NOT IN ({_KEYS}) RETURNING deck"
        for deck_id in self._database.column(sql, (json_list(deck_ids),)):
            with suppress(OSError):
                self._cached_text(deck_id).unlink()

    def put_deck(
        self, deck_id: str, origin: str, deck: KnownDeck, cards: Sequence[Card], old_keys: list[str]
    ) -> list[tuple[Card, KnownText | None]]:
        """Stores those of the cards that differ, and returns each with the text that it had.

        Cards that the deck no longer holds are left to `release`.
        """
        database, keys = self._database, deck.layout.keys
        packed = database.value("SELECT positions FROM deck_texts WHERE deck = ?", (deck_id,))
        old_positions = _unpack_positions(packed) if packed else []
        before = dict(zip(old_keys, old_positions, strict=True))
        positions = _positions(list(map(before.get, keys)))
        moved = {key: at for key, at in zip(keys, positions, strict=True) if before.get(key) != at}
        stored = dict(
            database.rows(
                f"SELECT key, body FROM {_WITH_TEXT} WHERE key IN ({_KEYS})",
                (json_list(card.key for card in cards),),
            )
        )
        changed = [
            (card, body)
            for card in cards
            if (body := _encode(replace(card, line=0)).decode()) != stored.get(card.key)
            or card.key not in before
        ]
        place = {card.key: moved.pop(card.key, 0) or before[card.key] for card, _ in changed}
        database.run_many(
            _PLACE_CARD,
            (
                (c.key, deck_id, place[c.key], c.family or None, c.kind, packed_tags(c.tags))
                for c, _ in changed
            ),
        )
        database.run_many("UPDATE cards SET position = ?2 WHERE key = ?1", moved.items())
        sql = f"SELECT key, id FROM cards WHERE key IN ({_KEYS})"
        ids = dict(database.rows(sql, (json_list(card.key for card, _ in changed),)))
        database.run_many(
            "INSERT OR REPLACE INTO card_texts VALUES (?, ?)",
            ((ids[card.key], body) for card, body in changed),
        )
        database.run_many(
            "INSERT OR REPLACE INTO search_texts VALUES (?, ?)",
            ((ids[card.key], _search_text(card)) for card, _ in changed),
        )
        database.run(
            "INSERT OR REPLACE INTO deck_texts VALUES (?, ?, ?, ?, ?, ?)",
            (
                deck_id,
                origin,
                _pack(deck.layout),
                _pack(positions),
                _encode(deck.problems),
                self._cache_text(deck_id, deck.text.encode()),
            ),
        )
        return [
            (card, _decode_known(s) if (s := stored.get(card.key)) else None) for card, _ in changed
        ]

    def _cache_text(self, deck_id: str, text: bytes) -> int:
        if text:
            with suppress(OSError):
                self._database.cache_folder.mkdir(exist_ok=True)
                self._cached_text(deck_id).write_bytes(text)
        return crc32(text)

    def successors(self, certain: bool) -> dict[str, str]:
        sql = "SELECT old, new FROM successors WHERE certain = ?"
        return dict(self._database.rows(sql, (certain,)))

    def note_successors(self, successors: dict[str, str], certain: bool) -> None:
        sql = f"INSERT OR REPLACE INTO successors VALUES (?, ?, {certain:d})"
        self._database.run_many(sql, successors.items())

    def forget_successors(self, old_keys: Iterable[str]) -> None:
        self._database.run(f"DELETE FROM successors WHERE old IN ({_KEYS})", (json_list(old_keys),))

    def in_a_deck(self, keys: Iterable[str]) -> set[str]:
        sql = f"SELECT key FROM cards WHERE +deck IS NOT NULL AND key IN ({_KEYS})"
        return set(self._database.column(sql, (json_list(keys),)))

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


def _positions(known: list[int | None]) -> list[int]:
    """Rising numbers that keep the known ones, as far as those rise and leave room."""
    highest = 0
    for at, position in enumerate(known):
        if position is not None and position > highest:
            highest = position
        else:
            known[at] = None
    positions: list[int] = []
    for is_new, run in groupby(known, key=lambda position: position is None):
        if not is_new:
            positions += filter(None, run)
            continue
        count, low = len(list(run)), positions[-1] if positions else 0
        end = len(positions) + count
        high = known[end] if end < len(known) else None
        step = (high - low) // (count + 1) if high else _SPACING
        if not step:
            return _positions([None] * len(known))
        positions += range(low + step, low + step * (count + 1), step)
    return positions


def folded(text: str) -> str:
    """Text as a search compares it."""
    return unicodedata.normalize("NFC", text).casefold()


def _search_text(card: Card) -> str:
    more = KINDS[card.kind].searched_texts(card)
    return folded("\n".join((card.question, card.answer, card.why, *more)))
