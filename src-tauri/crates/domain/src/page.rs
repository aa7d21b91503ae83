//! An order list as the window takes it: filtered, sorted, and a page at a time.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{BuyRequest, Currency, LineScore, OrderLine};

/// Which list a page is of.
#[derive(Debug, Clone, PartialEq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum ListRef {
    Draft(BuyRequest),
    /// A saved buy's id.
    Saved(String),
}

/// Which lines of a list are meant. Every field that is set must hold.
#[derive(Debug, Clone, Default, PartialEq, Deserialize, TS)]
#[serde(default)]
#[ts(export)]
pub struct LineFilter {
    /// Part of an item's code, name or supplier.
    pub search: String,
    pub category: Option<String>,
    /// Empty for the lines that have none.
    pub supplier: Option<String>,
    pub location: Option<String>,
    pub class: Option<String>,
    /// A [`LineFacets::exceptions`] value.
    pub exception: Option<String>,
    /// The lines that the planner selected.
    pub keys: Option<Vec<String>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum SortColumn {
    Name,
    Position,
    RunsOut,
    Target,
    Quantity,
    Cover,
    Cost,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, TS)]
pub struct Sort {
    pub column: SortColumn,
    pub descending: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Deserialize, TS)]
#[serde(default)]
#[ts(export)]
pub struct PageRequest {
    pub filter: LineFilter,
    /// Without one, the lines stand under their suppliers' headings, in an order that no edit changes.
    pub sort: Option<Sort>,
    /// A search shows lines of zero too.
    pub with_zeros: bool,
    /// The key of a line that is shown whatever its quantity, and is wanted with its projection.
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
    pub facets: LineFacets,
    /// Whether the files name several locations, so that a draft can be for each.
    pub has_locations: bool,
    /// How many rows match, headings included.
    pub total: usize,
    pub rows: Vec<OrderRow>,
    pub opened: Option<OpenedLine>,
}

/// What the whole list can be filtered by.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, TS)]
pub struct LineFacets {
    pub categories: Vec<String>,
    pub suppliers: Vec<String>,
    pub locations: Vec<String>,
    pub classes: Vec<String>,
    pub exceptions: Vec<ExceptionFacet>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct ExceptionFacet {
    /// "any", "held", or an exception's `type`.
    pub value: String,
    pub label: String,
    pub lines: usize,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum OrderRow {
    /// `cost` is that of all the supplier's lines, shown or not.
    Heading {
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
    /// Empty for a saved buy, and without a forecast.
    pub projection: Vec<ProjectedWeek>,
}

/// A week of expected stock.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct ProjectedWeek {
    #[ts(type = "string")]
    pub start: Date,
    pub demand: f64,
    /// Of the open orders.
    pub arriving: f64,
    /// Of the new order.
    pub ordered: f64,
    /// At the week's end. Below zero, customers are waiting.
    pub stock: f64,
    pub stock_without_order: f64,
}

/// What to do with many lines at once.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum Settlement {
    /// Order what is held, and the minimum where a cap is in its way.
    Accept,
    OrderNothing,
    /// Take back what was set by hand.
    Reset,
}
