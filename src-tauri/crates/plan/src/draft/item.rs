//! One item's line, before the budget.

use std::collections::HashMap;

use almanac_domain::{BuyRequest, OrderLine, Reasoned};
use almanac_forecast::{Forecast, Pattern};

use super::terms;
use crate::Catalogue;
use crate::history::days_in;
use crate::line::{Terms, size};
use crate::rules::{Facts, InForce, resolve};
use crate::words::{money, units};

pub struct Drafted<'a> {
    pub line: OrderLine,
    pub terms: Terms,
    pub forecast: Option<&'a Forecast>,
    pub unit_cost: Option<f64>,
    pub budgets: Vec<usize>,
    pub least_reports: u32,
    /// The sentences on the rules, which close the steps.
    rules: Vec<String>,
}

pub fn draft<'a>(
    catalogue: &Catalogue,
    index: usize,
    forecast: Option<&'a Forecast>,
    rules: &[InForce],
    request: &BuyRequest,
    placed: &HashMap<String, f64>,
) -> Drafted<'a> {
    let item = &catalogue.items[index];
    let ruling = resolve(rules, item, &facts(catalogue, index));
    let as_of = item.coverage.last_day().or(catalogue.as_of);
    let (terms, steps) = terms::of(item, request, &ruling, placed.get(&item.code).copied().unwrap_or(0.0), as_of);
    let mut line = OrderLine {
        item: item.code.clone(),
        name: item.name.clone(),
        supplier: item.supplier().map(str::to_owned),
        position: terms.position,
        service: ruling.service,
        stance: ruling.stance,
        horizon_days: terms::horizon_days(item, request),
        steps,
        applied: ruling.applied.clone(),
        overruled: ruling.overruled.clone(),
        promotion: ruling.promotion,
        reports: std::iter::once(item).chain(catalogue.comparables(index)).map(|item| item.code.clone()).collect(),
        ..OrderLine::default()
    };
    match forecast {
        _ if item.overrides.discontinued => line.steps.push("Discontinued, so nothing is ordered.".to_owned()),
        None => {
            let known = if item.visits.is_empty() {
                "There are no sales"
            } else {
                "Visits show interest, not units, and there are no sales"
            };
            line.flags.push(format!(
                "{known} to size an order from. Import sales, or set a forecast under Demand as a quantity basis."
            ));
            line.steps.extend(line.flags.clone());
        }
        Some(forecast) => {
            line.steps.extend(item.overrides.forecast.as_ref().map(|own| {
                format!("Forecast set by hand to {} a {}: “{}”.", units(own.units), item.period(), own.reason)
            }));
            work_out(&mut line, forecast, &terms);
            let mut flag =
                |holds: bool, text: &str| line.flags.extend((holds && line.quantity > 0.0).then(|| text.to_owned()));
            flag(
                forecast.pattern == Pattern::New && item.overrides.forecast.is_none(),
                "A new item: its forecast rests on little history or on comparables, and may be several times off.",
            );
            flag(
                item.stock.is_none() && catalogue.items.iter().any(|other| other.stock.is_some()),
                "Not in the stock file, so nothing is assumed on hand.",
            );
        }
    }
    if let Some(change) = request.changes.get(&item.code) {
        set_by_hand(&mut line, change, &terms);
    }
    let unit_cost = item.stock.as_ref().and_then(|row| row.unit_cost);
    let rules = [ruling.applied, ruling.overruled, ruling.unfired].concat();
    Drafted { line, terms, forecast, unit_cost, budgets: ruling.budgets, least_reports: ruling.least_reports, rules }
}

fn work_out(line: &mut OrderLine, forecast: &Forecast, terms: &Terms) {
    let sized = size(forecast, terms);
    (line.target, line.quantity) = (sized.target, sized.quantity);
    line.risk = forecast.chance_of_more_than(terms.horizon, terms.position);
    line.steps.extend(sized.steps);
    if sized.collides {
        let minimum = terms.smallest_order();
        let choice = format!(
            "The cap on cover collides with the minimum order of {}. Choose: order nothing, or order the minimum.",
            units(minimum)
        );
        line.blocked_minimum = Some(minimum);
        line.steps.push(choice.clone());
        line.flags.push(choice);
    } else if sized.capped && terms.position + sized.quantity < sized.target {
        line.flags.push("The cap on cover keeps this line below its target.".to_owned());
    }
}

fn set_by_hand(line: &mut OrderLine, Reasoned { units: quantity, reason }: &Reasoned, terms: &Terms) {
    let change = format!("Changed by hand from {} to {}: “{reason}”.", units(line.quantity), units(*quantity));
    line.computed_quantity = Some(std::mem::replace(&mut line.quantity, *quantity));
    line.blocked_minimum = None;
    line.steps.push(change.clone());
    line.flags = vec![change];
    if *quantity > 0.0 && (*quantity < terms.minimum || terms.cases_up(*quantity) != *quantity) {
        line.flags.push(format!(
            "The supplier sells cases of {}, from {} units.",
            units(terms.case),
            units(terms.smallest_order())
        ));
    }
}

fn facts(catalogue: &Catalogue, index: usize) -> Facts {
    let item = &catalogue.items[index];
    let theirs: Vec<usize> = catalogue.comparables(index).filter_map(|other| other.traffic.unique_visitors).collect();
    Facts {
        unique_visitors: item.traffic.unique_visitors.map(|count| count as f64),
        comparables_visitors: (!theirs.is_empty()).then(|| theirs.iter().sum::<usize>() as f64 / theirs.len() as f64),
        peak_hour: item.traffic.peak_hour.map(f64::from),
        history_weeks: item.history.finished().len() as f64 * days_in(item.history.grain) / 7.0,
        window: catalogue.visit_days.map(|(first, last)| format!("from {first} to {last}")).unwrap_or_default(),
    }
}

impl Drafted<'_> {
    pub fn finish(self) -> OrderLine {
        let Self { mut line, unit_cost, rules, .. } = self;
        line.cost = unit_cost.map(|each| (each * line.quantity * 100.0).round() / 100.0);
        let price = unit_cost
            .zip(line.cost)
            .filter(|_| line.quantity > 0.0)
            .map(|(each, cost)| format!(" at {} each = {}", money(each), money(cost)));
        line.steps.push(format!("Order: {}{}.", units(line.quantity), price.unwrap_or_default()));
        line.steps.extend(rules);
        line
    }
}
