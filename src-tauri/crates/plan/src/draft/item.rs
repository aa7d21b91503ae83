//! One item's line, before the budget.

use std::sync::Arc;

use almanac_domain::{Basis, Exception, Figure, ItemStatus, LineFacts, Reasoned, Sizing};
use almanac_forecast::{Forecast, Pattern};

use super::costs::Pricing;
use super::{Job, terms};
use crate::line::{Terms, size};
use crate::rules::resolve;
use crate::{Catalogue, Item, Omission};

pub struct Drafted<'a> {
    pub line: LineFacts,
    pub terms: Terms,
    pub forecast: Option<Arc<Forecast>>,
    pub pricing: Option<Pricing<'a>>,
    pub budgets: Vec<usize>,
    pub least_reports: u32,
}

pub fn draft<'a>(job: &Job<'a>, index: usize) -> Drafted<'a> {
    let Job { catalogue, request, .. } = *job;
    let item = &*catalogue.items[index];
    let ruling = resolve(job.rules, &job.rules_by_item[index], |figure| figure_of(catalogue, index, figure));
    let placed = job.placed.get(&index).map_or(&[][..], Vec::as_slice);
    let mut working = terms::of(catalogue, item, request, placed, item.history().last_day.unwrap_or(job.as_of));
    working.rules = ruling.outcomes;

    let period_days = working.period.mean_days();
    let horizon_days = working.lead_time_days.value + working.review_days.value;
    let terms = Terms {
        horizon: horizon_days / period_days,
        service: ruling.service,
        position: working.on_hand.value - working.committed.value + working.on_order.value - working.backorders.value,
        minimum: working.minimum.value,
        case: working.case_pack.value,
        cover_cap: ruling.cover_weeks.map(|weeks| weeks * 7.0 / period_days),
    };
    let mut line = LineFacts {
        item: item.code.clone(),
        name: item.name.clone(),
        supplier: item.supplier().map(str::to_owned),
        position: terms.position,
        service: ruling.service,
        horizon_days,
        currency: catalogue.currency.clone(),
        reports: std::iter::once(item).chain(catalogue.comparables(index)).map(|item| item.code.clone()).collect(),
        ..LineFacts::default()
    };

    let forecast = catalogue.forecast(index, terms.horizon.max(terms.cover_cap.unwrap_or(0.0)).ceil() as usize);
    working.basis = match (item.status(), &forecast) {
        (ItemStatus::Active, Some(forecast)) => {
            let sizing = work_out(&mut line, item, forecast, &terms);
            look_over(&mut line, job, item, forecast);
            Basis::Forecast(sizing)
        }
        (ItemStatus::Active, None) => {
            line.exceptions.push(Exception::NoSales { has_visits: !item.visits.is_empty() });
            Basis::NoForecast
        }
        (status, _) => Basis::Status(status),
    };
    line.working = Some(working);
    if let Some(change) = request.changes.get(&item.code) {
        set_by_hand(&mut line, change, &terms);
    }
    let pricing = Pricing::of(catalogue, item);
    Drafted { line, terms, forecast, pricing, budgets: ruling.budgets, least_reports: ruling.least_reports }
}

fn work_out(line: &mut LineFacts, item: &Item, forecast: &Forecast, terms: &Terms) -> Sizing {
    let sized = size(forecast, terms);
    (line.target, line.quantity) = (sized.target, sized.quantity);
    line.risk = forecast.chance_of_more_than(terms.horizon, terms.position);
    if sized.collides {
        line.blocked_minimum = Some(terms.smallest_order());
        line.exceptions.push(Exception::CapCollides { minimum: terms.smallest_order() });
    } else if sized.cap.is_some() && terms.position + sized.quantity < sized.target {
        line.exceptions.push(Exception::CappedBelowTarget);
    }
    Sizing {
        own_forecast: item.overrides.forecast.clone(),
        stock_out_periods: item.history().count(Omission::EvidentStockOut),
        expected: forecast.total(terms.horizon),
        need: sized.need,
        rounded: sized.rounded,
        cap: sized.cap,
    }
}

/// Flags what makes the line doubtful, and holds it if its item has stopped selling.
fn look_over(line: &mut LineFacts, job: &Job, item: &Item, forecast: &Forecast) {
    let is_own_forecast = item.overrides.forecast.is_some();
    if line.quantity > 0.0
        && !is_own_forecast
        && let Some(last_sale) = item.history().stopped_selling()
    {
        line.exceptions = vec![Exception::StoppedSelling { last_sale, quantity: std::mem::take(&mut line.quantity) }];
    }
    if line.quantity > 0.0 {
        if forecast.pattern == Pattern::New && !is_own_forecast {
            line.exceptions.push(Exception::NewItem);
        }
        if job.has_stock && !item.is_counted() {
            line.exceptions.push(Exception::NotCounted);
        }
    }
    let mut old_counts =
        item.record.counts.iter().filter(|count| count.is_old).filter_map(|count| count.on_hand.as_ref());
    if let Some(count) = old_counts.find(|count| count.value.amount > 0.0 && line.target > 0.0) {
        line.exceptions.push(Exception::OldCount { file: item.file(count.import) });
    }
    if item.mixes_units() {
        line.exceptions.push(Exception::UnknownCasePack);
    }
}

fn set_by_hand(line: &mut LineFacts, Reasoned { units: quantity, reason }: &Reasoned, terms: &Terms) {
    let from = std::mem::replace(&mut line.quantity, *quantity);
    line.computed_quantity = Some(from);
    line.blocked_minimum = None;
    line.exceptions = vec![Exception::ChangedByHand { from, to: *quantity, reason: reason.clone() }];
    if *quantity > 0.0 && (*quantity < terms.minimum || terms.cases_up(*quantity) != *quantity) {
        line.exceptions.push(Exception::BreaksTerms { case_pack: terms.case, smallest_order: terms.smallest_order() });
    }
}

/// The computed figure that a rule's condition tests.
fn figure_of(catalogue: &Catalogue, index: usize, figure: Figure) -> Option<f64> {
    let item = &catalogue.items[index];
    match figure {
        Figure::UniqueVisitors => item.traffic.unique_visitors.map(|count| count as f64),
        Figure::ComparablesVisitors => {
            let theirs: Vec<usize> = catalogue.comparables(index).filter_map(|it| it.traffic.unique_visitors).collect();
            (!theirs.is_empty()).then(|| theirs.iter().sum::<usize>() as f64 / theirs.len() as f64)
        }
        Figure::PeakHour => item.traffic.peak_hour.map(f64::from),
        Figure::HistoryWeeks => Some(item.history().finished().len() as f64 * item.history().grain.mean_days() / 7.0),
    }
}
