//! What today's rules would have done over the latest weeks.

use serde::Serialize;
use ts_rs::TS;

use crate::{Currency, Days};

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, TS)]
pub struct ReplayResult {
    /// The share of demand that was met from the shelf.
    pub fill_rate: f64,
    /// In units, over all items, at the ends of the periods.
    pub average_stock: f64,
    /// Of holding stock and of shortages.
    pub cost: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, TS)]
pub struct ServicePoint {
    pub service: f64,
    #[serde(flatten)]
    pub result: ReplayResult,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct Replay {
    #[serde(flatten)]
    pub result: ReplayResult,
    /// A rule of thumb: order up to so many weeks of recent sales.
    pub baseline: ReplayResult,
    /// The same replay at one service level for all, lowest first.
    pub curve: Vec<ServicePoint>,
    pub days: Days,
    pub items: usize,
    pub currency: Option<Currency>,
    /// How the replay was set up.
    pub notes: Vec<String>,
}
