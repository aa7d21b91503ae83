ALTER TABLE base_documents ADD (details CLOB);

CREATE TABLE IF NOT EXISTS base_originals (
    owner   VARCHAR2(256 BYTE) NOT NULL,
    digest  VARCHAR2(256 BYTE) NOT NULL,
    ordinal NUMBER(10) NOT NULL,
    body    CLOB NOT NULL,
    PRIMARY KEY (owner, digest, ordinal)
);

CREATE TABLE IF NOT EXISTS base_marks (
    owner      VARCHAR2(256 BYTE) NOT NULL,
    collection VARCHAR2(256 BYTE) NOT NULL,
    kind       VARCHAR2(40 BYTE) NOT NULL,
    name       VARCHAR2(1000 BYTE) NOT NULL,
    doc_id     VARCHAR2(1000 BYTE) NOT NULL,
    PRIMARY KEY (owner, collection, kind, name, doc_id)
);
CREATE INDEX IF NOT EXISTS marks_by_document ON base_marks (owner, collection, doc_id);

CREATE TABLE IF NOT EXISTS base_watched_folders (
    owner   VARCHAR2(256 BYTE) NOT NULL,
    id      VARCHAR2(1000 BYTE) NOT NULL,
    content CLOB NOT NULL,
    PRIMARY KEY (owner, id)
);
