-- Format 1. Days are date ordinals; times are microseconds since 1970, UTC.

-- The truth. Rows are only ever added.
CREATE TABLE events (
    time    INTEGER NOT NULL,
    id      TEXT NOT NULL UNIQUE,
    day     INTEGER NOT NULL,
    card    TEXT NOT NULL,
    kind    TEXT NOT NULL,
    data    TEXT NOT NULL,
    version INTEGER NOT NULL
) STRICT;
CREATE INDEX events_by_card ON events (card);
CREATE INDEX moves_by_source ON events (json_extract(data, '$.source')) WHERE kind = 'move';

-- A row for each card that is in a deck, has a history, or both.
CREATE TABLE cards (
    id           INTEGER PRIMARY KEY,
    key          TEXT NOT NULL UNIQUE,
    -- Its place, from the deck file. `deck` is NULL while no deck holds the card.
    deck         TEXT,
    position     INTEGER NOT NULL DEFAULT 0,
    family       TEXT,
    kind         TEXT NOT NULL DEFAULT '',
    tags         TEXT NOT NULL DEFAULT '',
    -- Its schedule: the fold of its events.
    due          INTEGER,
    interval     INTEGER NOT NULL DEFAULT 0,
    ease         INTEGER NOT NULL DEFAULT 250,
    repetitions  INTEGER NOT NULL DEFAULT 0,
    lapses       INTEGER NOT NULL DEFAULT 0,
    stability    REAL,
    difficulty   REAL,
    suspended    INTEGER NOT NULL DEFAULT 0,
    buried_on    INTEGER NOT NULL DEFAULT 0,
    graded_on    INTEGER NOT NULL DEFAULT 0,
    repeat_since INTEGER NOT NULL DEFAULT 0,
    "right"      INTEGER NOT NULL DEFAULT 0,
    wrong        INTEGER NOT NULL DEFAULT 0,
    revision     INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX cards_by_deck ON cards (deck, position);
CREATE INDEX cards_by_family ON cards (family) WHERE family IS NOT NULL;
CREATE INDEX cards_to_repeat ON cards (graded_on) WHERE repeat_since > 0;
-- Holds all that the queue filters by, so that counting reads no card.
CREATE INDEX cards_by_due ON cards (due, deck, position, suspended, buried_on, family);

-- Each card as JSON. A studied card's text outlives its deck, so that an edit can be matched.
CREATE TABLE card_texts (
    id   INTEGER PRIMARY KEY,
    body TEXT NOT NULL
) STRICT;

-- Apart from card_texts so that a search reads as few pages as it can.
CREATE TABLE search_texts (
    id     INTEGER PRIMARY KEY,
    folded TEXT NOT NULL
) STRICT;

-- The deck files as last read. Emptying this table has them all read again.
CREATE TABLE files (
    path     TEXT PRIMARY KEY,
    stamp    TEXT NOT NULL,
    deck_id  TEXT,
    active   INTEGER NOT NULL, -- 0 while another file holds this deck id
    deck     TEXT NOT NULL,
    problems TEXT NOT NULL
) STRICT, WITHOUT ROWID;

-- Sums over the fold, for the daily limits and statistics.
CREATE TABLE tallies (
    day     INTEGER NOT NULL,
    measure TEXT NOT NULL,
    label   TEXT NOT NULL,
    amount  INTEGER NOT NULL,
    PRIMARY KEY (day, measure, label)
) STRICT, WITHOUT ROWID;

CREATE TABLE log_state (
    scheduler   TEXT NOT NULL,   -- what the schedule was folded with
    latest_time INTEGER NOT NULL -- new events come after this, whatever the clock says
) STRICT;
INSERT INTO log_state VALUES ('sm2', 0);
