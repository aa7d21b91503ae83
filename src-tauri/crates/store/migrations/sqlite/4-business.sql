-- The text beside an import's sales (orders, customers, countries), which only the rows behind a figure need.
ALTER TABLE data_imports ADD COLUMN details TEXT; -- JSON
-- What the file says of the item, beyond its name and category.
ALTER TABLE import_items ADD COLUMN facts TEXT; -- JSON

CREATE TABLE item_edits (
    item    TEXT PRIMARY KEY,
    content TEXT NOT NULL -- JSON
) STRICT;

CREATE TABLE supplier_edits (
    supplier TEXT PRIMARY KEY,
    content  TEXT NOT NULL -- JSON
) STRICT;

-- What was placed is the team's and names no planner, so it outlasts the erasure of the one who placed it.
CREATE TABLE placed_orders (
    id         TEXT PRIMARY KEY,
    saved_at   TEXT NOT NULL,
    placed_at  TEXT NOT NULL,
    is_sample  INTEGER NOT NULL,
    quantities TEXT NOT NULL -- JSON
) STRICT;
-- A buy that was copied to a second planner was still placed only once.
INSERT OR IGNORE INTO placed_orders (id, saved_at, placed_at, is_sample, quantities)
    SELECT id, saved_at, placed_at, is_sample, quantities FROM buys WHERE placed_at IS NOT NULL ORDER BY owner;
DROP VIEW placed_buys;
