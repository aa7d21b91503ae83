//! One item's line, before the budget.

use std::sync::Arc;

use almanac_domain::{
    Basis, Days, Effect, EventKind, Exception, ItemStatus, LineFacts, LostSales, Reasoned, RuleVerdict, Sizing,
    Working, add_days, days_between, line_key,
};
use almanac_forecast::Forecast;
use jiff::civil::Date;

use super::costs::Pricing;
use super::{Job, guards, terms};
use crate::Omission;
use crate::line::{Terms, size, size_for_need};
use crate::projection::Projection;
use crate::rules::{Economics, resolve};

/// The weeks after the arrival over which an order's cover is measured.
const COVER_WEEKS: f64 = 8.0;

pub struct Drafted<'a> {
    pub line: LineFacts,
    pub terms: Terms,
    pub forecast: Option<Arc<Forecast>>,
    pub pricing: Option<Pricing<'a>>,
    pub budgets: Vec<usize>,
    pub least_reports: u32,
}

pub fn draft<'a>(job: &Job<'a>, index: usize) -> Drafted<'a> {
    let catalogue = job.catalogue;
    let (item, as_of) = (&*catalogue.items[index], catalogue.last_day_of(index).unwrap_or(job.as_of));
    let (mut working, pricing) = (terms::of(job, index, as_of), Pricing::of(catalogue, item));
    let economics = || Economics {
        review_days: working.review_days.value,
        cost_and_price: pricing.as_ref().and_then(Pricing::list_cost).and_then(|cost| Some((cost, item.price()?))),
    };
    let ruling = resolve(job.rules, &job.rules_by_item[index], |figure| catalogue.figure(index, figure), economics);
    working.rules = ruling.outcomes;

    let period_days = working.period.mean_days();
    let mut horizon_days = working.lead_time_days.value + working.review_days.value;
    horizon_days += working.closure.map_or(0.0, |closure| closure.delays_next);
    if let Some(until) = working.until {
        horizon_days = f64::from(days_between(as_of, until).max(0));
    }
    working.season_ends =
        catalogue.season_end(index, Days { first: as_of, last: add_days(as_of, horizon_days as i64) });
    if let Some(last_day) = working.season_ends {
        horizon_days = f64::from(days_between(as_of, last_day).max(0));
    }
    let mut terms = Terms {
        horizon: horizon_days / period_days,
        service: ruling.service,
        position: working.on_hand.value - working.committed.value + working.on_order.value - working.backorders.value,
        minimum: working.minimum.value,
        case: working.case_pack.value,
        cover_cap: ruling.cover_weeks.map(|weeks| weeks * 7.0 / period_days),
    };
    let mut line = LineFacts {
        item: item.code.clone(),
        key: line_key(&item.code, item.location.as_deref()),
        name: item.name.clone(),
        location: item.location.clone(),
        supplier: item.supplier().map(str::to_owned),
        category: item.category().map(str::to_owned),
        class: item.facts().class.clone(),
        position: terms.position,
        service: ruling.service,
        horizon_days,
        currency: catalogue.currency.clone(),
        arrives_on: Some(add_days(as_of, working.days_to_arrival().ceil() as i64)),
        reports: std::iter::once(item).chain(catalogue.comparables(index)).map(|item| item.code.clone()).collect(),
        ..LineFacts::default()
    };

    let forecast = catalogue.forecast(index, terms.horizon.max(terms.cover_cap.unwrap_or(0.0)).ceil() as usize);
    if let Some(forecast) = &forecast {
        let (projection, lead) =
            (Projection::new(forecast, &working, as_of, job.lost_sales), working.days_to_arrival());
        line.weekly_demand = projection.demand(lead, lead + 7.0 * COVER_WEEKS) / COVER_WEEKS;
        line.runs_out_on = projection.runs_out().map(|days| add_days(as_of, days));
    }
    working.basis = match (catalogue.successor(index), item.status(), &forecast) {
        (Some(new), ..) => Basis::Replaced(catalogue.items[new].code.clone()),
        (None, ItemStatus::Active, Some(forecast)) => {
            Basis::Forecast(work_out(&mut line, job, index, &working, forecast, &terms, as_of))
        }
        (None, ItemStatus::Active, None) => {
            if !item.sells_elsewhere {
                line.exceptions.push(Exception::NoSales { has_visits: !item.visits.is_empty() });
            }
            Basis::NoForecast
        }
        (None, status, _) => Basis::Status(status),
    };
    if let Some(change) = job.request.changes.get(&line.key) {
        set_by_hand(&mut line, &mut working, job, change, &terms);
    }
    // Sales that are lost take nothing off the shelf, which matters when a budget weighs this line's risk.
    if let Basis::Forecast(Sizing { lost_sales: Some(projected), .. }) = &working.basis {
        terms.position += projected.lost_before_arrival;
    }
    line.working = Some(working);
    Drafted { line, terms, forecast, pricing, budgets: ruling.budgets, least_reports: ruling.least_reports }
}

fn work_out(
    line: &mut LineFacts,
    job: &Job,
    index: usize,
    working: &Working,
    forecast: &Forecast,
    terms: &Terms,
    as_of: Date,
) -> Sizing {
    let (catalogue, lead) = (job.catalogue, working.days_to_arrival());
    let (item, projection) = (&catalogue.items[index], Projection::new(forecast, working, as_of, job.lost_sales));
    let (sized, lost_sales) = if job.lost_sales {
        let (supply, owed) = projection.supply(lead, (line.horizon_days - lead).max(0.0));
        let found = forecast.with_lost_sales(&supply, terms.service);
        let projected = LostSales {
            lost_before_arrival: found.lost_before_arrival,
            stock_at_arrival: found.stock_at_arrival,
            demand_after_arrival: found.demand_after_arrival,
        };
        (size_for_need(forecast, terms, found.need + owed), Some(projected))
    } else {
        (size(forecast, terms), None)
    };
    (line.target, line.quantity) = (sized.target, sized.quantity);
    if let Some((arrives_on, until)) = line.arrives_on.zip(working.until)
        && arrives_on > until
        && line.quantity > 0.0
    {
        line.quantity = 0.0;
        line.exceptions.push(Exception::ArrivesTooLate { arrives_on, until });
    }
    line.risk = forecast.chance_of_more_than(terms.horizon, terms.position);
    if sized.collides {
        line.blocked_minimum = Some(terms.smallest_order());
        line.exceptions.push(Exception::CapCollides { minimum: terms.smallest_order() });
    } else if sized.cap.is_some() && terms.position + sized.quantity < sized.target {
        line.exceptions.push(Exception::CappedBelowTarget);
    }

    let horizon = Days { first: add_days(as_of, 1), last: add_days(as_of, line.horizon_days as i64) };
    let is_uplift = |kind: EventKind| matches!(kind, EventKind::Uplift { days, .. } if days.overlap(horizon).is_some());
    let sizing = Sizing {
        own_forecast: item.overrides.forecast.clone(),
        stock_out_periods: item.history().count(Omission::EvidentStockOut),
        inherits: catalogue.predecessor(index).map(|old| catalogue.items[old].code.clone()),
        uplifts: catalogue
            .events_of(index)
            .filter(|event| is_uplift(event.kind))
            .map(|event| event.name.clone())
            .collect(),
        ceiling: terms.cover_cap.map(|periods| forecast.total(periods)),
        short_before_arrival: projection.short_within(lead),
        expected: forecast.total(terms.horizon),
        need: sized.need,
        rounded: sized.rounded,
        cap: sized.cap,
        lost_sales,
        ..Sizing::default()
    };
    guards::look_over(
        line,
        job,
        &guards::Sized { index, working, sizing: &sizing, terms, forecast, projection: &projection, as_of },
    );
    sizing
}

fn set_by_hand(line: &mut LineFacts, working: &mut Working, job: &Job, change: &Reasoned, terms: &Terms) {
    let quantity = change.units;
    if matches!(working.basis, Basis::Status(_) | Basis::Replaced(_)) {
        if quantity > 0.0 {
            line.exceptions.push(Exception::ChangeIgnored { quantity });
        }
        return;
    }
    let from = std::mem::replace(&mut line.quantity, quantity);
    line.computed_quantity = Some(from);
    line.blocked_minimum = None;
    line.exceptions.retain(|exception| matches!(exception, Exception::Overdue { .. }));
    line.exceptions.insert(0, Exception::ChangedByHand { from, to: quantity, reason: change.reason.clone() });
    if quantity == 0.0 {
        return;
    }
    if quantity < terms.minimum || terms.cases_up(quantity) != quantity {
        line.exceptions.push(Exception::BreaksTerms { case_pack: terms.case, smallest_order: terms.smallest_order() });
    }
    if let Basis::Forecast(Sizing { ceiling: Some(ceiling), .. }) = working.basis
        && terms.position + quantity > ceiling
    {
        line.exceptions.push(Exception::AboveCap { ceiling });
        let is_cap = |rule: usize| matches!(job.rules[rule].rule.effect, Effect::CoverCap(_));
        for outcome in working.rules.iter_mut().filter(|outcome| is_cap(outcome.rule)) {
            if matches!(outcome.verdict, RuleVerdict::Applied | RuleVerdict::Agrees) {
                outcome.verdict = RuleVerdict::BrokenByHand;
            }
        }
    }
}
