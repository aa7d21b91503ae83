-- Sales, visits and stock are kept import by import, so that undoing one uncovers what it replaced.
CREATE TABLE data_imports (
    id        TEXT PRIMARY KEY,
    added_seq INTEGER NOT NULL,
    is_sample INTEGER NOT NULL,
    is_undone INTEGER NOT NULL,
    content   TEXT NOT NULL -- JSON
) STRICT;

CREATE TABLE import_items (
    import_id TEXT NOT NULL REFERENCES data_imports ON DELETE CASCADE,
    ordinal   INTEGER NOT NULL,
    item      TEXT NOT NULL,
    name      TEXT,
    category  TEXT,
    body      TEXT, -- all of the item's lines in one value, so that half a million lines are a few thousand rows
    PRIMARY KEY (import_id, ordinal)
) STRICT;

CREATE TABLE item_overrides (
    item    TEXT PRIMARY KEY,
    content TEXT NOT NULL -- JSON
) STRICT;

-- A buy quotes its planner's preferences, so it is private. Only `quantities` is the team's, once it is placed.
CREATE TABLE buys (
    id         TEXT NOT NULL,
    owner      TEXT NOT NULL,
    saved_at   TEXT NOT NULL,
    placed_at  TEXT,
    is_sample  INTEGER NOT NULL,
    summary    TEXT NOT NULL, -- JSON
    quantities TEXT NOT NULL, -- JSON
    content    TEXT NOT NULL, -- JSON
    PRIMARY KEY (owner, id)
) STRICT;
CREATE VIEW placed_buys AS SELECT id, placed_at, is_sample, quantities FROM buys WHERE placed_at IS NOT NULL;
