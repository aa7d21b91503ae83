//! A habit in words: what the planner did, and the sentence that would do it.

use almanac_domain::{Effect, Habit, HandChange, Rule, Scope};

use crate::rules::{describe, describe_scope};
use crate::words::{counted, label_of, percent, units};

pub fn sentence(rule: &Rule) -> String {
    let items = match &rule.scope {
        Scope::Item(code) => code.clone(),
        Scope::Supplier(name) => format!("items from {name}"),
        Scope::Category(name) => format!("{name} items"),
        other => describe_scope(other),
    };
    match rule.effect {
        Effect::NeverOrder => format!("Never order {items}."),
        Effect::Multiple(multiple) => format!("Order {items} in multiples of {}.", units(multiple)),
        Effect::MostQuantity(most) => format!("Never order more than {} of {items}.", counted(most, "unit")),
        Effect::LeastQuantity(least) => format!("Order at least {} of {items}.", counted(least, "unit")),
        Effect::Uplift(share) => {
            format!(
                "Plan for {} {} demand for {items}.",
                percent(share.abs()),
                if share < 0.0 { "less" } else { "more" }
            )
        }
        _ => describe(rule, None),
    }
}

/// "You cut lines from Acme 3 times."
pub fn finding(Habit { rule, changes }: &Habit) -> String {
    let lines = match (&rule.scope, changes.first()) {
        (Scope::Item(code), Some(change)) => label_of(code, &change.name),
        (Scope::Supplier(name), _) => format!("a line from {name}"),
        (other, _) => format!("a line of {}", describe_scope(other)),
    };
    let did = match rule.effect {
        Effect::NeverOrder => format!("set {lines} to nothing"),
        Effect::Multiple(multiple) => format!("rounded {lines} to a multiple of {}", units(multiple)),
        Effect::MostQuantity(most) => format!("cut {lines} to {}", units(most)),
        Effect::LeastQuantity(least) => format!("raised {lines} to {}", units(least)),
        Effect::Uplift(share) if share > 0.0 => format!("raised {lines}"),
        _ => format!("cut {lines}"),
    };
    format!("You {did} {}.", counted(changes.len() as f64, "time"))
}

/// "Mug (A1): 130 → 100, in PO-0003"
pub fn evidence(change: &HandChange) -> String {
    let place = change.buy.as_deref().unwrap_or("the draft");
    format!("{}: {} → {}, in {place}", label_of(&change.item, &change.name), units(change.from), units(change.to))
}
