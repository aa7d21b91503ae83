-- The tables of ../sqlite, each as base_<name>. Text that is compared or sorted is VARCHAR2 of at most 1000 bytes, and
-- all other text is CLOB. A foreign key includes `owner`, so that no one can hang a row on another planner's.

CREATE TABLE IF NOT EXISTS base_settings (
    name    VARCHAR2(1000 BYTE) NOT NULL,
    owner   VARCHAR2(256 BYTE) NOT NULL,
    content CLOB NOT NULL,
    PRIMARY KEY (name, owner)
);

CREATE TABLE IF NOT EXISTS base_policy_settings (
    name    VARCHAR2(1000 BYTE) NOT NULL,
    owner   VARCHAR2(256 BYTE) NOT NULL,
    content CLOB NOT NULL,
    PRIMARY KEY (name, owner)
);

CREATE TABLE IF NOT EXISTS base_profiles (
    id        VARCHAR2(256 BYTE) PRIMARY KEY,
    name      VARCHAR2(1000 BYTE) NOT NULL,
    is_sample NUMBER(1) NOT NULL
);

CREATE TABLE IF NOT EXISTS base_documents (
    doc_key     NUMBER(19) PRIMARY KEY,
    collection  VARCHAR2(256 BYTE) NOT NULL,
    owner       VARCHAR2(256 BYTE) NOT NULL,
    id          VARCHAR2(1000 BYTE) NOT NULL,
    pub_year    NUMBER(10),
    thread_id   VARCHAR2(1000 BYTE),
    is_sample   NUMBER(1) NOT NULL,
    fingerprint NUMBER(19) NOT NULL,
    added_seq   NUMBER(19) NOT NULL,
    removed_at  VARCHAR2(40 BYTE),
    title       CLOB,
    authors     CLOB NOT NULL,
    pub_date    CLOB,
    url         CLOB,
    categories  CLOB NOT NULL,
    source_file CLOB,
    body        CLOB,
    UNIQUE (collection, owner, id),
    UNIQUE (doc_key, owner)
);
CREATE INDEX IF NOT EXISTS documents_by_arrival ON base_documents (collection, owner, removed_at, added_seq, pub_year);
CREATE INDEX IF NOT EXISTS documents_by_thread ON base_documents (owner, thread_id);

CREATE TABLE IF NOT EXISTS base_labels (
    doc_key NUMBER(19) NOT NULL,
    owner   VARCHAR2(256 BYTE) NOT NULL,
    kind    VARCHAR2(40 BYTE) NOT NULL,
    label   VARCHAR2(1000 BYTE) NOT NULL,
    PRIMARY KEY (doc_key, owner, kind, label),
    FOREIGN KEY (doc_key, owner) REFERENCES base_documents (doc_key, owner) ON DELETE CASCADE
);
CREATE INDEX IF NOT EXISTS labels_by_value ON base_labels (kind, label);

CREATE TABLE IF NOT EXISTS base_passages (
    doc_key    NUMBER(19) NOT NULL,
    ordinal    NUMBER(10) NOT NULL,
    owner      VARCHAR2(256 BYTE) NOT NULL,
    start_byte NUMBER(19) NOT NULL,
    end_byte   NUMBER(19) NOT NULL,
    page_no    NUMBER(10),
    model_name VARCHAR2(256 BYTE),
    embedding  VECTOR(*, FLOAT32),
    body       CLOB,
    PRIMARY KEY (doc_key, owner, ordinal),
    FOREIGN KEY (doc_key, owner) REFERENCES base_documents (doc_key, owner) ON DELETE CASCADE
);
CREATE INDEX IF NOT EXISTS passages_by_model ON base_passages (model_name, doc_key);

-- What Oracle Text indexes: the stems of a passage, its title and its authors, as Almanac cuts them.
CREATE TABLE IF NOT EXISTS base_passage_terms (
    doc_key NUMBER(19) NOT NULL,
    ordinal NUMBER(10) NOT NULL,
    owner   VARCHAR2(256 BYTE) NOT NULL,
    terms   CLOB,
    PRIMARY KEY (doc_key, owner, ordinal),
    FOREIGN KEY (doc_key, owner) REFERENCES base_documents (doc_key, owner) ON DELETE CASCADE
);
CREATE INDEX IF NOT EXISTS passages_by_term ON base_passage_terms (terms) INDEXTYPE IS CTXSYS.CONTEXT
    PARAMETERS ('STOPLIST CTXSYS.EMPTY_STOPLIST MAINTENANCE MANUAL SYNC (ON COMMIT)');

CREATE TABLE IF NOT EXISTS base_changes (
    doc_key    NUMBER(19) NOT NULL,
    collection VARCHAR2(256 BYTE) NOT NULL,
    owner      VARCHAR2(256 BYTE) NOT NULL,
    text_seq   NUMBER(19) NOT NULL,
    vector_seq NUMBER(19) NOT NULL,
    PRIMARY KEY (doc_key, owner)
);

-- One row, which every writer locks first.
CREATE TABLE IF NOT EXISTS base_change_counter (
    store_id VARCHAR2(40 BYTE) NOT NULL,
    last_seq NUMBER(19) NOT NULL,
    only_row NUMBER(1) DEFAULT 1 PRIMARY KEY CHECK (only_row = 1)
);
INSERT INTO base_change_counter (store_id, last_seq)
    SELECT '{new_id}', 0 FROM dual WHERE NOT EXISTS (SELECT 1 FROM base_change_counter);

-- Each write leaves one, so that a commit whose answer was lost can be looked up.
CREATE TABLE IF NOT EXISTS base_receipts (
    owner   VARCHAR2(256 BYTE) NOT NULL,
    id      VARCHAR2(40 BYTE) NOT NULL,
    made_on DATE NOT NULL,
    PRIMARY KEY (owner, id)
);

CREATE TABLE IF NOT EXISTS base_threads (
    id         VARCHAR2(1000 BYTE) NOT NULL,
    owner      VARCHAR2(256 BYTE) NOT NULL,
    updated_at VARCHAR2(40 BYTE) NOT NULL,
    removed_at VARCHAR2(40 BYTE),
    title      CLOB,
    PRIMARY KEY (owner, id)
);

CREATE TABLE IF NOT EXISTS base_turns (
    id        VARCHAR2(1000 BYTE) NOT NULL,
    thread_id VARCHAR2(1000 BYTE) NOT NULL,
    owner     VARCHAR2(256 BYTE) NOT NULL,
    ordinal   NUMBER(10) NOT NULL,
    asked_at  VARCHAR2(40 BYTE) NOT NULL,
    status    VARCHAR2(40 BYTE) NOT NULL,
    question  CLOB NOT NULL,
    about_doc CLOB NOT NULL,
    answer    CLOB NOT NULL,
    PRIMARY KEY (owner, id),
    UNIQUE (owner, thread_id, ordinal),
    FOREIGN KEY (owner, thread_id) REFERENCES base_threads (owner, id) ON DELETE CASCADE
);

CREATE TABLE IF NOT EXISTS base_memories (
    id           VARCHAR2(1000 BYTE) NOT NULL,
    owner        VARCHAR2(256 BYTE) NOT NULL,
    version_no   NUMBER(10) NOT NULL,
    added_seq    NUMBER(19) NOT NULL,
    last_used_at VARCHAR2(40 BYTE),
    PRIMARY KEY (owner, id)
);

CREATE TABLE IF NOT EXISTS base_memory_versions (
    memory_id   VARCHAR2(1000 BYTE) NOT NULL,
    version_no  NUMBER(10) NOT NULL,
    owner       VARCHAR2(256 BYTE) NOT NULL,
    change_kind VARCHAR2(40 BYTE) NOT NULL,
    origin      VARCHAR2(40 BYTE) NOT NULL,
    thread_id   VARCHAR2(1000 BYTE),
    changed_at  VARCHAR2(40 BYTE) NOT NULL,
    note        CLOB NOT NULL,
    PRIMARY KEY (owner, memory_id, version_no),
    FOREIGN KEY (owner, memory_id) REFERENCES base_memories (owner, id) ON DELETE CASCADE
);

CREATE TABLE IF NOT EXISTS base_proposals (
    id      VARCHAR2(1000 BYTE) NOT NULL,
    owner   VARCHAR2(256 BYTE) NOT NULL,
    status  VARCHAR2(40 BYTE) NOT NULL,
    made_at VARCHAR2(40 BYTE) NOT NULL,
    offer   CLOB NOT NULL,
    PRIMARY KEY (owner, id)
);

CREATE TABLE IF NOT EXISTS base_policy_versions (
    version_no NUMBER(10) PRIMARY KEY,
    author     VARCHAR2(256 BYTE) NOT NULL,
    changed_at VARCHAR2(40 BYTE) NOT NULL,
    is_sample  NUMBER(1) NOT NULL,
    body       CLOB
);
