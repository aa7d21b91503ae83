//! Rules: read from sentences, and put into words.

mod describe;
mod grammar;
pub mod released;
mod write;

use std::sync::LazyLock;

use almanac_domain::{Authority, Effect, Figure, Rule, Scope};
use almanac_plan::Catalogue;
use almanac_text::content_stems;
pub use describe::{describe, describe_condition, describe_effect, describe_scope};
pub(crate) use describe::{describe_dates, describe_figure};
use jiff::civil::Date;
use regex::Regex;

use self::grammar::Sentence;
use crate::words::pattern;

/// "Could you keep…?" asks for a rule, and any other question for an answer.
static REQUEST: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^\s*(?:can|could|would|will) you (?:please )?(.+?)[?.]?\s*$"));
static OF_VISITS: LazyLock<Regex> = LazyLock::new(|| pattern(r"\b(?:visitors|peaks?|promo\w*|reports?)\b"));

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
pub fn reading_on(sentence: &str, catalogue: &Catalogue, _authority: Authority, written_on: Date) -> Reading {
    let text = REQUEST.captures(sentence).and_then(|found| found.get(1)).map_or(sentence, |found| found.as_str());
    if text.contains('?') || text.trim_start().starts_with('#') || text.trim_end().ends_with(':') {
        return Reading::default();
    }
    let parsed = Sentence::new(text, catalogue, written_on);
    if let Some(mut reading) = parsed.read() {
        let is_idle = |rule: &&Rule| {
            !catalogue.items.is_empty() && is_by_name(&rule.scope) && catalogue.items_in(&rule.scope).is_empty()
        };
        reading.unmatched = reading.rules.iter().filter(is_idle).map(|rule| describe_scope(&rule.scope)).collect();
        reading.sure &= reading.unmatched.is_empty();
        return reading;
    }
    if OF_VISITS.is_match(text) && !parsed.is_remark() {
        let rules = released::read(text, catalogue);
        if rules.iter().any(is_of_visits) {
            // That reader takes any cover for a cap, and any word for a part of a name.
            let is_plain = |rule: &Rule| !matches!(rule.effect, Effect::CoverCap(_) | Effect::Budget(_));
            return Reading { sure: rules.iter().all(is_plain), rules, ..Reading::default() };
        }
    }
    match parsed.nearly() {
        Some((rules, unmatched)) if unmatched.is_empty() => {
            Reading { nearest: nearest(&rules, catalogue, written_on), ..Reading::default() }
        }
        Some((_, unmatched)) => Reading { unmatched, ..Reading::default() },
        None => Reading::default(),
    }
}

/// Whether a scope that holds nothing is likely a slip. No item may be new today, and some will be tomorrow.
fn is_by_name(scope: &Scope) -> bool {
    match scope {
        Scope::AllOf(scopes) | Scope::AnyOf(scopes) => scopes.iter().all(is_by_name),
        other => matches!(other, Scope::Category(_) | Scope::Supplier(_) | Scope::Named(_) | Scope::Item(_)),
    }
}

/// The rules on visits, promotions and reports are read as they always were.
fn is_of_visits(rule: &Rule) -> bool {
    matches!(rule.effect, Effect::Promotion(_) | Effect::LeastReports(_))
        || rule.condition.is_some_and(|condition| condition.figure != Figure::HistoryWeeks)
}

/// Only a sentence that is sure to give these very rules is offered.
fn nearest(rules: &[Rule], catalogue: &Catalogue, today: Date) -> Option<String> {
    let written = |rule: &Rule| {
        let text = write::sentence(rule, catalogue.currency.as_ref())?;
        let reading = Sentence::new(&text, catalogue, today).read()?;
        (reading.sure && reading.rules == [rule.clone()]).then_some(text)
    };
    Some(rules.iter().map(written).collect::<Option<Vec<_>>>()?.join(" "))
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
