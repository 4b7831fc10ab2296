-- Every collection's records. seq is the order in which they were first written.
CREATE TABLE records (
    seq        INTEGER PRIMARY KEY AUTOINCREMENT,
    collection TEXT NOT NULL, -- plugin.collection
    id         TEXT NOT NULL, -- this and scope are as keyOf gives them
    scope      TEXT NOT NULL, -- '' in a collection without one
    body       TEXT NOT NULL, -- JSON
    UNIQUE (collection, id)
) STRICT;
CREATE INDEX records_by_scope ON records (collection, scope);

-- Declared references, so that a record in use cannot be deleted.
CREATE TABLE refs (
    source INTEGER NOT NULL REFERENCES records ON DELETE CASCADE,
    target INTEGER NOT NULL,
    PRIMARY KEY (source, target)
) STRICT, WITHOUT ROWID;
CREATE INDEX refs_by_target ON refs (target);

-- The stems of each record's searchable fields. rowid is the record's seq.
CREATE VIRTUAL TABLE words USING fts5 (stems, tokenize = 'ascii');

-- Files that were committed and are not yet in place.
CREATE TABLE journal (
    seq    INTEGER PRIMARY KEY AUTOINCREMENT,
    place  TEXT NOT NULL DEFAULT '', -- the replica whose disk it is for, or '' for any
    plugin TEXT NOT NULL,
    path   TEXT NOT NULL,
    data   BLOB
) STRICT;

-- The declaration under which each collection's records were last checked.
CREATE TABLE collections (
    name       TEXT PRIMARY KEY,
    digest     TEXT NOT NULL,
    definition TEXT NOT NULL -- JSON, so that erasure reaches the records of a plugin that was removed
) STRICT;
