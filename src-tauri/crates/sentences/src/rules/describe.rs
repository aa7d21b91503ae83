//! A rule in plain words.

use almanac_domain::{Comparison, Condition, Currency, Effect, Figure, Rule, Scope};

use crate::words::{amount, counted, percent, unit_amount, units};

/// "For all items, if unique visitors are under 500: conservative stance (80% service)."
pub fn describe(rule: &Rule, currency: Option<&Currency>) -> String {
    let mut text = format!("For {}", scope_in(&rule.scope, currency));
    if let Some(condition) = rule.condition {
        text += &format!(", if {}", describe_condition(condition, currency));
    }
    if let Some(dates) = describe_dates(rule) {
        text += &format!(", {dates}");
    }
    if rule.is_default {
        text += ", where nothing else is set";
    }
    format!("{text}: {}.", describe_effect(rule, currency))
}

pub(crate) fn describe_dates(rule: &Rule) -> Option<String> {
    match (rule.from, rule.until) {
        (Some(from), Some(until)) => Some(format!("from {from} to {until}")),
        (Some(from), None) => Some(format!("from {from}")),
        (None, Some(until)) => Some(format!("up to {until}")),
        (None, None) => None,
    }
}

pub fn describe_condition(Condition { figure, comparison, value }: Condition, currency: Option<&Currency>) -> String {
    let comparison = match comparison {
        Comparison::Under if figure == Figure::PeakHour => "before ",
        Comparison::Over if figure == Figure::PeakHour => "after ",
        Comparison::Under => "under ",
        Comparison::AtMost => "at most ",
        Comparison::AtLeast => "at least ",
        Comparison::Over => "over ",
    };
    describe_figure(figure, comparison, value, currency)
}

/// `comparison` is empty, or ends with a space.
pub(crate) fn describe_figure(figure: Figure, comparison: &str, value: f64, currency: Option<&Currency>) -> String {
    let (number, weeks, money) = (units(value), counted(value, "week"), amount(value, currency));
    match figure {
        Figure::UniqueVisitors => format!("unique visitors are {comparison}{number}"),
        Figure::ComparablesVisitors => format!("comparable items average {comparison}{number} unique visitors"),
        Figure::PeakHour => format!("the peak hour is {comparison}{value:02}:00"),
        Figure::HistoryWeeks => format!("the history is {comparison}{weeks}"),
        Figure::WeeksSinceSale => format!("the last sale was {comparison}{weeks} ago"),
        Figure::WeeklyUnits => format!("the last quarter's sales are {comparison}{number} a week"),
        Figure::YearlyUnits => format!("the last year's sales are {comparison}{}", counted(value, "unit")),
        Figure::YearlyRevenue => format!("the last year's revenue is {comparison}{money}"),
        Figure::SalesRank => format!("the place among the best sellers is {comparison}{number}"),
        Figure::UnitCost => format!("the unit cost is {comparison}{money}"),
        Figure::Price => format!("the price is {comparison}{money}"),
        Figure::MarginPercent => format!("the margin is {comparison}{number}%"),
        Figure::LeadTimeDays => format!("the lead time is {comparison}{}", counted(value, "day")),
        Figure::MinimumOrder => format!("the minimum order is {comparison}{}", counted(value, "unit")),
        Figure::OnHand => format!("the stock on hand is {comparison}{number}"),
        Figure::OnOrder => format!("the units on order are {comparison}{number}"),
        Figure::CoverWeeks => format!("the free stock lasts {comparison}{weeks}"),
    }
}

/// What the rule does, without where or when.
pub fn describe_effect(rule: &Rule, currency: Option<&Currency>) -> String {
    let effect = &rule.effect;
    let money = amount(effect.money().unwrap_or(0.0), rule.currency.as_ref().or(currency));
    let quantity = counted(effect.quantity().unwrap_or(0.0), if rule.in_cases { "case" } else { "unit" });
    let weeks = counted(effect.weeks().unwrap_or(0.0), "week");
    let days = counted(effect.days().unwrap_or(0.0).abs(), "day");
    let share = percent(effect.share().unwrap_or(0.0).abs());
    match effect {
        Effect::Stance(stance) => format!("{stance:?} stance ({share} service)").to_lowercase(),
        Effect::ServiceLevel(_) => format!("{share} service"),
        Effect::LeastService(_) => format!("at least {share} service"),
        Effect::MostService(_) => format!("at most {share} service"),
        Effect::Costs(costs) => {
            let [holding, shortage] = [costs.holding, costs.shortage].map(|cost| unit_amount(cost, currency));
            format!("the service that holding at {holding} a week and a shortage at {shortage} call for")
        }
        Effect::HoldingRate(_) => format!("the service that its margin and holding at {share} a year call for"),
        Effect::CoverCap(_) => format!("at most {weeks} of cover"),
        Effect::LeastCover(_) => format!("at least {weeks} of cover on the shelf"),
        Effect::TargetCover(_) => format!("a target of {weeks} of cover, in stock and on order"),
        Effect::SafetyStock(_) => format!("{weeks} of safety stock"),
        Effect::LeastSafetyStock(_) => format!("at least {weeks} of safety stock"),
        Effect::SafetyUnits(_) => format!("{quantity} of safety stock"),
        Effect::LeastStock(_) => format!("at least {quantity} on the shelf"),
        Effect::MostStock(_) => format!("at most {quantity} in stock and on order"),
        Effect::NeverOrder => "order nothing".to_owned(),
        Effect::ArriveBy(day) => format!("order nothing that would arrive after {day}"),
        Effect::LeadTime(_) => format!("a lead time of {days}"),
        Effect::AddedLeadTime(added) if *added < 0.0 => format!("{days} off the lead time"),
        Effect::AddedLeadTime(_) => format!("{days} added to the lead time"),
        Effect::ReviewPeriod(_) => format!("a review every {days}"),
        Effect::Multiple(_) => format!("order in multiples of {quantity}"),
        Effect::LeastQuantity(_) => format!("at least {quantity} on a line that is ordered"),
        Effect::MostQuantity(_) => format!("at most {quantity} on a line"),
        Effect::LeastLineValue(_) => format!("skip a line worth under {money}"),
        Effect::MostLineValue(_) => format!("at most {money} on a line"),
        Effect::LeastOrderValue(_) => format!("a minimum order value of {money} with a supplier"),
        Effect::MostOrderValue(_) => format!("at most {money} on an order to one supplier"),
        Effect::Budget(_) => format!("a budget of {money}"),
        Effect::WeeklyBudget(_) => format!("a budget of {money} a week"),
        Effect::MonthlyBudget(_) => format!("a budget of {money} a month"),
        Effect::QuarterlyBudget(_) => format!("a budget of {money} a quarter"),
        Effect::Uplift(uplift) => format!("demand {share} {}", if *uplift < 0.0 { "lower" } else { "higher" }),
        Effect::ReplacedBy(new) => format!("replaced by {new}, which takes over its history"),
        Effect::ApprovalAbove(_) => format!("approval for a supplier's order above {money}"),
        Effect::LineApprovalAbove(_) => format!("approval for a line above {money}"),
        Effect::BuyApprovalAbove(_) => format!("approval for a buy above {money}"),
        Effect::IgnoreSalesAbove(_) => format!("forecast without any one sale above {quantity}"),
        Effect::Promotion(time) => format!("{time:?} promotion").to_lowercase(),
        Effect::LeastReports(count) => format!("cite at least {}", counted((*count).into(), "demand report")),
    }
}

/// "the category Bags", "class A items from Acme, except the item 1041"
pub fn describe_scope(scope: &Scope) -> String {
    scope_in(scope, None)
}

fn scope_in(scope: &Scope, currency: Option<&Currency>) -> String {
    match scope {
        Scope::All => "all items".to_owned(),
        Scope::Category(name) => format!("the category {name}"),
        Scope::Supplier(name) => format!("the supplier {name}"),
        Scope::Item(code) => format!("the item {code}"),
        Scope::AnyOf(scopes) if scopes.is_empty() => "no items".to_owned(),
        Scope::AnyOf(scopes) => joined(scopes.iter().map(|scope| part(scope, currency)).collect()),
        Scope::AllOf(scopes) => narrowed(scopes, currency),
        other => narrowed(std::slice::from_ref(other), currency),
    }
}

/// In brackets where its own "except" could be taken for the whole's.
fn part(scope: &Scope, currency: Option<&Currency>) -> String {
    let has_exception = |scopes: &[Scope]| scopes.iter().any(|scope| matches!(scope, Scope::Not(_)));
    match scope {
        Scope::Not(_) => format!("({})", scope_in(scope, currency)),
        Scope::AllOf(scopes) if has_exception(scopes) => format!("({})", scope_in(scope, currency)),
        _ => scope_in(scope, currency),
    }
}

/// The items that are in all of the scopes.
fn narrowed(scopes: &[Scope], currency: Option<&Currency>) -> String {
    let (mut before, mut after, mut excepted) = (String::new(), String::new(), Vec::new());
    for scope in scopes {
        match scope {
            Scope::All => {}
            Scope::Class(class) => before += &format!("class {class} "),
            Scope::Status(status) => before += &format!("{status:?} ").to_lowercase(),
            Scope::New => before += "new ",
            Scope::Seasonal => before += "seasonal ",
            Scope::Category(name) => after += &format!(" in the category {name}"),
            Scope::Supplier(name) => after += &format!(" from {name}"),
            Scope::Named(words) => after += &format!(" with “{words}” in their name"),
            Scope::Location(name) => after += &format!(" at {name} (in a draft for each location)"),
            Scope::Having(condition) => after += &format!(" where {}", describe_condition(*condition, currency)),
            Scope::Item(_) | Scope::AnyOf(_) | Scope::AllOf(_) => after += &format!(" among {}", part(scope, currency)),
            Scope::Not(scope) => excepted.push(part(scope, currency)),
        }
    }
    let is_all = before.is_empty() && after.is_empty();
    let items = if is_all { "all items".to_owned() } else { format!("{before}items{after}") };
    if excepted.is_empty() { items } else { format!("{items} except {}", joined(excepted)) }
}

fn joined(mut parts: Vec<String>) -> String {
    let last = parts.pop().unwrap_or_default();
    if parts.is_empty() { last } else { format!("{} and {last}", parts.join(", ")) }
}
