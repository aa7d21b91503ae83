//! What goes into the reading of a question, and what comes out.

use almanac_domain::{DemandQuery, DetailKind, Dimension};
use almanac_plan::Catalogue;
use almanac_plan::query::SalesColumns;

use crate::language::Names;

/// The planner's data, as far as it settles what words mean.
#[derive(Clone, Copy)]
pub struct Known<'a> {
    pub catalogue: &'a Catalogue,
    pub sales: &'a SalesColumns,
    pub names: &'a Names,
}

impl Known<'_> {
    /// The column that names the customer, whatever its header.
    pub(super) fn customer(&self) -> Dimension {
        Dimension::Column(self.sales.header_of(DetailKind::Customer).unwrap_or("customer").to_owned())
    }

    /// The column that names the customer's order, whatever its header.
    pub(super) fn order(&self) -> Dimension {
        Dimension::Column(self.sales.header_of(DetailKind::Order).unwrap_or("order").to_owned())
    }

    pub(crate) fn has_costs(&self) -> bool {
        self.catalogue.items.iter().any(|item| item.facts().unit_cost.is_some())
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum Reading {
    Query(Box<Understood>),
    Unclear(Unclear),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Understood {
    pub query: DemandQuery,
    /// It asks how things are going, so the items' reports belong to the answer.
    pub wants_reports: bool,
    /// It could as well be about a concept ("What is lead time?"), or is a bare name.
    pub is_vague: bool,
    pub remarks: Vec<Remark>,
}

/// What the answer must say of how a message was read.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Remark {
    Typo { typed: String, read: String },
    NotUsed(String),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Unclear {
    pub problem: Problem,
    pub relevance: Relevance,
    /// The planner's message without the words that could not be placed, if that can be answered.
    pub nearest: Option<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Problem {
    /// Words that mean nothing here, and the dimension that one seems to be a value of.
    Unknown(Vec<String>, Option<Dimension>),
    /// Words that are known, and have no place in this question.
    Unplaced(Vec<String>),
    NoSuchDate(String),
    /// This name directly follows another, as a part of it would, and no item has both.
    NoSharedItem(String),
    /// It asks what the planner bought in the past, which no file holds.
    Purchases,
    NothingAsked,
    /// It is a follow-up, and the thread has no table to go on from.
    NothingBefore,
}

/// How sure it is that a message is about the figures.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Relevance {
    None,
    /// It has the shape of such a question.
    Possible,
    /// It names a measure, with one of the planner's own names or a period.
    Likely,
}
