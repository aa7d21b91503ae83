//! A rule as a sentence that a buyer could have typed, to offer in place of one that is only advice.

use almanac_domain::{Currency, Effect, Rule, Scope};

use crate::words::{amount, counted, percent};

/// `None` for a rule that has no plain sentence.
pub fn sentence(rule: &Rule, currency: Option<&Currency>) -> Option<String> {
    let (items, effect) = (items(&rule.scope)?, &rule.effect);
    let money = amount(effect.money().unwrap_or(0.0), rule.currency.as_ref().or(currency));
    let money = money.trim_end_matches(".00");
    let quantity = counted(effect.quantity().unwrap_or(0.0), if rule.in_cases { "case" } else { "unit" });
    let (weeks, days) =
        (counted(effect.weeks().unwrap_or(0.0), "week"), counted(effect.days().unwrap_or(0.0).abs(), "day"));
    let share = percent(effect.share().unwrap_or(0.0).abs());
    let text = match effect {
        _ if rule.condition.is_some() => return None,
        Effect::Stance(stance) => format!("Be {} with {items}", format!("{stance:?}").to_lowercase()),
        Effect::ServiceLevel(_) => format!("Use a service level of {share} for {items}"),
        Effect::LeastService(_) => format!("Use a service level of at least {share} for {items}"),
        Effect::MostService(_) => format!("Use a service level of at most {share} for {items}"),
        Effect::CoverCap(_) => format!("Never hold more than {weeks} of cover on {items}"),
        Effect::LeastCover(_) => format!("Keep at least {weeks} of cover on {items}"),
        Effect::TargetCover(_) => format!("Aim for {weeks} of cover on {items}"),
        Effect::SafetyStock(_) => format!("Keep {weeks} of safety stock on {items}"),
        Effect::LeastSafetyStock(_) => format!("Keep at least {weeks} of safety stock on {items}"),
        Effect::SafetyUnits(_) => format!("Keep {quantity} of safety stock on {items}"),
        Effect::LeastStock(_) => format!("Keep at least {quantity} in stock for {items}"),
        Effect::MostStock(_) => format!("Keep at most {quantity} in stock for {items}"),
        Effect::NeverOrder => format!("Do not order {items}"),
        Effect::ArriveBy(day) => format!("Do not order {items} for delivery after {day}"),
        Effect::LeadTime(_) => format!("Use a lead time of {days} for {items}"),
        Effect::AddedLeadTime(added) if *added < 0.0 => format!("Shorten the lead time by {days} for {items}"),
        Effect::AddedLeadTime(_) => format!("Add {days} to the lead time for {items}"),
        Effect::ReviewPeriod(_) => format!("Order {items} every {days}"),
        Effect::Multiple(_) => format!("Order {items} in multiples of {quantity}"),
        Effect::LeastQuantity(_) => format!("Order at least {quantity} of {items}"),
        Effect::MostQuantity(_) => format!("Order at most {quantity} of {items}"),
        Effect::LeastLineValue(_) => format!("Skip any line worth less than {money} for {items}"),
        Effect::MostLineValue(_) => format!("Keep each line worth at most {money} for {items}"),
        Effect::LeastOrderValue(_) => format!("The minimum order value is {money} for {items}"),
        Effect::MostOrderValue(_) => format!("Spend at most {money} per supplier for {items}"),
        Effect::Budget(_) => format!("The budget is {money} for {items}"),
        Effect::WeeklyBudget(_) => format!("The weekly budget is {money} for {items}"),
        Effect::MonthlyBudget(_) => format!("The monthly budget is {money} for {items}"),
        Effect::QuarterlyBudget(_) => format!("The quarterly budget is {money} for {items}"),
        Effect::Uplift(by) => {
            format!("{} the forecast by {share} for {items}", if *by < 0.0 { "Lower" } else { "Raise" })
        }
        Effect::ReplacedBy(new) => format!("{new} replaces {items}"),
        Effect::ApprovalAbove(_) => format!("An order above {money} needs approval for {items}"),
        Effect::LineApprovalAbove(_) => format!("A line above {money} needs approval for {items}"),
        Effect::BuyApprovalAbove(_) => format!("A buy above {money} needs approval for {items}"),
        Effect::IgnoreSalesAbove(_) => format!("Ignore sales above {quantity} for {items}"),
        Effect::Promotion(_) | Effect::LeastReports(_) | Effect::Costs(_) | Effect::HoldingRate(_) => return None,
    };
    let dates = match (rule.from, rule.until) {
        (Some(from), Some(until)) => format!(" from {from} to {until}"),
        (Some(from), None) => format!(" from {from}"),
        (None, Some(until)) => format!(" through {until}"),
        (None, None) => String::new(),
    };
    Some(format!("{text}{dates}{}.", if rule.is_default { " by default" } else { "" }))
}

fn items(scope: &Scope) -> Option<String> {
    Some(match scope {
        Scope::All => "all items".to_owned(),
        Scope::Category(name) | Scope::Named(name) | Scope::Item(name) => name.clone(),
        Scope::Supplier(name) => format!("items from {name}"),
        Scope::Class(class) => format!("class {class} items"),
        Scope::Status(status) => format!("{status:?} items").to_lowercase(),
        Scope::New => "new items".to_owned(),
        Scope::Seasonal => "seasonal items".to_owned(),
        Scope::Not(scope) => format!("everything except {}", items(scope)?),
        Scope::AnyOf(scopes) => scopes.iter().map(items).collect::<Option<Vec<_>>>()?.join(" and "),
        Scope::AllOf(scopes) => scopes
            .iter()
            .map(items)
            .collect::<Option<Vec<_>>>()?
            .join(" ")
            .replace(" everything except", " except")
            .replace(" items items", " items"),
        Scope::Location(_) | Scope::Having(_) => return None,
    })
}
