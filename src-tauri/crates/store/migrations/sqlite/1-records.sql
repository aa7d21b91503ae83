-- Names avoid Oracle's reserved words, and text that may be empty may be null.
-- `owner` is a planner's id, or '*' for what the team shares. Times are RFC 3339 text in UTC.

CREATE TABLE settings (
    name    TEXT NOT NULL,
    owner   TEXT NOT NULL,
    content TEXT NOT NULL,
    PRIMARY KEY (name, owner)
) STRICT;

-- Apart from the other settings, so that a server can keep them to those who may edit the policy.
CREATE TABLE policy_settings (
    name    TEXT NOT NULL,
    owner   TEXT NOT NULL,
    content TEXT NOT NULL,
    PRIMARY KEY (name, owner)
) STRICT;

CREATE TABLE profiles (
    id        TEXT PRIMARY KEY,
    name      TEXT NOT NULL,
    is_sample INTEGER NOT NULL
) STRICT;

CREATE TABLE documents (
    doc_key     INTEGER PRIMARY KEY,
    collection  TEXT NOT NULL,
    owner       TEXT NOT NULL,
    id          TEXT NOT NULL,
    title       TEXT,
    authors     TEXT NOT NULL, -- JSON list
    pub_year    INTEGER,
    pub_date    TEXT,
    url         TEXT,
    categories  TEXT NOT NULL, -- JSON list
    thread_id   TEXT,
    source_file TEXT,
    is_sample   INTEGER NOT NULL,
    fingerprint INTEGER NOT NULL,
    added_seq   INTEGER NOT NULL, -- the order of arrival
    removed_at  TEXT,             -- a removed document stays, for undo
    body        TEXT,
    UNIQUE (collection, owner, id)
) STRICT;
CREATE INDEX documents_by_arrival ON documents (collection, owner, removed_at, added_seq, pub_year);
CREATE INDEX documents_by_thread ON documents (owner, thread_id);

-- A document's authors and categories, for filters and for links between papers.
CREATE TABLE labels (
    doc_key INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    owner   TEXT NOT NULL,
    kind    TEXT NOT NULL,
    label   TEXT NOT NULL,
    PRIMARY KEY (doc_key, kind, label)
) STRICT, WITHOUT ROWID;
CREATE INDEX labels_by_value ON labels (kind, label);

CREATE TABLE passages (
    doc_key    INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    ordinal    INTEGER NOT NULL,
    owner      TEXT NOT NULL,
    start_byte INTEGER NOT NULL,
    end_byte   INTEGER NOT NULL,
    page_no    INTEGER,
    body       TEXT, -- that stretch of the document, so that a hit never loads a whole book
    model_name TEXT, -- what made the embedding
    embedding  BLOB, -- little-endian 32-bit floats
    PRIMARY KEY (doc_key, ordinal)
) STRICT;
CREATE INDEX passages_by_model ON passages (model_name, doc_key);

-- Each document's latest change, which outlives the document. Indexes catch up from here.
CREATE TABLE changes (
    doc_key    INTEGER PRIMARY KEY,
    collection TEXT NOT NULL,
    owner      TEXT NOT NULL,
    text_seq   INTEGER NOT NULL,
    vector_seq INTEGER NOT NULL
) STRICT;
CREATE INDEX changes_to_text ON changes (collection, owner, text_seq);
CREATE INDEX changes_to_vectors ON changes (collection, owner, vector_seq);

-- One row. `store_id` tells an index that it was built from another database.
CREATE TABLE change_counter (
    store_id TEXT NOT NULL,
    last_seq INTEGER NOT NULL
) STRICT;
INSERT INTO change_counter VALUES (lower(hex(randomblob(8))), 0);

-- A private record's id is unique for its planner only, so that a copy can give it to another.
CREATE TABLE threads (
    id         TEXT NOT NULL,
    owner      TEXT NOT NULL,
    title      TEXT,
    updated_at TEXT NOT NULL,
    removed_at TEXT,
    PRIMARY KEY (owner, id)
) STRICT;
CREATE INDEX threads_by_owner ON threads (owner, updated_at);

CREATE TABLE turns (
    id        TEXT NOT NULL,
    thread_id TEXT NOT NULL,
    owner     TEXT NOT NULL,
    ordinal   INTEGER NOT NULL,
    asked_at  TEXT NOT NULL,
    status    TEXT NOT NULL,
    question  TEXT NOT NULL,
    about_doc TEXT NOT NULL, -- JSON
    answer    TEXT NOT NULL, -- JSON
    PRIMARY KEY (owner, id),
    UNIQUE (owner, thread_id, ordinal),
    FOREIGN KEY (owner, thread_id) REFERENCES threads (owner, id) ON DELETE CASCADE
) STRICT;

CREATE TABLE memories (
    id           TEXT NOT NULL,
    owner        TEXT NOT NULL,
    version_no   INTEGER NOT NULL, -- the latest
    added_seq    INTEGER NOT NULL,
    last_used_at TEXT,
    PRIMARY KEY (owner, id)
) STRICT;
CREATE INDEX memories_by_owner ON memories (owner, added_seq);

CREATE TABLE memory_versions (
    memory_id   TEXT NOT NULL,
    version_no  INTEGER NOT NULL,
    owner       TEXT NOT NULL,
    note        TEXT NOT NULL,
    change_kind TEXT NOT NULL,
    origin      TEXT NOT NULL,
    thread_id   TEXT,
    changed_at  TEXT NOT NULL,
    PRIMARY KEY (owner, memory_id, version_no),
    FOREIGN KEY (owner, memory_id) REFERENCES memories (owner, id) ON DELETE CASCADE
) STRICT;

CREATE TABLE proposals (
    id      TEXT NOT NULL,
    owner   TEXT NOT NULL,
    status  TEXT NOT NULL,
    made_at TEXT NOT NULL,
    offer   TEXT NOT NULL, -- JSON
    PRIMARY KEY (owner, id)
) STRICT;
CREATE INDEX proposals_by_owner ON proposals (owner, status);

CREATE TABLE policy_versions (
    version_no INTEGER PRIMARY KEY,
    author     TEXT NOT NULL,
    changed_at TEXT NOT NULL,
    is_sample  INTEGER NOT NULL,
    body       TEXT
) STRICT;
