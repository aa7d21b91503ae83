//! What needs a planner's attention today, ranked by money.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Advice, Currency};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ConcernKind {
    OutOfStock,
    /// Before the next delivery.
    RunningOut,
    Overdue,
    Held,
    Excess,
    Dead,
}

/// One line's most pressing trouble.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Concern {
    pub kind: ConcernKind,
    /// Of its order line.
    pub key: String,
    pub item: String,
    pub name: String,
    pub supplier: Option<String>,
    pub location: Option<String>,
    /// The units that are short, late, held or surplus.
    pub units: f64,
    /// Sales at risk for a shortage, and cost for the rest. Absent if neither a price nor a cost is known.
    pub money: Option<f64>,
    /// When it runs out, was due, or last sold.
    #[ts(type = "string | null")]
    pub day: Option<jiff::civil::Date>,
    pub action: Action,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Action {
    /// The draft has this quantity.
    Order {
        quantity: f64,
    },
    /// Accept the held quantity, or leave it.
    Decide {
        quantity: f64,
    },
    Follow {
        advice: Advice,
    },
    /// Nothing can come in time, or the draft orders none: look at its line.
    Review,
    SellDown,
    Discontinue,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct WordedConcern {
    #[serde(flatten)]
    pub concern: Concern,
    /// What is wrong, and what to do, each as a sentence.
    pub trouble: String,
    pub remedy: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct ConcernTotal {
    pub kind: ConcernKind,
    pub label: String,
    pub lines: usize,
    pub money: Option<f64>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct Attention {
    /// Absent while there are no sales.
    #[ts(type = "string | null")]
    pub as_of: Option<jiff::civil::Date>,
    pub currency: Option<Currency>,
    /// Without a count, nothing can be said of shortages or excess.
    pub has_stock: bool,
    pub notes: Vec<String>,
    /// For each kind that has any, over all lines.
    pub totals: Vec<ConcernTotal>,
    /// The first few, most money first.
    pub concerns: Vec<WordedConcern>,
}
