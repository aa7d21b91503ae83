//! Order lists: what is asked for, what is drafted, and what is saved. All are stored as JSON.

use std::collections::BTreeMap;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Currency, Exception, Reasoned, RuleInForce, RuledSentence, Working, add_days};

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

/// One line of a draft, as facts.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct LineFacts {
    pub item: String,
    pub name: String,
    pub supplier: Option<String>,
    pub quantity: f64,
    pub target: f64,
    pub position: f64,
    pub service: f64,
    pub horizon_days: f64,
    pub cost: Option<f64>,
    /// Of the cost. It is the list's, unless the item is priced in another and no rate is known.
    pub currency: Option<Currency>,
    /// The chance of running out within the horizon if nothing is ordered.
    pub risk: f64,
    /// The supplier's minimum, where a cap kept the line from reaching it.
    pub blocked_minimum: Option<f64>,
    /// What the arithmetic gave, where the planner changed it.
    pub computed_quantity: Option<f64>,
    /// The items whose demand reports stand behind it, its own first.
    pub reports: Vec<String>,
    pub exceptions: Vec<Exception>,
    /// Absent from the lines that format 3 stored, which have their sentences alone.
    pub working: Option<Working>,
}

impl LineFacts {
    /// What the team is told if the line is placed. `None` for a line of zero.
    pub fn to_place(&self, as_of: Date) -> Option<PlacedLine> {
        if self.quantity <= 0.0 {
            return None;
        }
        let working = self.working.as_ref();
        let in_files = |working: &Working| working.arrivals.iter().filter(|it| !it.placed).map(|it| it.units).sum();
        Some(PlacedLine {
            item: self.item.clone(),
            quantity: self.quantity,
            due: working.map(|working| add_days(as_of, working.lead_time_days.value.ceil() as i64)),
            on_order_before: working.map(in_files),
        })
    }
}

/// A line's facts, and the same in sentences.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct OrderLine {
    #[serde(flatten)]
    pub facts: LineFacts,
    /// Why the service level is what it is.
    pub stance: String,
    /// The arithmetic, and then `applied`, `overruled` and `unfired`.
    pub steps: Vec<String>,
    pub applied: Vec<String>,
    pub overruled: Vec<String>,
    pub unfired: Vec<String>,
    /// The exceptions.
    pub flags: Vec<String>,
    pub promotion: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub held: Option<Held>,
}

/// A quantity that is not ordered until the planner accepts it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Held {
    pub quantity: f64,
    pub reason: String,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
#[ts(export)]
pub struct OrderList {
    #[ts(type = "string")]
    pub as_of: Date,
    /// Exceptions first, then by supplier, then by urgency.
    pub lines: Vec<OrderLine>,
    /// Of the lines whose cost is known in `currency`.
    pub cost: f64,
    pub currency: Option<Currency>,
    pub budget: Option<f64>,
    pub notes: Vec<String>,
    pub request: BuyRequest,
    /// The sentences that were in force.
    pub sentences: Vec<RuledSentence>,
    /// Their rules and the request's, strongest first.
    pub rules: Vec<RuleInForce>,
}

/// Which list a page is of.
#[derive(Debug, Clone, PartialEq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum ListRef {
    Draft(BuyRequest),
    /// A saved buy's id.
    Saved(String),
}

/// Which rows of a list to show.
#[derive(Debug, Clone, Default, PartialEq, Deserialize, TS)]
#[serde(default)]
#[ts(export)]
pub struct PageRequest {
    /// Part of an item's code, name or supplier. A line of zero that matches is shown.
    pub search: String,
    pub with_zeros: bool,
    /// An item that is shown whatever its quantity, and whose whole line is wanted.
    pub opened: Option<String>,
    pub offset: usize,
    pub count: usize,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct OrderPage {
    /// Changes whenever the list does. Saving and exporting a draft take it, so that they use what was seen.
    pub stamp: String,
    #[ts(type = "string")]
    pub as_of: Date,
    /// In the whole list.
    pub lines: usize,
    pub lines_ordered: usize,
    /// Absent if no line has a cost.
    pub cost: Option<f64>,
    pub currency: Option<Currency>,
    pub budget: Option<f64>,
    /// The cost without the terms that are being tried, if any are.
    pub untried_cost: Option<f64>,
    pub notes: Vec<String>,
    /// How a saved buy fared.
    pub summary: Option<String>,
    pub is_scored: bool,
    /// How many rows match, headings included.
    pub total: usize,
    pub rows: Vec<OrderRow>,
    pub opened: Option<OpenedLine>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum OrderRow {
    /// Stands over the lines with exceptions, or over a supplier's other lines.
    Heading {
        exceptions: bool,
        supplier: Option<String>,
        cost: f64,
    },
    Line {
        line: Box<OrderLine>,
        untried_quantity: Option<f64>,
        score: Option<LineScore>,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct OpenedLine {
    /// Its place among the matching rows, if it matches.
    pub row: Option<usize>,
    pub line: OrderLine,
    pub score: Option<LineScore>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct SavedBuy {
    pub id: String,
    pub saved_at: String,
    pub placed_at: Option<String>,
    pub lines_ordered: usize,
    pub cost: f64,
    pub currency: Option<Currency>,
}

/// What the team knows of a buy that was placed. It names no planner, so it outlasts an erasure.
#[derive(Debug, Clone, PartialEq)]
pub struct PlacedBuy {
    pub id: String,
    pub saved_at: String,
    pub placed_at: String,
    pub sample: bool,
    pub lines: Vec<PlacedLine>,
}

/// Format 3 stored the first two fields alone, as a list.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PlacedLine {
    pub item: String,
    pub quantity: f64,
    #[serde(default)]
    pub due: Option<Date>,
    /// What the files had on order when the buy was drafted.
    #[serde(default)]
    pub on_order_before: Option<f64>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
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
