//! A planner's memories, and the changes to them that wait for a yes.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{ChangedReading, Effects, SuggestedRules};

/// One version of a memory. The highest version is the memory as it stands.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Memory {
    pub id: String,
    pub note: String,
    pub version: u32,
    pub change: MemoryChange,
    pub origin: Origin,
    /// The thread in which the change was asked for.
    pub thread: Option<String>,
    pub changed_at: String,
    pub last_used_at: Option<String>,
    /// Among the changes of a thread's turn: what has become of this one, if it no longer stands.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub since: Option<Since>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Since {
    /// The memory is as it was before the change.
    Undone,
    ChangedAgain,
}

impl Memory {
    pub fn is_removed(&self) -> bool {
        self.change == MemoryChange::Removed
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum MemoryChange {
    Added,
    Edited,
    Removed,
    Restored,
}

/// Where a change was made.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    Chat,
    Window,
    CommandLine,
    Sample,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Proposal {
    pub id: String,
    pub status: ProposalStatus,
    pub offer: Offer,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ProposalStatus {
    Pending,
    Accepted,
    /// Accepted, with the planner's own words in place of those offered.
    Reworded,
    Declined,
    /// A memory that it names has changed since, or a later offer took its place.
    Outdated,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Offer {
    Save {
        note: String,
    },
    Rewrite {
        older: Memory,
        note: String,
    },
    /// `newer` is saved already; a yes removes `older`.
    Replace {
        older: Memory,
        newer: Memory,
        overlap: Overlap,
    },
    Forget {
        memory: Memory,
    },
    /// A yes has code enforce these rules for one sentence of the memory.
    Enforce {
        memory: Memory,
        sentence: String,
        suggestion: Box<SuggestedRules>,
    },
    /// A sentence that would do what the planner keeps doing by hand.
    Learn {
        /// Names the habit, so that one that was declined is not offered again.
        habit: String,
        note: String,
        suggestion: Box<SuggestedRules>,
        /// What the planner did, and then each change.
        finding: String,
        evidence: Vec<String>,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Overlap {
    Repeat,
    Contradiction,
}

impl Offer {
    pub fn question(&self) -> String {
        match self {
            Self::Save { note } => format!("Shall I remember “{note}”?"),
            Self::Rewrite { older, note } => format!("Shall I replace “{}” with “{note}”?", older.note),
            Self::Replace { older, overlap, .. } => {
                let verb = if *overlap == Overlap::Repeat { "repeat" } else { "contradict" };
                format!("This seems to {verb} “{}”. Shall I replace the older one?", older.note)
            }
            Self::Forget { memory } => format!("Shall I forget “{}”?", memory.note),
            Self::Enforce { suggestion, .. } => format!("{} Shall I enforce that?", suggestion.introduced()),
            Self::Learn { finding, note, .. } => format!("{finding} Shall I remember “{note}”?"),
        }
    }

    /// The memories that must be unchanged for the offer to stand.
    pub fn memories(&self) -> Vec<&Memory> {
        match self {
            Self::Save { .. } | Self::Learn { .. } => vec![],
            Self::Rewrite { older: memory, .. } | Self::Forget { memory } | Self::Enforce { memory, .. } => {
                vec![memory]
            }
            Self::Replace { older, newer, .. } => vec![older, newer],
        }
    }
}

/// All that the Memory screen shows before anything is drafted.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct MemoryBook {
    pub memories: Vec<ListedMemory>,
    pub removed: Vec<Memory>,
    pub pending: Vec<Proposal>,
    pub changed_readings: Vec<ChangedReading>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct ListedMemory {
    #[serde(flatten)]
    pub memory: Memory,
    #[serde(flatten)]
    pub effects: Effects,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct SavedMemory {
    #[serde(flatten)]
    pub memory: Memory,
    #[serde(flatten)]
    pub effects: Effects,
    /// The same words were saved before, so nothing changed.
    pub already_saved: bool,
    /// An offer to replace the older memory that this one overlaps.
    pub proposal: Option<Proposal>,
    /// Offers to enforce what was not read for sure.
    pub rule_offers: Vec<Proposal>,
}
