//! Rules: read from sentences, and put into words.

mod read;

use almanac_domain::{Comparison, Condition, Currency, Effect, Figure, Rule, Scope};
use almanac_plan::Catalogue;
use almanac_text::content_stems;
pub use read::read;

use crate::words::{amount, counted, percent, unit_amount, units};

/// "For all items, if unique visitors are under 500: buy conservatively (80% service)."
pub fn describe(rule: &Rule, currency: Option<&Currency>) -> String {
    let scope = describe_scope(&rule.scope);
    let condition = rule.condition.map(|condition| format!(", if {}", describe_condition(condition)));
    format!("For {scope}{}: {}.", condition.unwrap_or_default(), describe_effect(rule.effect, currency))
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

pub(crate) fn describe_effect(effect: Effect, currency: Option<&Currency>) -> String {
    match effect {
        Effect::Stance(stance) => {
            format!("{stance:?} stance ({} service)", percent(stance.service_level())).to_lowercase()
        }
        Effect::ServiceLevel(level) => format!("{} service", percent(level)),
        Effect::CoverCap(weeks) => format!("at most {} of cover", counted(weeks, "week")),
        Effect::Budget(budget) => format!("a budget of {}", amount(budget, currency)),
        Effect::Costs(costs) => {
            let [holding, shortage] = [costs.holding, costs.shortage].map(|cost| unit_amount(cost, currency));
            format!("the service that holding at {holding} a week and a shortage at {shortage} call for")
        }
        Effect::HoldingRate(rate) => {
            format!("the service that its margin and holding at {} a year call for", percent(rate))
        }
        Effect::Promotion(time) => format!("{time:?} promotion").to_lowercase(),
        Effect::LeastReports(count) => format!("cite at least {}", counted(count.into(), "demand report")),
    }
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

pub(crate) fn describe_scope(scope: &Scope) -> String {
    match scope {
        Scope::All => "all items".to_owned(),
        Scope::Category(name) => format!("the category {name}"),
        Scope::Supplier(name) => format!("the supplier {name}"),
        Scope::Named(words) => format!("items with “{words}” in their name"),
        Scope::Item(code) => format!("the item {code}"),
    }
}
