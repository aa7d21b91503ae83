//! The records that a planning file is read into.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Currency, Grain, ItemFacts, SupplierFacts};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum TableKind {
    #[default]
    Sales,
    Visits,
    Stock,
    /// Open purchase order lines.
    Orders,
    Suppliers,
    /// Items' terms or price breaks, with no count.
    Items,
}

impl TableKind {
    pub fn is_demand(self) -> bool {
        matches!(self, Self::Sales | Self::Visits)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Sales => "sales",
            Self::Visits => "visits",
            Self::Stock => "stock",
            Self::Orders => "orders",
            Self::Suppliers => "suppliers",
            Self::Items => "items",
        }
    }
}

/// What one file holds. Each item or supplier stands in it once.
#[derive(Debug, Clone, PartialEq)]
pub enum Contents {
    Sales(Sales),
    Visits(Vec<ItemLines<Visit>>),
    /// At most one count for each of an item's locations.
    Stock(Vec<ItemLines<StockCount>>),
    /// An item whose lines are all received or cancelled has none.
    Orders(Vec<ItemLines<OpenOrder>>),
    Suppliers(Vec<(String, SupplierFacts)>),
    Items(Vec<(String, ItemFacts)>),
}

impl Contents {
    pub fn kind(&self) -> TableKind {
        match self {
            Self::Sales(_) => TableKind::Sales,
            Self::Visits(_) => TableKind::Visits,
            Self::Stock(_) => TableKind::Stock,
            Self::Orders(_) => TableKind::Orders,
            Self::Suppliers(_) => TableKind::Suppliers,
            Self::Items(_) => TableKind::Items,
        }
    }
}

/// One item's part of a file.
#[derive(Debug, Clone, PartialEq)]
pub struct ItemLines<Line> {
    pub code: String,
    /// What the file says of the item itself.
    pub facts: ItemFacts,
    pub lines: Vec<Line>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Sales {
    pub grain: Grain,
    /// Each figure is a whole period's, dated on its first day. False for order lines and daily figures.
    pub whole_periods: bool,
    /// The dates are made up, because the file has none.
    pub undated: bool,
    /// Of the revenue, if the file tells.
    pub currency: Option<Currency>,
    /// The names that [`SaleLine::location`] points at.
    pub locations: Vec<String>,
    pub details: SaleDetails,
    pub items: Vec<ItemLines<SaleLine>>,
}

/// An explicit zero is a line; an empty period cell is not.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct SaleLine {
    /// In the file.
    pub line: u32,
    pub day: Date,
    /// In the item's base unit, unless `in_cases`. A return is negative.
    pub units: f64,
    /// The units are cases, and the file does not say how many a case holds.
    pub in_cases: bool,
    /// For the whole line.
    pub revenue: Option<f64>,
    pub in_stock: Option<bool>,
    pub set_aside: Option<SetAside>,
    /// An index of [`Sales::locations`].
    pub location: Option<u32>,
    /// An index of [`SaleDetails::rows`].
    pub details: Option<u32>,
}

/// The text beside the figures. The lines of one order share a row, so half a million lines need few.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SaleDetails {
    pub columns: Vec<DetailColumn>,
    /// A cell for each column.
    pub rows: Vec<Vec<String>>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct DetailColumn {
    pub header: String,
    pub kind: DetailKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DetailKind {
    Order,
    Customer,
    /// Another column to group by, such as a country or a channel.
    Dimension,
}

/// Why a line is not demand. Stored lines hold a variant's position in [`Self::ALL`], so a new one goes last.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum SetAside {
    Fee,
    Adjustment,
    /// Of an order that was cancelled, voided or failed.
    Cancelled,
    /// Of a draft or a quote.
    Draft,
    /// A ledger's receipt, transfer, count or scrapping.
    Movement,
}

impl SetAside {
    pub const ALL: [Self; 5] = [Self::Fee, Self::Adjustment, Self::Cancelled, Self::Draft, Self::Movement];

    pub fn reason(self) -> &'static str {
        match self {
            Self::Fee => "postage, a fee, a voucher or a manual entry",
            Self::Adjustment => "a stock adjustment, priced at zero or less",
            Self::Cancelled => "a cancelled or failed order",
            Self::Draft => "a draft or a quote",
            Self::Movement => "a movement of stock that is no sale",
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Visit {
    pub line: u32,
    pub day: Date,
    pub hour: Option<u8>,
    /// A fingerprint, so that no address is stored.
    pub visitor: Option<u64>,
}

/// One item's stock at one location. A figure is `None` where the file does not state it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StockCount {
    pub line: u32,
    pub location: Option<String>,
    /// The day of the count.
    pub day: Option<Date>,
    pub on_hand: Option<f64>,
    /// The part of `on_hand` that cannot be sold: allocated, reserved, damaged or blocked.
    pub committed: Option<f64>,
    pub backorders: Option<f64>,
    /// On order, inbound and in transit. An empty list says that nothing is.
    pub on_order: Option<Vec<OpenOrder>>,
    /// `on_hand`, `committed` and `backorders` are cases, and the file does not say how many a case holds.
    pub in_cases: bool,
}

/// A line of a purchase order.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct OpenOrder {
    pub line: u32,
    pub number: Option<String>,
    pub location: Option<String>,
    pub supplier: Option<String>,
    /// As ordered.
    pub quantity: f64,
    pub received: f64,
    /// The quantities are cases, and the file does not say how many a case holds.
    pub in_cases: bool,
    pub ordered_on: Option<Date>,
    pub due: Option<Date>,
    pub unit_cost: Option<f64>,
}

impl OpenOrder {
    pub fn outstanding(&self) -> f64 {
        (self.quantity - self.received).max(0.0)
    }
}

/// One imported file. Stored as JSON, so a new field needs a default.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
#[ts(export)]
pub struct DataImport {
    pub id: String,
    pub kind: TableKind,
    /// A later import from the same source replaces the lines that it speaks of.
    pub source: String,
    /// The planner named the source, so it is never taken for another.
    pub source_named: bool,
    pub file: String,
    pub fingerprint: String,
    pub imported_at: String,
    #[ts(type = "string | null")]
    pub first_day: Option<Date>,
    #[ts(type = "string | null")]
    pub last_day: Option<Date>,
    pub period: Option<Grain>,
    /// Each figure is a whole period's, and not one day's.
    pub whole_periods: bool,
    /// The file had no dates, so they were made up.
    pub undated: bool,
    pub currency: Option<Currency>,
    pub locations: Vec<String>,
    /// Without the headers that are periods.
    pub columns: Vec<ColumnUse>,
    pub rows_read: usize,
    /// Rows that hold no data of their own, such as subtotals, each with its line.
    pub rows_skipped: Vec<String>,
    pub sample: bool,
    pub undone: bool,
    /// How its lines are stored: 0 in format 3, and 1 since.
    pub codec: u32,
}

impl DataImport {
    /// Format 3 knew no locations and no partial files: such an import replaces all of its source's days, or all stock.
    pub fn is_of_format_3(&self) -> bool {
        self.codec == 0
    }
}

/// What became of one column of a file.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct ColumnUse {
    pub header: String,
    /// In the planner's words, such as "stock on hand". Absent if the column was ignored.
    pub used_as: Option<String>,
}
