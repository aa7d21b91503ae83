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

/// The same for a sentence that follows another in its paragraph, and may leave its items unsaid: "Kombucha is short
/// dated. 21 days of stock at most."
pub fn reading_after(
    earlier: &str,
    sentence: &str,
    catalogue: &Catalogue,
    authority: Authority,
    written_on: Date,
) -> Reading {
    let read = |text: &str| reading_on(text, catalogue, authority, written_on);
    let (alone, parsed) = (read(sentence), |text: &str| Sentence::new(text, catalogue, written_on));
    if parsed(sentence).stands_alone() || !parsed(earlier).names_items() {
        return alone;
    }
    let own = read(earlier).rules;
    // Two rules in a row are each their own, unless the second has only "it" to go by.
    if !own.is_empty() && !alone.rules.is_empty() {
        return alone;
    }
    let mut together = read(&format!("{} - {sentence}", earlier.trim_end_matches(['.', '!', ' '])));
    together.rules.retain(|rule| !own.contains(rule));
    if together.rules.is_empty() {
        return Reading { sure: false, ..alone };
    }
    // A policy's sentences are written to stand alone.
    Reading { sure: together.sure && (authority != Authority::Policy || alone.rules.is_empty()), ..together }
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

#[cfg(test)]
mod tests {
    use almanac_domain::Stance;
    use almanac_plan::{Corrections, Ledger};
    use proptest::prelude::*;

    use super::*;

    const TODAY: Date = jiff::civil::date(2026, 5, 24);

    fn empty() -> Catalogue {
        Catalogue::new(Ledger::default(), &Corrections::default(), None)
    }

    #[test]
    fn a_sentence_takes_its_items_from_the_remark_before_it_and_not_from_a_rule() {
        let scope = |earlier, sentence| {
            let reading = reading_after(earlier, sentence, &empty(), Authority::Preference, TODAY);
            reading.rules.first().filter(|_| reading.sure).map(|rule| rule.scope.clone())
        };
        assert_eq!(scope("Seasonal items go stale!", "21 days stock max"), Some(Scope::Seasonal));
        assert_eq!(scope("Run seasonal items at 85%.", "Cap them at 4 weeks."), Some(Scope::Seasonal));
        assert_eq!(scope("Run seasonal items at 85%.", "Never hold more than 8 weeks of cover."), Some(Scope::All));
        assert_eq!(scope("Seasonal items go stale.", "Cap everything at 8 weeks."), Some(Scope::All));
    }

    fn rule() -> impl Strategy<Value = Rule> {
        use Effect::*;
        let counted: Vec<fn(f64) -> Effect> = vec![
            CoverCap,
            LeastCover,
            TargetCover,
            SafetyStock,
            LeastSafetyStock,
            SafetyUnits,
            LeastStock,
            MostStock,
            LeadTime,
            AddedLeadTime,
            ReviewPeriod,
            Multiple,
            LeastQuantity,
            MostQuantity,
            IgnoreSalesAbove,
            Budget,
            WeeklyBudget,
            MonthlyBudget,
            |value| ServiceLevel((50.0 + value) / 100.0),
            |_| NeverOrder,
            |_| Effect::Stance(self::Stance::Aggressive),
        ];
        let class = |name: &str| Scope::Class(name.to_owned());
        let scopes = vec![Scope::New, Scope::Seasonal, class("A"), Scope::AnyOf(vec![class("B"), class("C")])];
        (prop::sample::select(counted), 2..50_u32, prop::sample::select(scopes), prop::option::of(1..200_i64)).prop_map(
            |(effect, value, scope, days)| Rule {
                until: days.map(|days| almanac_domain::add_days(TODAY, days)),
                ..Rule::new(scope, effect(value.into()))
            },
        )
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 100, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_rule_that_is_written_out_reads_back_and_as_a_remark_does_not(rule in rule()) {
            let (catalogue, text) = (empty(), write::sentence(&rule, None).unwrap());
            let read = |text: &str| reading_on(text, &catalogue, Authority::Preference, TODAY);
            prop_assert_eq!(read(&text), Reading { rules: vec![rule], sure: true, ..Reading::default() }, "{}", text);
            for opening in ["Maybe", "We used to say:", "Dave says", "According to the contract,", "If it rains,"] {
                prop_assert!(read(&format!("{opening} {text}")).rules.is_empty(), "{} {}", opening, text);
            }
        }

        #[test]
        fn any_words_give_only_rules_that_can_be_enforced(words in prop::collection::vec(prop::sample::select(Vec::from_iter(
            "never order keep at least max over 0 4 95% £9k weeks cover cases of A items new it , ; - ( ) and but except so \
             because if until May from to sales no approval by the lead time up double replaces that é top between only".split(' ')
        )), 0..14)) {
            let reading = reading_on(&words.join(" "), &empty(), Authority::Policy, TODAY);
            prop_assert!(reading.rules.iter().all(|rule| almanac_plan::rules::check(rule).is_ok()));
        }
    }
}
