//! What a planner can settle about a file, and what the reader shows and asks before an import.

use std::collections::BTreeMap;

use almanac_domain::{ColumnUse, Grain, TableKind};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Role, RoleChoice};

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
    /// The location to pick, or to label a file with that names none. `*` is every location, as is `None`.
    pub location: Option<String>,
    /// Headers of columns that are not to be read, nor asked about.
    pub ignored: Vec<String>,
}

impl Choices {
    pub(crate) fn ignores(&self, header: &str) -> bool {
        self.ignored.iter().any(|ignored| ignored.trim().to_lowercase() == header.to_lowercase())
    }

    pub(crate) fn one_location(&self) -> Option<&str> {
        self.location.as_deref().map(str::trim).filter(|name| !name.is_empty() && *name != "*")
    }

    pub(crate) fn keeps_location(&self, name: &str) -> bool {
        self.one_location().is_none_or(|chosen| chosen.to_lowercase() == name.to_lowercase())
    }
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
pub struct Ambiguity {
    pub about: Unsettled,
    pub question: String,
    /// Likeliest first. Each can be put in [`Choices`] as it is.
    pub options: Vec<String>,
}

impl Ambiguity {
    pub(crate) fn new(about: Unsettled, question: String, options: impl IntoIterator<Item = impl ToString>) -> Self {
        Self { about, question, options: options.into_iter().map(|option| option.to_string()).collect() }
    }
}

/// An ignored column that looks like a quantity, a unit or a status. The file is read without it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Suspect {
    pub header: String,
    pub question: String,
    /// Likeliest first.
    pub roles: Vec<Role>,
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
    /// Every column but the period columns.
    pub columns: Vec<ColumnUse>,
    /// The roles that a column can have in this kind of file.
    pub roles: Vec<RoleChoice>,
    pub doubts: Vec<Ambiguity>,
    pub suspects: Vec<Suspect>,
    pub warnings: Vec<String>,
}
