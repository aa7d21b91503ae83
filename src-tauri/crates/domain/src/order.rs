//! Order lists: what is asked for, what is drafted, and what is saved. All are stored as JSON.

use std::collections::BTreeMap;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Advice, Currency, Exception, Reasoned, RuleInForce, RuledSentence, Working};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct BuyRequest {
    /// Item codes; none means the whole catalogue.
    pub items: Vec<String>,
    pub service_level: Option<f64>,
    pub lead_time_days: Option<f64>,
    pub budget: Option<f64>,
    /// Enough until this day: each line's horizon ends on it, in place of the lead time and the review period.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(as = "Option<String>", optional)]
    pub until: Option<Date>,
    /// A line for each item and location, and not one for the pooled stock.
    pub per_location: bool,
    /// Customers who find nothing go elsewhere. If left out, it is as the team has answered, or else they wait.
    pub lost_sales: Option<bool>,
    /// Of a unit for a week. With `shortage_cost`, it sets the service level.
    pub holding_cost: Option<f64>,
    pub shortage_cost: Option<f64>,
    /// What holding stock costs a year, as a share of its cost. With its margin, it sets each item's service level.
    pub holding_rate: Option<f64>,
    /// Quantities set by hand, by the line's key.
    #[ts(type = "Record<string, { units: number, reason: string }>")]
    pub changes: BTreeMap<String, Reasoned>,
}

/// One line of a draft, as facts.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct LineFacts {
    pub item: String,
    /// See [`line_key`].
    pub key: String,
    pub name: String,
    pub location: Option<String>,
    pub supplier: Option<String>,
    pub category: Option<String>,
    pub class: Option<String>,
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
    /// When an order of today comes in.
    #[ts(type = "string | null")]
    pub arrives_on: Option<Date>,
    /// When the stock is expected to run out without this order, if within a year.
    #[ts(type = "string | null")]
    pub runs_out_on: Option<Date>,
    /// Expected demand in a week, once the order has come.
    pub weekly_demand: f64,
    /// How long the order lasts at that rate.
    pub cover_weeks: Option<f64>,
    /// The supplier's minimum, where a cap kept the line from reaching it.
    pub blocked_minimum: Option<f64>,
    /// What the arithmetic gave, where the planner changed it.
    pub computed_quantity: Option<f64>,
    /// The items whose demand reports stand behind it, its own first.
    pub reports: Vec<String>,
    pub exceptions: Vec<Exception>,
    /// What to try before buying.
    pub advice: Vec<Advice>,
    /// Absent from the lines that format 3 stored, which have their sentences alone.
    pub working: Option<Working>,
}

impl LineFacts {
    /// The lines of format 3 have no key of their own.
    pub fn key(&self) -> &str {
        if self.key.is_empty() { &self.item } else { &self.key }
    }

    pub fn held_quantity(&self) -> Option<f64> {
        self.exceptions.iter().find_map(Exception::held_quantity)
    }
}

/// What names a line in its list: the item's code, with the location in a draft for each.
pub fn line_key(item: &str, location: Option<&str>) -> String {
    location.map_or_else(|| item.to_owned(), |location| format!("{item} @ {location}"))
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
    /// The advice.
    pub proposals: Vec<String>,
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
    pub key: String,
    pub sold: f64,
    /// Position plus order, less what was sold; below zero, the buy fell short.
    pub left: f64,
}
