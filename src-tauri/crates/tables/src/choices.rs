//! What a planner can settle about a file, and what the reader shows and asks before an import.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Grain;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum TableKind {
    Sales,
    Visits,
    Stock,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum DateOrder {
    Dmy,
    Mdy,
    Ymd,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum DecimalMark {
    Point,
    Comma,
}

/// What a column holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Item,
    Name,
    Category,
    Quantity,
    Date,
    Price,
    Location,
    Visitor,
    Hour,
    OnHand,
    OnOrder,
    /// The date on which what is on order arrives.
    Due,
    Backorders,
    LeadTimeDays,
    ReviewDays,
    Moq,
    CasePack,
    UnitCost,
    Supplier,
    /// The parts of a date that is spread over columns.
    Year,
    Quarter,
    Month,
    Week,
    Day,
    /// The state or type of an order line, such as "Cancelled" or "Refund".
    Status,
    /// What a row's figures are, in a file that has rows of units and rows of money for each item.
    Measure,
}

impl Role {
    /// The role in the planner's words.
    pub fn label(self) -> &'static str {
        match self {
            Self::Item => "item",
            Self::Name => "description",
            Self::Category => "category",
            Self::Quantity => "quantity",
            Self::Date => "date",
            Self::Price => "price",
            Self::Location => "location",
            Self::Visitor => "visitor",
            Self::Hour => "hour",
            Self::OnHand => "stock on hand",
            Self::OnOrder => "stock on order",
            Self::Due => "due date",
            Self::Backorders => "backorders",
            Self::LeadTimeDays => "lead time",
            Self::ReviewDays => "review period",
            Self::Moq => "minimum order",
            Self::CasePack => "case pack",
            Self::UnitCost => "unit cost",
            Self::Supplier => "supplier",
            Self::Year => "year",
            Self::Quarter => "quarter",
            Self::Month => "month",
            Self::Week => "week",
            Self::Day => "day",
            Self::Status => "status",
            Self::Measure => "measure",
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Choices {
    pub kind: Option<TableKind>,
    /// The planner said "demand": sales or visits.
    pub not_stock: bool,
    pub sheet: Option<String>,
    /// Header names, matched ignoring case. An empty name says that the file has no such column.
    pub columns: BTreeMap<Role, String>,
    pub date_order: Option<DateOrder>,
    pub decimal: Option<DecimalMark>,
    pub period: Option<Grain>,
    /// YYYY-MM-DD: the first of undated periods.
    pub start: Option<String>,
    /// One location, or `*` for the sum of all.
    pub location: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Unsettled {
    Column(Role),
    DateOrder,
    Decimal,
    Sheet,
    Location,
    Period,
}

/// Something that the file leaves open.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Doubt {
    pub about: Unsettled,
    pub question: String,
    /// Each can be put in [`Choices`] as it is.
    pub options: Vec<String>,
}

impl Doubt {
    pub(crate) fn new(about: Unsettled, question: String, options: impl IntoIterator<Item = impl ToString>) -> Self {
        Self { about, question, options: options.into_iter().map(|option| option.to_string()).collect() }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Preview {
    pub kind: TableKind,
    pub headers: Vec<String>,
    /// The first six.
    pub rows: Vec<Vec<String>>,
    pub sheets: Vec<String>,
    /// Everything as recognised or chosen. Passing it back gives the same reading.
    pub used: Choices,
    pub period_columns: usize,
    pub doubts: Vec<Doubt>,
    pub warnings: Vec<String>,
}
