//! The team's standing policy.

use serde::Serialize;
use ts_rs::TS;

/// One version of the policy. The highest version is the one in force.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Policy {
    pub version: u32,
    pub text: String,
    pub author: String,
    pub changed_at: String,
    pub sample: bool,
}
