//! Order lists: what is asked for, what is drafted, and what is saved. All are stored as JSON.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Reasoned, RuledSentence};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct BuyRequest {
    /// Item codes; none means the whole catalogue.
    pub items: Vec<String>,
    pub service_level: Option<f64>,
    pub lead_time_days: Option<f64>,
    pub budget: Option<f64>,
    /// Quantities set by hand, by item.
    #[ts(type = "Record<string, { units: number, reason: string }>")]
    pub changes: BTreeMap<String, Reasoned>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
#[ts(export)]
pub struct OrderList {
    pub as_of: String,
    /// Exceptions first, then by supplier, then by urgency.
    pub lines: Vec<OrderLine>,
    /// Of the lines whose unit cost is known.
    pub cost: f64,
    pub budget: Option<f64>,
    pub notes: Vec<String>,
    pub request: BuyRequest,
    /// The sentences that were in force.
    pub sentences: Vec<RuledSentence>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct OrderLine {
    pub item: String,
    pub name: String,
    pub supplier: Option<String>,
    pub quantity: f64,
    pub target: f64,
    pub position: f64,
    pub service: f64,
    /// Why the service level is what it is.
    pub stance: String,
    pub horizon_days: f64,
    pub cost: Option<f64>,
    /// The chance of running out within the horizon if nothing is ordered.
    pub risk: f64,
    /// The arithmetic, the rules and the assumptions, as sentences.
    pub steps: Vec<String>,
    pub applied: Vec<String>,
    pub overruled: Vec<String>,
    /// What needs the planner's eye. A line with any is an exception.
    pub flags: Vec<String>,
    pub promotion: Option<String>,
    /// The supplier's minimum, where a cap kept the line from reaching it.
    pub blocked_minimum: Option<f64>,
    /// What the arithmetic gave, where the planner changed it.
    pub computed_quantity: Option<f64>,
    /// The items whose demand reports stand behind it, its own first.
    pub reports: Vec<String>,
}

/// A few lines of an order list, in an answer.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct OrderCard {
    /// Which lines these are.
    pub heading: String,
    pub order: OrderList,
    /// The same as plain text.
    pub text: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct SavedBuy {
    pub id: String,
    pub saved_at: String,
    pub placed_at: Option<String>,
    pub lines_ordered: usize,
    pub cost: f64,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct ScoredBuy {
    pub order: OrderList,
    pub summary: String,
    /// For the lines whose horizon the sales have reached.
    pub scores: Vec<LineScore>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct LineScore {
    pub item: String,
    pub sold: f64,
    /// Position plus order, less what was sold; below zero, the buy fell short.
    pub left: f64,
}
