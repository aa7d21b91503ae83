//! What an import reports, while it runs and when it ends.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Collection, ColumnUse, TableKind};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct ImportRequest {
    pub paths: Vec<String>,
    /// Recognised file by file if left out.
    pub collection: Option<Collection>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct ImportReport {
    pub added: usize,
    pub updated: usize,
    pub unchanged: usize,
    /// Documents whose files have left a watched folder.
    pub removed: usize,
    pub problems: Vec<Problem>,
    /// The collections that the records went to.
    pub collections: Vec<Collection>,
    /// What is worth knowing, and is no failure.
    pub warnings: Vec<Problem>,
    /// The ids of the imports of planning files, by which each can be undone.
    pub data_imports: Vec<String>,
    /// The planning files that wait for the planner to look at their previews.
    pub to_preview: Vec<String>,
    /// How each planning file was read.
    pub tables: Vec<TableRead>,
    pub cancelled: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct TableRead {
    pub file: String,
    pub kind: TableKind,
    pub columns: Vec<ColumnUse>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct Problem {
    pub file: String,
    pub message: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    /// Counted in bytes.
    Downloading,
    /// Counted in files, or in the records of one.
    Saving,
    /// Counted in passages.
    Embedding,
    /// Counted in items' names.
    Naming,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Progress {
    pub stage: Stage,
    pub done: u64,
    pub total: u64,
}

/// How long work reports its progress and learns that it should stop.
pub trait Monitor: Sync {
    fn report(&self, progress: Progress);
    fn is_cancelled(&self) -> bool;
}

/// For work that nobody watches.
pub struct Unwatched;

impl Monitor for Unwatched {
    fn report(&self, _: Progress) {}

    fn is_cancelled(&self) -> bool {
        false
    }
}
