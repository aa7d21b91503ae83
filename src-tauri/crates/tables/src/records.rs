//! What a file is read into.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Grain, Preview, TableKind};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Glance {
    /// `None` for what is not a planning table, such as a list of papers.
    pub kind: Option<TableKind>,
    /// Equal for files with the same columns, whichever period columns they have.
    pub signature: String,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Reading {
    pub preview: Preview,
    /// `None` exactly when there are doubts.
    pub table: Option<Table>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Table {
    pub contents: Contents,
    /// The rows below the header that are not blank, whether used, skipped or bad.
    pub rows_read: usize,
    pub skipped: Vec<Skipped>,
    pub problems: Vec<String>,
}

/// A row that is rightly left out, such as a subtotal.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Skipped {
    pub line: u32,
    pub reason: String,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Contents {
    Sales(Sales),
    Visits(Vec<Item<Visit>>),
    Stock(Vec<StockRow>),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Sales {
    pub grain: Grain,
    /// Each figure is a whole period's, dated on its first day. False for order lines and daily figures.
    pub whole_periods: bool,
    /// The dates are made up, because neither the file nor [`Choices::start`](crate::Choices::start) gives them.
    pub undated: bool,
    pub items: Vec<Item<SaleLine>>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Item<Line> {
    pub code: String,
    /// The description that most of its lines have.
    pub name: Option<String>,
    pub category: Option<String>,
    pub lines: Vec<Line>,
}

/// An explicit zero is a line; an empty period cell is not.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct SaleLine {
    pub line: u32,
    pub day: Date,
    pub units: f64,
    pub set_aside: Option<SetAside>,
}

/// Why a line is not demand.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum SetAside {
    Fee,
    Adjustment,
}

impl SetAside {
    pub fn reason(self) -> &'static str {
        match self {
            Self::Fee => "postage, a fee, a voucher or a manual entry",
            Self::Adjustment => "a stock adjustment, priced at zero or less",
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Visit {
    pub line: u32,
    pub day: Date,
    pub hour: Option<u8>,
    /// A fingerprint, so that no address is stored.
    pub visitor: Option<u64>,
}

/// One item's stock and terms. Rows that are summed add their quantities.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct StockRow {
    pub line: u32,
    pub item: String,
    pub name: Option<String>,
    pub category: Option<String>,
    pub supplier: Option<String>,
    pub on_hand: Option<f64>,
    pub on_order: Option<f64>,
    /// YYYY-MM-DD.
    pub due: Option<String>,
    pub backorders: Option<f64>,
    pub lead_time_days: Option<f64>,
    pub review_days: Option<f64>,
    pub moq: Option<f64>,
    pub case_pack: Option<f64>,
    pub unit_cost: Option<f64>,
}
