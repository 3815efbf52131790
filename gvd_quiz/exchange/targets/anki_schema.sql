-- The tables of an Anki collection in schema 11, which every version of Anki imports.
CREATE TABLE col (
    id INTEGER PRIMARY KEY, crt INT, mod INT, scm INT, ver INT, dty INT, usn INT, ls INT,
    conf TEXT, models TEXT, decks TEXT, dconf TEXT, tags TEXT
);
CREATE TABLE notes (
    id INTEGER PRIMARY KEY, guid TEXT, mid INT, mod INT, usn INT DEFAULT 0, tags TEXT, flds TEXT,
    sfld TEXT, csum INT DEFAULT 0, flags INT DEFAULT 0, data TEXT DEFAULT ''
);
CREATE TABLE cards (
    id INTEGER PRIMARY KEY, nid INT, did INT, ord INT, mod INT, usn INT DEFAULT 0, type INT,
    queue INT, due INT, ivl INT, factor INT, reps INT, lapses INT, left INT DEFAULT 0,
    odue INT DEFAULT 0, odid INT DEFAULT 0, flags INT DEFAULT 0, data TEXT DEFAULT ''
);
CREATE TABLE revlog (
    id INTEGER PRIMARY KEY, cid INT, usn INT DEFAULT 0, ease INT, ivl INT, lastIvl INT, factor INT,
    time INT, type INT
);
CREATE TABLE graves (usn INT, oid INT, type INT);
CREATE INDEX ix_cards_nid ON cards (nid);
CREATE INDEX ix_revlog_cid ON revlog (cid);
