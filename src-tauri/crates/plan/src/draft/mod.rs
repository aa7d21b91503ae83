//! The order list: each item's line under its rules, then the budgets, then what the planner should know.

mod item;
mod terms;

use std::collections::{BTreeSet, HashMap};

use almanac_domain::{Authority, BuyRequest, Effect, Error, OrderLine, OrderList, Result, Rule, RuledSentence, Scope};
use item::Drafted;
use jiff::civil::Date;

use crate::Catalogue;
use crate::budget::{Claim, spend};
use crate::history::days_in;
use crate::rules::{self, InForce, in_force};
use crate::words::{counted, money, units};

const MOST_LEAD_TIME_DAYS: f64 = 730.0;

pub fn check_request(request: &BuyRequest) -> Result<()> {
    requested_rules(request).iter().try_for_each(rules::check)?;
    if request.lead_time_days.is_some_and(|days| !(0.0..=MOST_LEAD_TIME_DAYS).contains(&days)) {
        return Err(Error::invalid(format!("A lead time lies between 0 and {MOST_LEAD_TIME_DAYS} days.")));
    }
    match request
        .changes
        .iter()
        .find(|(_, change)| !(0.0..1e12).contains(&change.units) || change.reason.trim().is_empty())
    {
        Some((item, _)) => {
            Err(Error::invalid(format!("The change to {item} needs a quantity of 0 or more, and a reason.")))
        }
        None => Ok(()),
    }
}

fn requested_rules(request: &BuyRequest) -> Vec<Rule> {
    let effects = request.service_level.map(Effect::ServiceLevel).into_iter().chain(request.budget.map(Effect::Budget));
    effects.map(|effect| Rule { scope: Scope::All, condition: None, effect }).collect()
}

/// `sentences` are oldest first. `placed` is what has been ordered since the stock was counted.
pub fn draft(
    catalogue: &Catalogue,
    request: &BuyRequest,
    sentences: Vec<RuledSentence>,
    placed: &HashMap<String, f64>,
    today: Date,
) -> Result<OrderList> {
    check_request(request)?;
    let chosen = catalogue.choose(&request.items)?;
    let asked = RuledSentence {
        authority: Authority::Request,
        sentence: String::new(),
        memory: None,
        rules: requested_rules(request),
        readings: Vec::new(),
        corrected: false,
    };
    let all_sentences = [sentences.clone(), vec![asked]].concat();
    let rules = in_force(&all_sentences);

    let longest_cap = rules
        .iter()
        .filter_map(|held| if let Effect::CoverCap(weeks) = held.rule.effect { Some(weeks * 7.0) } else { None });
    let longest_cap = longest_cap.fold(0.0, f64::max);
    let periods = chosen
        .iter()
        .map(|index| &catalogue.items[*index])
        .map(|item| terms::horizon_days(item, request).max(longest_cap) / days_in(item.history.grain));
    let forecasts = catalogue.forecasts(periods.fold(0.0, f64::max).ceil() as usize);
    let one = |index: &usize| item::draft(catalogue, *index, forecasts[*index].as_ref(), &rules, request, placed);
    let mut drafted: Vec<Drafted> = chosen.iter().map(one).collect();

    let mut notes = catalogue.warnings(today);
    let mut budgets: Vec<(usize, &InForce, f64)> =
        (rules.iter().enumerate())
            .filter(|(position, _)| drafted.iter().any(|item| item.budgets.contains(position)))
            .filter_map(|(position, held)| {
                if let Effect::Budget(amount) = held.rule.effect { Some((position, held, amount)) } else { None }
            })
            .collect();
    budgets.sort_by_key(|(_, held, _)| held.rule.scope == Scope::All);
    for (position, held, amount) in &budgets {
        let lines: Vec<&mut Drafted> = drafted.iter_mut().filter(|item| item.budgets.contains(position)).collect();
        notes.extend(keep_within(*amount, &held.source, lines));
    }
    let budget = budgets
        .iter()
        .filter(|(_, held, _)| held.rule.scope == Scope::All)
        .map(|(.., amount)| *amount)
        .reduce(f64::min);

    let least_reports = drafted.iter().map(|item| item.least_reports as usize).max().unwrap_or(0);
    let mut lines: Vec<OrderLine> = drafted.into_iter().map(Drafted::finish).collect();
    let reports = lines.iter().flat_map(|line| &line.reports).collect::<BTreeSet<_>>().len();
    if reports < least_reports {
        let shortfall = format!(
            "Cites {}, short of the {least_reports} required: no other item is comparable.",
            counted(reports as f64, "demand report")
        );
        lines.iter_mut().for_each(|line| line.flags.push(shortfall.clone()));
        notes.push(shortfall);
    }
    let unpriced = lines.iter().filter(|line| line.quantity > 0.0 && line.cost.is_none()).count();
    if !lines.is_empty() && catalogue.items.iter().all(|item| item.stock.is_none()) {
        notes.push(
            "No stock file is imported, so every line assumes nothing on hand and the default terms, and has no cost."
                .to_owned(),
        );
    } else if unpriced > 0 {
        notes.push(format!(
            "No unit cost is known for {}, which the total and any budget leave out.",
            counted(unpriced as f64, "line")
        ));
    }
    let place = |line: &OrderLine| {
        (
            line.flags.is_empty(),
            line.supplier.is_none(),
            line.supplier.clone(),
            line.quantity == 0.0,
            std::cmp::Reverse(line.risk.to_bits()),
        )
    };
    lines.sort_by_cached_key(place);
    let cost = (lines.iter().filter_map(|line| line.cost).sum::<f64>() * 100.0).round() / 100.0 + 0.0;
    let as_of = catalogue.as_of.unwrap_or(today).to_string();
    Ok(OrderList { as_of, lines, cost, budget, notes, request: request.clone(), sentences })
}

/// Cuts the lines to the budget, and says what that did. What the planner set by hand is paid for first.
fn keep_within(budget: f64, source: &str, lines: Vec<&mut Drafted>) -> Vec<String> {
    let unpriced = lines.iter().filter(|item| item.line.quantity > 0.0 && item.unit_cost.is_none()).count();
    let (fixed, mut open): (Vec<_>, Vec<_>) = lines
        .into_iter()
        .filter(|item| item.unit_cost.is_some_and(|cost| cost > 0.0))
        .partition(|item| item.line.computed_quantity.is_some() || item.forecast.is_none());
    let spent: f64 = fixed.iter().map(|item| item.line.quantity * item.unit_cost.unwrap_or(0.0)).sum();
    let claim = |item: &&mut Drafted<'_>| Some((item.terms, item.line.quantity, item.unit_cost?));
    let claims: Vec<Claim> = (open.iter())
        .filter_map(|item| claim(item).zip(item.forecast))
        .map(|((terms, wanted, unit_cost), forecast)| Claim { forecast, terms, wanted, unit_cost })
        .collect();
    let granted = spend((budget - spent).max(0.0), &claims);
    let (mut cuts, mut saved) = (0.0, 0.0);
    for (item, granted) in open.iter_mut().zip(granted).filter(|(item, granted)| *granted < item.line.quantity) {
        let cut =
            format!("Cut from {} to {} by the budget of {}.", units(item.line.quantity), units(granted), money(budget));
        (cuts, saved) = (cuts + 1.0, saved + (item.line.quantity - granted) * item.unit_cost.unwrap_or(0.0));
        item.line.quantity = granted;
        item.line.steps.push(cut.clone());
        item.line.flags.push(cut);
    }
    let name = format!("The budget of {}, set by {source},", money(budget));
    let cut = (cuts > 0.0).then(|| format!("{name} cuts {} by {} in all.", counted(cuts, "line"), money(saved)));
    let over = (spent > budget).then(|| format!("{name} is exceeded by the quantities that you set by hand."));
    let blind = (unpriced > 0)
        .then(|| format!("{name} cannot hold back {} without a unit cost.", counted(unpriced as f64, "line")));
    [cut, over, blind].into_iter().flatten().collect()
}
