ALTER TABLE base_data_imports ADD (details CLOB);
ALTER TABLE base_import_items ADD (facts CLOB);

CREATE TABLE IF NOT EXISTS base_item_edits (
    item    VARCHAR2(1000 BYTE) PRIMARY KEY,
    content CLOB NOT NULL
);

CREATE TABLE IF NOT EXISTS base_supplier_edits (
    supplier VARCHAR2(1000 BYTE) PRIMARY KEY,
    content  CLOB NOT NULL
);

CREATE TABLE IF NOT EXISTS base_placed_orders (
    id         VARCHAR2(1000 BYTE) PRIMARY KEY,
    saved_at   VARCHAR2(40 BYTE) NOT NULL,
    placed_at  VARCHAR2(40 BYTE) NOT NULL,
    is_sample  NUMBER(1) NOT NULL,
    quantities CLOB NOT NULL
);
-- A buy that was copied to a second planner was still placed only once.
INSERT INTO base_placed_orders (id, saved_at, placed_at, is_sample, quantities)
    SELECT b.id, b.saved_at, b.placed_at, b.is_sample, b.quantities FROM base_buys b
    WHERE b.owner = (SELECT MIN(o.owner) FROM base_buys o WHERE o.id = b.id AND o.placed_at IS NOT NULL)
      AND NOT EXISTS (SELECT 1 FROM base_placed_orders p WHERE p.id = b.id);
DROP VIEW IF EXISTS placed_buys;
