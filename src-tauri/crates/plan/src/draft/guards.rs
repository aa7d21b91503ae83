//! Looks a sized line over. A line that is probably a mistake is held, and one that may be is flagged.

use std::collections::BTreeMap;

use almanac_domain::{
    Advice, ArrivalState, Days, Exception, Grain, LineFacts, Sizing, Working, add_days, days_between,
};
use almanac_forecast::{Forecast, Pattern};
use jiff::civil::Date;

use super::Job;
use crate::line::Terms;
use crate::projection::{GRACE_DAYS, Projection};
use crate::{History, Item};

/// More than half a year's demand is excess.
pub const MOST_COVER_DAYS: f64 = 182.0;
/// Demand that falls below this share of today's has left its season.
const OFF_SEASON_SHARE: f64 = 0.3;
/// Fewer units than this, a year ago, show no season.
const LEAST_SEASON_UNITS: f64 = 30.0;
const YEAR_DAYS: i64 = 364;
/// With more history than this, the forecast has seen the season itself.
const DAYS_TO_LEARN_A_SEASON: f64 = 455.0;
/// One sale drives a line if it is half of the last quarter's units, and this many times the mean of the others.
const ONE_ORDER_RATIO: f64 = 4.0;
/// A line is far above the past at this many times its most.
const FAR_ABOVE_RATIO: f64 = 3.0;
/// Smaller lines are not worth a look for their size alone.
const LEAST_UNITS: f64 = 24.0;
/// Customers may wait a week or two. Beyond this lead time, that is worth a question.
const LONG_WAIT_DAYS: f64 = 28.0;

pub struct Sized<'a> {
    pub index: usize,
    pub working: &'a Working,
    pub sizing: &'a Sizing,
    pub terms: &'a Terms,
    pub forecast: &'a Forecast,
    pub projection: &'a Projection<'a>,
    pub as_of: Date,
}

pub fn look_over(line: &mut LineFacts, job: &Job, sized: &Sized) {
    let item = &*job.catalogue.items[sized.index];
    if line.quantity > 0.0
        && let Some(hold) = hold(line, job, item, sized)
    {
        (line.exceptions, line.quantity) = (vec![hold], 0.0);
    }
    if line.quantity > 0.0 {
        if sized.forecast.pattern == Pattern::New && item.overrides.forecast.is_none() {
            line.exceptions.push(Exception::NewItem);
        }
        if job.has_stock && !item.is_counted() {
            line.exceptions.push(Exception::NotCounted);
        }
        line.exceptions.extend(doubts(line, item, sized));
    }
    let mut old_counts =
        item.record.counts.iter().filter(|count| count.is_old).filter_map(|count| count.on_hand.as_ref());
    if let Some(count) = old_counts.find(|count| count.value.amount > 0.0 && line.target > 0.0) {
        line.exceptions.push(Exception::OldCount { file: item.file(count.import) });
    }
    if item.mixes_units() {
        line.exceptions.push(Exception::UnknownCasePack);
    }
    open_orders(line, sized);
}

fn hold(line: &LineFacts, job: &Job, item: &Item, sized: &Sized) -> Option<Exception> {
    let (quantity, lead) = (line.quantity, sized.working.days_to_arrival());
    let arrives_on = add_days(sized.as_of, lead.ceil() as i64);
    if sized.working.season_ends.is_some_and(|last_day| last_day < arrives_on) {
        return Some(Exception::AfterSeason { arrives_on, quantity });
    }
    // A planner's own forecast, or an older item's, knows better than this item's silence and last year.
    if item.overrides.forecast.is_none() && sized.sizing.inherits.is_none() {
        if let Some(last_sale) = item.history().stopped_selling() {
            return Some(Exception::StoppedSelling { last_sale, quantity });
        }
        if lands_after_its_season(line, job, item, sized) {
            return Some(Exception::AfterSeason { arrives_on, quantity });
        }
    }
    let (smallest, half_year) = (sized.terms.smallest_order(), sized.projection.demand(lead, lead + MOST_COVER_DAYS));
    if smallest > 1.0 && quantity > sized.sizing.need && smallest > half_year {
        let weeks =
            (half_year > 0.0).then(|| smallest / half_year * MOST_COVER_DAYS / 7.0).filter(|weeks| *weeks < 5200.0);
        return Some(Exception::LongMinimum { weeks, quantity });
    }
    None
}

fn lands_after_its_season(line: &LineFacts, job: &Job, item: &Item, sized: &Sized) -> bool {
    let lead = sized.working.days_to_arrival();
    let (before, after) =
        (sized.projection.demand(0.0, lead) / lead, sized.projection.demand(lead, lead + 28.0) / 28.0);
    if lead >= 14.0 && after < OFF_SEASON_SHARE * before {
        // The forecast knows the season. Where customers wait, the order is still for the weeks that it will miss.
        return sized.sizing.lost_sales.is_none() && sized.sizing.short_before_arrival > line.quantity / 2.0;
    }
    let history = item.history();
    if history.periods.len() as f64 * history.grain.mean_days() > DAYS_TO_LEARN_A_SEASON {
        return false;
    }
    let year_ago = LastYear::new(sized.as_of, lead);
    // Its own year speaks first, if it sold enough to show one. An item that has grown since is not out of season.
    match year_ago.fall(&[item], LEAST_SEASON_UNITS) {
        Some(own) if own < OFF_SEASON_SHARE && history.units_in(year_ago.then) / 28.0 < OFF_SEASON_SHARE * after => {
            job.category_fall(sized.index, year_ago).is_some_and(|theirs| theirs < OFF_SEASON_SHARE)
                || year_ago.stayed_low(item, after)
        }
        Some(_) => false,
        None => job.category_fall(sized.index, year_ago).is_some_and(|theirs| theirs < OFF_SEASON_SHARE),
    }
}

/// The weeks around today, and those after the arrival, a year earlier.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct LastYear {
    now: Days,
    then: Days,
}

impl LastYear {
    fn new(as_of: Date, lead_days: f64) -> Self {
        let (today, arrival) = (add_days(as_of, -YEAR_DAYS), add_days(as_of, lead_days as i64 - YEAR_DAYS));
        let now = Days { first: add_days(today, -13), last: add_days(today, 14) };
        Self { now, then: Days { first: add_days(arrival, 1), last: add_days(arrival, 28) } }
    }

    /// Sales after the arrival, as a share of those around today. `None` if those are too few to tell.
    pub fn fall(self, items: &[&Item], least_units: f64) -> Option<f64> {
        let is_known =
            |history: &&History| history.periods_in(self.then).all(|(period, _)| period.omission().is_none());
        let histories: Vec<&History> = items.iter().map(|item| item.history()).filter(is_known).collect();
        let sold = |days: Days| histories.iter().map(|history| history.units_in(days)).sum::<f64>();
        let now = sold(self.now);
        (now >= least_units).then(|| sold(self.then) / now)
    }

    /// One quiet month is chance in lumpy sales; a quiet quarter, far below what is now forecast, is a season.
    fn stayed_low(self, item: &Item, daily_forecast: f64) -> bool {
        let quarter = Days { last: add_days(self.then.first, 90), ..self.then };
        item.history().units_in(quarter) / 91.0 < OFF_SEASON_SHARE / 2.0 * daily_forecast
    }
}

fn doubts(line: &LineFacts, item: &Item, sized: &Sized) -> Vec<Exception> {
    let mut doubts = Vec::new();
    if line.quantity >= LEAST_UNITS && item.overrides.forecast.is_none() && sized.sizing.inherits.is_none() {
        doubts.extend(one_order(item, sized).or_else(|| far_above(line, item, sized)));
    }
    let units = sized.sizing.short_before_arrival.min(line.quantity);
    let would_wait = sized.sizing.lost_sales.is_none() && sized.working.days_to_arrival() >= LONG_WAIT_DAYS;
    if would_wait && line.quantity >= LEAST_UNITS && item.on_hand().is_some() && units > line.quantity / 2.0 {
        doubts.push(Exception::MostlyLate { units: units.round() });
    }
    doubts
}

/// Looks back half a year, since a smoother remembers a spike for that long.
fn one_order(item: &Item, sized: &Sized) -> Option<Exception> {
    let history = item.history();
    if history.finished().len() < 4 {
        return None;
    }
    for days in [91, 182] {
        let lately = Days { first: add_days(sized.as_of, -days), last: sized.as_of };
        // No day can be half of it unless its period is.
        let most = history.periods_in(lately).map(|(period, _)| period.units).fold(0.0, f64::max);
        if most < history.units_in(lately) / 2.0 {
            continue;
        }
        let mut by_day: BTreeMap<Date, f64> = BTreeMap::new();
        for sale in item.sales().filter(|sale| sale.line.set_aside.is_none() && lately.holds(sale.line.day)) {
            *by_day.entry(sale.line.day).or_default() += sale.units;
        }
        let Some((&day, &units)) = by_day.iter().max_by(|left, right| left.1.total_cmp(right.1)) else { continue };
        let (all, sale_days) = (by_day.values().sum::<f64>(), by_day.values().filter(|units| **units > 0.0).count());
        let usual = (all - units) / (sale_days.max(2) - 1) as f64;
        // A sale that was reversed or left out is no longer in the history.
        let is_learnt =
            history.period_on(day).is_some_and(|period| period.omission().is_none() && period.units >= units / 2.0);
        if is_learnt && units >= LEAST_UNITS && units >= all / 2.0 && units >= ONE_ORDER_RATIO * usual {
            return Some(Exception::OneOrder { units, day });
        }
    }
    None
}

fn far_above(line: &LineFacts, item: &Item, sized: &Sized) -> Option<Exception> {
    let (periods, span) = (item.history().finished(), (sized.terms.horizon.ceil() as usize).max(1));
    let least_periods = if item.history().grain >= Grain::Month { 4 } else { 8 };
    if periods.len() < span.max(least_periods)
        || sized.sizing.need < sized.terms.smallest_order()
        || !sized.sizing.uplifts.is_empty()
    {
        return None;
    }
    let sold = periods.windows(span).map(|run| run.iter().map(|period| period.units).sum::<f64>());
    let most = sold.chain(sized.working.arrivals.iter().map(|arrival| arrival.units)).fold(0.0, f64::max);
    (line.quantity > FAR_ABOVE_RATIO * most).then_some(Exception::FarAbove { most })
}

/// Before a new order: chase what is late, pull forward what comes too late, and cancel what is not needed.
fn open_orders(line: &mut LineFacts, sized: &Sized) {
    let open = || {
        sized
            .working
            .arrivals
            .iter()
            .filter(|it| matches!(it.state, ArrivalState::Counted | ArrivalState::AfterHorizon))
    };
    let lead = sized.working.days_to_arrival();
    let stock = line.position + open().filter(|it| !it.state.counts()).map(|it| it.units).sum::<f64>();
    let mut surplus = (stock - sized.projection.demand(0.0, lead + MOST_COVER_DAYS).max(line.target)).floor();
    for order in open().rev() {
        let units = sized.terms.cases_down(surplus.min(order.units));
        if units >= order.units / 2.0 && units > 0.0 {
            surplus -= units;
            line.advice.push(Advice::Cancel { order: order.clone(), units });
        } else if let Some(due) = order.due.filter(|due| days_between(*due, sized.as_of) > GRACE_DAYS) {
            line.exceptions.push(Exception::Overdue { units: order.units, due, number: order.number.clone() });
            line.advice.push(Advice::Chase { order: order.clone() });
        } else if order.state == ArrivalState::AfterHorizon && sized.sizing.need > 0.0
            || order.due.zip(line.runs_out_on).is_some_and(|(due, runs_out)| days_between(runs_out, due) > GRACE_DAYS)
        {
            line.advice.push(Advice::PullForward { order: order.clone() });
        }
    }
    line.advice.reverse();
}
