//! The state of a home, at a glance and in a check-up.

use serde::Serialize;
use ts_rs::TS;

use crate::{ImportRequest, Profile};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Overview {
    pub home: String,
    /// Absent until someone has picked a planner in the window.
    pub planner: Option<Profile>,
    pub profiles: Vec<Profile>,
    pub sample_loaded: bool,
    pub papers: usize,
    pub notes: usize,
    pub has_demand: bool,
    pub model_ready: bool,
    /// Passages that only a keyword search finds so far.
    pub passages_to_embed: usize,
    pub unfinished_import: Option<ImportRequest>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Check {
    pub name: String,
    pub ok: bool,
    pub detail: String,
}
