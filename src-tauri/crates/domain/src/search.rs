//! What a search takes and gives.

use std::str::FromStr;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{DocumentSummary, Error, Result};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum SearchMode {
    Keyword,
    Vector,
    #[default]
    Hybrid,
    Graph,
}

impl SearchMode {
    pub const NAMES: [&str; 4] = ["keyword", "vector", "hybrid", "graph"];
}

impl FromStr for SearchMode {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        serde_json::from_value(name.to_lowercase().into())
            .map_err(|_| Error::invalid(format!("There is no mode '{name}'. Use one of {}.", Self::NAMES.join(", "))))
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Deserialize, TS)]
pub struct Filter {
    pub year_from: Option<i32>,
    pub year_to: Option<i32>,
    /// The starts of the words of one author's name, in any order.
    pub author: Option<String>,
    pub category: Option<String>,
    #[ts(as = "Option<crate::Mark>")]
    pub marked: Option<crate::Marked>,
    /// The first and the last day, as YYYY-MM-DD. A document that has only a year counts as of its middle.
    #[serde(skip)]
    pub days: Option<(String, String)>,
}

#[derive(Debug, Clone, PartialEq, Eq, Deserialize, TS)]
#[ts(export)]
pub struct Query {
    pub text: String,
    pub mode: SearchMode,
    pub top_k: usize,
    pub filter: Filter,
    /// The last word may be unfinished.
    pub as_you_type: bool,
}

impl Query {
    pub fn new(text: impl Into<String>, mode: SearchMode, top_k: usize) -> Self {
        Self { text: text.into(), mode, top_k, filter: Filter::default(), as_you_type: false }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct Hit {
    #[serde(flatten)]
    pub document: DocumentSummary,
    pub score: f32,
    pub passage: String,
    pub page: Option<u32>,
    /// The link that led here, in graph mode and among related papers.
    pub via: Option<Link>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct Link {
    pub from_id: String,
    pub from_title: String,
    /// The author whom the two share; without one, the link is one of similar content.
    pub author: Option<String>,
}

impl Link {
    pub fn describe(&self) -> String {
        match &self.author {
            Some(author) => format!("shares the author {author} with “{}”", self.from_title),
            None => format!("similar to “{}”", self.from_title),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct SearchResults {
    pub hits: Vec<Hit>,
    /// Why the search was less than was asked for, if it was.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub notice: Option<String>,
}

/// The values that a shelf can be filtered by.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Facets {
    pub years: Vec<i32>,
    /// Most used first.
    pub categories: Vec<String>,
}
