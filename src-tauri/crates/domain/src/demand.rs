//! What is known of an item's demand, and what planners have said about it.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Currency, Grain};

/// An item as one row of a list.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct DemandRow {
    pub item: String,
    pub name: String,
    pub category: Option<String>,
    pub periods: usize,
    /// The signed sum of every line.
    pub total_units: f64,
    /// The same without the lines that were set aside.
    pub demand_units: f64,
    #[serde(flatten)]
    pub traffic: Traffic,
    /// The latest full periods, oldest first.
    pub recent: Vec<f64>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, TS)]
#[ts(optional_fields)]
pub struct Traffic {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub visits: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unique_visitors: Option<usize>,
    /// The earliest hour wins a tie.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub peak_hour: Option<u8>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct DemandList {
    #[ts(type = "string | null")]
    pub as_of: Option<Date>,
    pub warnings: Vec<String>,
    pub rows: Vec<DemandRow>,
    /// The items that have no sales and no visits.
    pub stock_only: Vec<DemandRow>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct ItemDetail {
    pub row: DemandRow,
    pub period: Grain,
    pub history: Vec<PeriodUnits>,
    /// With the range that holds eight outcomes in ten.
    pub forecast: Vec<PeriodForecast>,
    /// How the forecast was made, and how far off it has been.
    pub method: Vec<String>,
    pub cleaning: Vec<String>,
    pub traffic: Option<String>,
    pub comparables: Vec<DemandRow>,
    pub overrides: Overrides,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct PeriodUnits {
    #[ts(type = "string")]
    pub start: Date,
    pub units: f64,
    /// Why the forecast does not use it.
    pub left_out: Option<String>,
    pub spike: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct PeriodForecast {
    #[ts(type = "string")]
    pub start: Date,
    pub mean: f64,
    pub low: f64,
    pub high: f64,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct ItemForecast {
    pub item: String,
    pub mean: Vec<f64>,
    pub total: f64,
    pub target: f64,
    pub method: String,
    pub period: Grain,
}

/// These belong to the item, not to an import, so they survive the next one.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Overrides {
    pub left_out: Vec<LeftOut>,
    pub forecast: Option<Reasoned>,
    pub discontinued: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct LeftOut {
    /// A day of the period.
    #[ts(type = "string")]
    pub day: Date,
    pub reason: String,
}

/// A figure that a planner set by hand.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Reasoned {
    pub units: f64,
    pub reason: String,
}

/// One line of a file, behind an item's figures.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct SourceRow {
    pub file: String,
    pub line: u32,
    #[ts(type = "string")]
    pub day: Date,
    pub units: f64,
    pub set_aside: Option<String>,
    pub location: Option<String>,
    pub revenue: Option<f64>,
    pub currency: Option<Currency>,
    /// The order, the customer and the file's other text, each with its header.
    pub details: Vec<(String, String)>,
}
