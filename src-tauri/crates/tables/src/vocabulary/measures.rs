//! What a row's figures are, in a file that gives each item a row of sales, one of forecasts, and so on.

use super::Terms;
use crate::words::Phrase;

/// The surest word for units sold is first. A file is read by the first of these that it has.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Measure {
    Units,
    Orders,
    Sales,
    Shipments,
    Other,
}

/// Whether a cell names figures that no channel or status would be called by.
pub fn is_plainly_other(text: &str) -> bool {
    let terms = Terms::of(text);
    terms.has("forecast stock hand revenue value money price cost margin") && terms.unknown.len() < 2
}

pub fn measure(text: &str) -> Option<Measure> {
    let (terms, phrase) = (Terms::of(text), Phrase::of(text));
    let other = "forecast stock hand available money value revenue price cost margin tax discount standard last \
        reorder returned receipt received purchase po incoming transit outstanding backorder span weight closing \
        opening projected committed min max";
    let on_order = terms.has("on") && terms.has("order");
    if terms.has(other) || on_order || phrase.says("cover* variance error accuracy lost baseline override adjust*") {
        return Some(Measure::Other);
    }
    match () {
        () if terms.has("shipped delivered invoiced") || phrase.says("shipments deliveries") => {
            Some(Measure::Shipments)
        }
        () if terms.has("order ordered") => Some(Measure::Orders),
        () if terms.has("qty sold demand") => Some(Measure::Units),
        () if terms.has("sales actual") || phrase.says("actuals history usage consumption") => Some(Measure::Sales),
        () => None,
    }
}
