//! Rules: read from sentences, and put into words.

mod describe;
pub mod released;

use almanac_domain::{Authority, Rule, Scope};
use almanac_plan::Catalogue;
use almanac_text::content_stems;
pub use describe::{describe, describe_condition, describe_effect, describe_scope};
pub(crate) use describe::{describe_dates, describe_figure};
use jiff::civil::Date;

/// What a sentence means for a buy.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Reading {
    /// None for advice.
    pub rules: Vec<Rule>,
    /// False if a buyer could have meant something else. The rules then wait for the planner's yes.
    pub sure: bool,
    /// Words that stand where items are named, and name none.
    pub unmatched: Vec<String>,
    /// For advice: the nearest sentence that would be enforced.
    pub nearest: Option<String>,
}

/// As of the data's last day.
pub fn reading(sentence: &str, catalogue: &Catalogue, authority: Authority) -> Reading {
    reading_on(sentence, catalogue, authority, catalogue.as_of.unwrap_or_else(|| jiff::ZonedDateTime::now().date()))
}

/// `written_on` is the data's last day when the sentence was saved. "Until January" and "for six weeks" count from it,
/// so a stored sentence must be read with the same day each time, or it would never expire.
pub fn reading_on(sentence: &str, catalogue: &Catalogue, _authority: Authority, _written_on: Date) -> Reading {
    Reading { rules: released::read(sentence, catalogue), sure: true, ..Reading::default() }
}

/// The rules of a sure reading.
pub fn read(sentence: &str, catalogue: &Catalogue) -> Vec<Rule> {
    let reading = reading(sentence, catalogue, Authority::Preference);
    if reading.sure { reading.rules } else { Vec::new() }
}

/// What `words` name in this catalogue, if anything.
pub fn scope_named(words: &str, catalogue: &Catalogue) -> Option<Scope> {
    if let Some(index) = catalogue.find(words) {
        return Some(Scope::Item(catalogue.items[index].code.clone()));
    }
    let stems = content_stems(words);
    let is_named =
        |name: &&str| name.eq_ignore_ascii_case(words) || (!stems.is_empty() && content_stems(name) == stems);
    if let Some(name) = catalogue.categories().find(is_named) {
        return Some(Scope::Category(name.to_owned()));
    }
    if let Some(name) = catalogue.supplier_names().find(is_named) {
        return Some(Scope::Supplier(name.to_owned()));
    }
    let named = Scope::Named(words.to_owned());
    (!catalogue.items_in(&named).is_empty()).then_some(named)
}
