//! Tells what a figure of a report measures, so that a forecast cannot pass as sales.

use crate::figures::Figure;
use crate::{Pattern, pattern};

/// Sales, forecast, stock and open orders.
static METRICS: [Pattern; 4] = [
    pattern!(r"\b(?:sold|sells?|selling|sales)\b"),
    pattern!(r"\b(?:forecast\w*|expect\w*|project\w*|predict\w*|next|will)\b"),
    pattern!(r"\b(?:on[ -]hand|in stock|inventory)\b"),
    pattern!(r"\bon[ -]order\b"),
];
static CLAUSE_END: Pattern = pattern!(r"[,;] | (?:and|but|while|against|versus|with|[+−=]) ");

/// The metrics that the figure's own clause names.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Metrics([bool; 4]);

impl Metrics {
    pub const FORECAST: Self = Self([false, true, false, false]);
    pub const STOCK: Self = Self([false, false, true, false]);
    /// Of a figure that a draft computed. It may be said with "will" or "inventory", but it was never sold.
    pub const PLANNED: Self = Self([false, true, true, true]);

    pub fn of(text: &str, figure: &Figure) -> Self {
        if figure.unit.as_deref().is_some_and(|unit| unit != "unit") {
            return Self::default();
        }
        let start = CLAUSE_END.find_iter(&text[..figure.span.start]).last().map_or(0, |joint| joint.end());
        let end = CLAUSE_END.find_at(text, figure.span.end).map_or(text.len(), |joint| joint.start());
        Self(METRICS.each_ref().map(|metric| metric.is_match(&text[start..end])))
    }

    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    pub fn allow(self, other: Self) -> bool {
        self.is_empty() || other.is_empty() || self.0.iter().zip(other.0).any(|(own, other)| *own && other)
    }
}
