//! What a planner knows of the weeks to come, and sales cannot tell. Stored as JSON, and the team's.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Days, Scope};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct CalendarEvent {
    /// Empty for one that is not saved yet.
    pub id: String,
    pub name: String,
    pub scope: Scope,
    pub kind: EventKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum EventKind {
    /// Demand is higher by `share` (0.3 is 30%), or lower where that is negative.
    Uplift { days: Days, share: f64 },
    SeasonEnd {
        #[ts(type = "string")]
        last_day: Date,
    },
    /// The items' supplier ships nothing.
    Closure { days: Days },
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct ListedEvent {
    #[serde(flatten)]
    pub event: CalendarEvent,
    pub reading: String,
    /// How many items it covers.
    pub items: usize,
}
