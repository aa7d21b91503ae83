//! One item's line, before the budget.

use std::sync::Arc;

use almanac_domain::{
    Basis, Days, Effect, EventKind, Exception, ItemStatus, LineFacts, LostSales, Reasoned, RuleVerdict, Sizing,
    Working, add_days, days_between, line_key,
};
use almanac_forecast::Forecast;
use jiff::civil::Date;

use super::costs::Pricing;
use super::limits::{self, Limits};
use super::{Job, guards, terms};
use crate::Omission;
use crate::line::{Terms, size, size_for_need, size_for_target};
use crate::projection::Projection;
use crate::rules::{Ruling, resolve};

/// The weeks after the arrival over which an order's cover is measured.
const COVER_WEEKS: f64 = 8.0;

pub struct Drafted<'a> {
    pub line: LineFacts,
    pub terms: Terms,
    pub forecast: Option<Arc<Forecast>>,
    pub pricing: Option<Pricing<'a>>,
    /// The positions of the rules that hold for it.
    pub applied: Vec<usize>,
    pub least_reports: u32,
}

/// What a line is worked out from.
#[derive(Clone, Copy)]
struct Given<'a> {
    job: &'a Job<'a>,
    index: usize,
    as_of: Date,
    terms: &'a Terms,
    ruling: &'a Ruling<'a>,
    limits: &'a Limits,
}

pub fn draft<'a>(job: &Job<'a>, index: usize) -> Drafted<'a> {
    let catalogue = job.catalogue;
    let (item, as_of) = (&*catalogue.items[index], catalogue.last_day_of(index).unwrap_or(job.as_of));
    let mut ruling = resolve(job.rules, &job.rules_by_item[index], job.on_file, index, job.as_of);
    let (mut working, pricing) = (terms::of(job, index, as_of, &ruling), Pricing::of(catalogue, item));
    working.rules = std::mem::take(&mut ruling.outcomes);
    let service = ruling.service(working.review_days.value, || Some((pricing.as_ref()?.list_cost()?, item.price()?)));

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
        service,
        position: working.on_hand.value - working.committed.value + working.on_order.value - working.backorders.value,
        minimum: working.minimum.value,
        case: working.case_pack.value,
        cover_cap: limits::cover_cap(job, &ruling, &mut working.rules, horizon_days)
            .map(|weeks| weeks * 7.0 / period_days),
    };
    let mut line = LineFacts {
        item: item.code.clone(),
        key: line_key(&item.code, item.location.as_deref()),
        name: item.name.clone(),
        location: item.location.clone(),
        supplier: item.supplier().map(str::to_owned),
        category: item.category().map(str::to_owned),
        class: job.on_file.class_of(index).map(str::to_owned),
        position: terms.position,
        service,
        horizon_days,
        currency: catalogue.currency.clone(),
        arrives_on: Some(add_days(as_of, working.days_to_arrival().ceil() as i64)),
        reports: std::iter::once(item).chain(catalogue.comparables(index)).map(|item| item.code.clone()).collect(),
        ..LineFacts::default()
    };

    let limits = Limits::of(job, &ruling, &line, &terms, pricing.as_ref());
    let given = Given { job, index, as_of, terms: &terms, ruling: &ruling, limits: &limits };
    let floors = ruling.applied.iter().filter(|(_, rule)| !matches!(rule.effect, Effect::CoverCap(_)));
    let beyond = floors.filter_map(|(_, rule)| rule.effect.weeks()).fold(0.0, f64::max) * 7.0 / period_days;
    let forecast =
        catalogue.forecast(index, (terms.horizon + beyond).max(terms.cover_cap.unwrap_or(0.0)).ceil() as usize);
    if let Some(forecast) = &forecast {
        let (projection, lead) =
            (Projection::new(forecast, &working, as_of, job.lost_sales), working.days_to_arrival());
        line.weekly_demand = projection.demand(lead, lead + 7.0 * COVER_WEEKS) / COVER_WEEKS;
        line.runs_out_on = projection.runs_out().map(|days| add_days(as_of, days));
    }
    working.basis = match (catalogue.successor(index), item.status(), &forecast) {
        (Some(new), ..) => Basis::Replaced(catalogue.items[new].code.clone()),
        (None, ItemStatus::Active, Some(forecast)) => {
            Basis::Forecast(work_out(&mut line, &mut working, forecast, given))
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
        set_by_hand(&mut line, &mut working, change, given);
    }
    // Sales that are lost take nothing off the shelf, which matters when a budget weighs this line's risk.
    if let Basis::Forecast(Sizing { lost_sales: Some(projected), .. }) = &working.basis {
        terms.position += projected.lost_before_arrival;
    }
    line.working = Some(working);
    let least_reports =
        ruling.find(|effect| if let Effect::LeastReports(count) = effect { Some(*count) } else { None });
    Drafted {
        line,
        terms: limits.tighten(&terms),
        forecast,
        pricing,
        applied: ruling.applied.iter().map(|(position, _)| *position).collect(),
        least_reports: least_reports.map_or(0, |(_, count)| count),
    }
}

fn work_out(line: &mut LineFacts, working: &mut Working, forecast: &Forecast, given: Given) -> Sizing {
    let Given { job, index, as_of, terms, ruling, limits } = given;
    let (catalogue, lead) = (job.catalogue, working.days_to_arrival());
    let (item, projection) = (&catalogue.items[index], Projection::new(forecast, working, as_of, job.lost_sales));
    let (mut sized, lost_sales) = if job.lost_sales {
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
    let (expected, lost) = (forecast.total(terms.horizon), lost_sales.map_or(0.0, |it| it.lost_before_arrival));
    let mut ruled_target = limits::target(ruling, forecast, terms, working.period.mean_days(), sized.target, lost);
    // A request to last until a day is not cut short by a cover that is usual otherwise.
    let is_cover = |rule: usize| matches!(job.rules[rule].rule.effect, Effect::TargetCover(_));
    ruled_target.take_if(|target| working.until.is_some() && is_cover(target.rule) && target.to < target.from);
    if let Some(target) = ruled_target {
        sized = size_for_target(forecast, terms, target.to);
        line.service =
            ((1.0 - forecast.chance_of_more_than(terms.horizon, target.to + lost)) * 1000.0).round() / 1000.0;
    }
    (line.target, line.quantity) = (sized.target, sized.quantity);
    line.risk = forecast.chance_of_more_than(terms.horizon, terms.position);

    let ceiling = terms.cover_cap.map(|periods| forecast.total(periods));
    if let Some((arrives_on, until)) =
        line.arrives_on.zip(working.until).filter(|(arrives_on, until)| arrives_on > until)
    {
        if std::mem::take(&mut line.quantity) > 0.0 || expected.round() > terms.position {
            line.exceptions.push(Exception::ArrivesTooLate { arrives_on, until });
        }
    } else {
        let cap = ruling.find(|effect| ceiling.filter(|_| matches!(effect, Effect::CoverCap(_))));
        working.moves =
            limits.apply(&mut line.quantity, terms, cap.map(|(rule, ceiling)| (rule, ceiling - terms.position)));
    }
    // A line that may not be ordered at all leaves the planner nothing to weigh.
    if limits.most() != Some(0.0) {
        if sized.collides {
            line.blocked_minimum = Some(terms.smallest_order());
            line.exceptions.push(Exception::CapCollides { minimum: terms.smallest_order() });
        } else if sized.cap.is_some() && terms.position + sized.quantity < sized.target {
            line.exceptions.push(Exception::CappedBelowTarget);
        } else if ruled_target.is_some_and(|it| is_cover(it.rule))
            && terms.position + line.quantity < (expected - lost).floor()
        {
            line.exceptions.push(Exception::TargetBelowDemand { expected });
        }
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
        ceiling,
        short_before_arrival: projection.short_within(lead),
        expected,
        need: sized.need,
        rounded: sized.rounded,
        cap: sized.cap,
        lost_sales,
        ruled_target,
        most: limits.most(),
        multiple: limits.multiple(),
    };
    guards::look_over(
        line,
        job,
        &guards::Sized { index, working, sizing: &sizing, terms, forecast, projection: &projection, as_of },
    );
    sizing
}

fn set_by_hand(line: &mut LineFacts, working: &mut Working, change: &Reasoned, given: Given) {
    let Given { job, terms, limits, .. } = given;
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
    let mut broken = limits.broken_by(quantity);
    if let Basis::Forecast(Sizing { ceiling: Some(ceiling), .. }) = working.basis
        && terms.position + quantity > ceiling
    {
        line.exceptions.push(Exception::AboveCap { ceiling });
        broken.extend((0..job.rules.len()).filter(|rule| matches!(job.rules[*rule].rule.effect, Effect::CoverCap(_))));
    }
    for outcome in working.rules.iter_mut().filter(|outcome| broken.contains(&outcome.rule)) {
        if matches!(outcome.verdict, RuleVerdict::Applied | RuleVerdict::Agrees) {
            outcome.verdict = RuleVerdict::BrokenByHand;
        }
    }
}
