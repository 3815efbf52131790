-- Format 2.

-- So that salvage can tell an altered event. `received` is 1 for one that came by sync.
ALTER TABLE events ADD COLUMN checksum INTEGER NOT NULL DEFAULT 0;
ALTER TABLE events ADD COLUMN received INTEGER NOT NULL DEFAULT 0;
UPDATE events SET checksum = checksum_of(time, id, day, card, kind, data, version);

-- The queue asks deck by deck.
DROP INDEX cards_by_due;
CREATE INDEX cards_by_due ON cards (deck, due, position, suspended, buried_on, family);

-- Each deck's file as last read, so that only what differs is read again.
CREATE TABLE deck_texts (
    deck      TEXT PRIMARY KEY,
    source    TEXT NOT NULL, -- the file, and whatever else its reading depended on
    layout    BLOB NOT NULL,
    positions BLOB NOT NULL,
    problems  BLOB NOT NULL,
    text_sum  INTEGER NOT NULL -- the CRC-32 of its text, which is a file in the cache folder
) STRICT;

-- Cards whose history may belong to another key. Those that are not `certain` are asked about.
CREATE TABLE successors (
    old     TEXT PRIMARY KEY,
    new     TEXT NOT NULL,
    certain INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- What this machine remembers and no other needs, as JSON: deleted cards, and how far sync has got.
CREATE TABLE local_state (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;

-- The fold now keeps every card's memory, and tallies by deck. This has it run again.
UPDATE log_state SET scheduler = '';
