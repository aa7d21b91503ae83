//! What an answer shows as code computed it, whichever driver answers. Stored as JSON.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Grain, OrderList, PeriodForecast, PeriodUnits};

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Card {
    Order(Box<OrderCard>),
    Table(TableCard),
    Chart(ChartCard),
}

/// A few lines of an order list.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct OrderCard {
    /// Which lines these are.
    pub heading: String,
    pub order: OrderList,
    /// The same as plain text.
    pub text: String,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct TableCard {
    pub title: String,
    pub columns: Vec<String>,
    #[ts(type = "(string | number | null)[][]")]
    pub rows: Vec<Vec<serde_json::Value>>,
}

/// One item's demand and forecast.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct ChartCard {
    pub title: String,
    pub item: String,
    pub period: Grain,
    pub history: Vec<PeriodUnits>,
    pub forecast: Vec<PeriodForecast>,
}
