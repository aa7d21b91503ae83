CREATE TABLE IF NOT EXISTS base_data_imports (
    id        VARCHAR2(1000 BYTE) PRIMARY KEY,
    added_seq NUMBER(19) NOT NULL,
    is_sample NUMBER(1) NOT NULL,
    is_undone NUMBER(1) NOT NULL,
    content   CLOB NOT NULL
);

CREATE TABLE IF NOT EXISTS base_import_items (
    import_id VARCHAR2(1000 BYTE) NOT NULL,
    ordinal   NUMBER(10) NOT NULL,
    item      VARCHAR2(1000 BYTE) NOT NULL,
    name      CLOB,
    category  CLOB,
    body      CLOB,
    PRIMARY KEY (import_id, ordinal),
    FOREIGN KEY (import_id) REFERENCES base_data_imports (id) ON DELETE CASCADE
);

CREATE TABLE IF NOT EXISTS base_item_overrides (
    item    VARCHAR2(1000 BYTE) PRIMARY KEY,
    content CLOB NOT NULL
);

CREATE TABLE IF NOT EXISTS base_buys (
    id         VARCHAR2(1000 BYTE) NOT NULL,
    owner      VARCHAR2(256 BYTE) NOT NULL,
    saved_at   VARCHAR2(40 BYTE) NOT NULL,
    placed_at  VARCHAR2(40 BYTE),
    is_sample  NUMBER(1) NOT NULL,
    summary    CLOB NOT NULL,
    quantities CLOB NOT NULL,
    content    CLOB NOT NULL,
    PRIMARY KEY (owner, id)
);

-- All that the team sees of a planner's buy.
CREATE OR REPLACE VIEW placed_buys AS
    SELECT id, placed_at, is_sample, quantities FROM base_buys WHERE placed_at IS NOT NULL WITH READ ONLY;
GRANT SELECT ON placed_buys TO {planners};
