//! Rules: read from sentences, put into words, and weighed against each other for one item.

mod read;
mod resolve;

use almanac_domain::{Comparison, Condition, Effect, Error, Figure, Result, Rule, Scope, Stance};
use almanac_text::content_stems;
pub use read::read;
pub(crate) use resolve::{Facts, InForce, Ruling, in_force, resolve};

use crate::words::{counted, money, percent, units};
use crate::{Catalogue, Item};

pub const SERVICE_LEVELS: std::ops::RangeInclusive<f64> = 0.01..=0.999;

pub fn service_level(stance: Stance) -> f64 {
    match stance {
        Stance::Conservative => 0.80,
        Stance::Neutral => 0.90,
        Stance::Aggressive => 0.95,
    }
}

pub fn check(rule: &Rule) -> Result<()> {
    let problem = match rule.effect {
        Effect::ServiceLevel(level) if !SERVICE_LEVELS.contains(&level) => {
            "A service level lies between 1% and 99.9% (0.01 and 0.999)."
        }
        Effect::CoverCap(weeks) if !(weeks > 0.0 && weeks <= 520.0) => {
            "A cap on cover is above 0 and at most 520 weeks."
        }
        Effect::Budget(amount) if !(amount >= 0.0 && amount.is_finite()) => "A budget is a number, and not below 0.",
        _ => return Ok(()),
    };
    Err(Error::invalid(problem))
}

/// "For all items, if unique visitors are under 500: buy conservatively (80% service)."
pub fn describe(rule: &Rule) -> String {
    let scope = match &rule.scope {
        Scope::All => "all items".to_owned(),
        Scope::Category(name) => format!("the category {name}"),
        Scope::Supplier(name) => format!("the supplier {name}"),
        Scope::Named(words) => format!("items with “{words}” in their name"),
        Scope::Item(code) => format!("the item {code}"),
    };
    let condition = rule.condition.map(|condition| format!(", if {}", describe_condition(condition)));
    format!("For {scope}{}: {}.", condition.unwrap_or_default(), describe_effect(rule.effect))
}

fn describe_condition(Condition { figure, comparison, value }: Condition) -> String {
    let comparison = match comparison {
        Comparison::Under => "under",
        Comparison::AtMost => "at most",
        Comparison::AtLeast => "at least",
        Comparison::Over => "over",
    };
    match figure {
        Figure::UniqueVisitors => format!("unique visitors are {comparison} {}", units(value)),
        Figure::ComparablesVisitors => {
            format!("comparable items average {comparison} {} unique visitors", units(value))
        }
        Figure::PeakHour => {
            format!("the peak hour is {} {value:02}:00", comparison.replace("under", "before").replace("over", "after"))
        }
        Figure::HistoryWeeks => format!("the history is {comparison} {}", counted(value, "week")),
    }
}

pub(crate) fn describe_effect(effect: Effect) -> String {
    match effect {
        Effect::Stance(stance) => {
            format!("{stance:?} stance ({} service)", percent(service_level(stance))).to_lowercase()
        }
        Effect::ServiceLevel(level) => format!("{} service", percent(level)),
        Effect::CoverCap(weeks) => format!("at most {} of cover", counted(weeks, "week")),
        Effect::Budget(amount) => format!("a budget of {}", money(amount)),
        Effect::Promotion(time) => format!("{time:?} promotion").to_lowercase(),
        Effect::LeastReports(count) => format!("cite at least {}", counted(count.into(), "demand report")),
    }
}

pub fn covers(scope: &Scope, item: &Item) -> bool {
    let is =
        |name: &str, own: Option<&str>| own.is_some_and(|own| own.trim().to_lowercase() == name.trim().to_lowercase());
    match scope {
        Scope::All => true,
        Scope::Category(name) => is(name, item.category.as_deref()),
        Scope::Supplier(name) => is(name, item.supplier()),
        Scope::Named(words) => Some(content_stems(words))
            .is_some_and(|words| !words.is_empty() && words.is_subset(&content_stems(&item.name))),
        Scope::Item(code) => *code == item.code,
    }
}

/// What `words` name in this catalogue, if anything.
pub fn scope_named(words: &str, catalogue: &Catalogue) -> Option<Scope> {
    let stems = content_stems(words);
    let among = |name: fn(&Item) -> Option<&str>| {
        let names: std::collections::BTreeSet<&str> = catalogue.items.iter().filter_map(name).collect();
        let is_named =
            |name: &&str| name.eq_ignore_ascii_case(words) || (!stems.is_empty() && content_stems(name) == stems);
        names.into_iter().find(is_named).map(str::to_owned)
    };
    (catalogue.find(words).map(|index| Scope::Item(catalogue.items[index].code.clone())))
        .or_else(|| among(|item| item.category.as_deref()).map(Scope::Category))
        .or_else(|| among(Item::supplier).map(Scope::Supplier))
        .or_else(|| {
            Some(Scope::Named(words.to_owned())).filter(|scope| catalogue.items.iter().any(|item| covers(scope, item)))
        })
}
