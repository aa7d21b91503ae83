-- JSON, of any length: a document's reference, pages and sources. Null where it has none of them.
ALTER TABLE documents ADD COLUMN details TEXT;

-- The files that documents were read from, in pieces. `owner` is that of the document.
CREATE TABLE originals (
    owner   TEXT NOT NULL,
    digest  TEXT NOT NULL,
    ordinal INTEGER NOT NULL,
    body    TEXT NOT NULL, -- base64, up to 1 MiB, so that it binds as any long text does
    PRIMARY KEY (owner, digest, ordinal)
) STRICT;

-- A planner's own stars, tags and sets. They name a document by id, and so outlive its being imported again.
CREATE TABLE marks (
    owner      TEXT NOT NULL,
    collection TEXT NOT NULL,
    kind       TEXT NOT NULL,
    name       TEXT NOT NULL, -- up to 400 bytes
    doc_id     TEXT NOT NULL,
    PRIMARY KEY (owner, collection, kind, name, doc_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX marks_by_document ON marks (owner, collection, doc_id);

-- A planner's own.
CREATE TABLE watched_folders (
    owner   TEXT NOT NULL,
    id      TEXT NOT NULL,
    content TEXT NOT NULL, -- JSON, of any length: the path, and each file as it was last seen
    PRIMARY KEY (owner, id)
) STRICT;
