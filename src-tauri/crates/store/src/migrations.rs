//! The schema's history on both databases, and who may see each table. `docs/oracle.md` says how to add to it.

pub struct Migration {
    pub sqlite: &'static str,
    /// Statements that end in a semicolon at the end of a line. Oracle commits each, so each must be repeatable.
    pub oracle: &'static str,
}

macro_rules! migration {
    ($name:literal) => {
        Migration {
            sqlite: include_str!(concat!("../migrations/sqlite/", $name, ".sql")),
            oracle: include_str!(concat!("../migrations/oracle/", $name, ".sql")),
        }
    };
}

/// A released migration is never edited; a change is a new one.
pub const MIGRATIONS: &[Migration] =
    &[migration!("1-records"), migration!("2-planning"), migration!("3-library"), migration!("4-business")];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sharing {
    /// Every planner reads and writes all of it.
    Team,
    /// Every planner reads it, and the policy's editors write it.
    Policy,
    /// A row is the planner's whom this column names.
    Private(&'static str),
    /// A row is the planner's whom `owner` names, or the team's if that is '*'.
    ByOwner,
}

/// On Oracle each is a view of `base_<name>`, and the views are all that a planner is granted.
pub const TABLES: &[(&str, Sharing)] = &[
    ("settings", Sharing::ByOwner),
    ("policy_settings", Sharing::Policy),
    ("profiles", Sharing::Private("id")),
    ("documents", Sharing::ByOwner),
    ("labels", Sharing::ByOwner),
    ("passages", Sharing::ByOwner),
    ("passage_terms", Sharing::ByOwner),
    ("changes", Sharing::ByOwner),
    ("change_counter", Sharing::Team),
    ("receipts", Sharing::Private("owner")),
    ("threads", Sharing::Private("owner")),
    ("turns", Sharing::Private("owner")),
    ("memories", Sharing::Private("owner")),
    ("memory_versions", Sharing::Private("owner")),
    ("proposals", Sharing::Private("owner")),
    ("policy_versions", Sharing::Policy),
    ("data_imports", Sharing::Team),
    ("import_items", Sharing::Team),
    ("item_overrides", Sharing::Team),
    ("item_edits", Sharing::Team),
    ("supplier_edits", Sharing::Team),
    ("placed_orders", Sharing::Team),
    ("buys", Sharing::Private("owner")),
    ("originals", Sharing::ByOwner),
    ("marks", Sharing::Private("owner")),
    ("watched_folders", Sharing::Private("owner")),
];

impl Sharing {
    /// The column that says whose a row is.
    pub fn owner_column(self) -> Option<&'static str> {
        match self {
            Self::Team | Self::Policy => None,
            Self::Private(column) => Some(column),
            Self::ByOwner => Some("owner"),
        }
    }
}
