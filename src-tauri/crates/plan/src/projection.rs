//! An item's stock day by day, with each open order on its date and demand at its mean.

use almanac_domain::{Arrival, ArrivalState, Basis, LineFacts, ProjectedWeek, Working, add_days, days_between};
use almanac_forecast::{Forecast, Supply};
use jiff::civil::Date;

use crate::Catalogue;

const DAYS_AHEAD: usize = 364;
/// An order that is later than this is overdue. Until it is chased, it is not expected before a new one would be.
pub(crate) const GRACE_DAYS: i32 = 7;
/// A chart shows the horizon and this many weeks more.
const WEEKS_BEYOND: usize = 6;
const DUST: f64 = 1e-6;

pub(crate) struct Projection<'a> {
    forecast: &'a Forecast,
    period_days: f64,
    /// On hand, less what is committed or owed.
    free: f64,
    /// Days from now, and units. Earliest first.
    arrivals: Vec<(f64, f64)>,
    lost_sales: bool,
}

/// One day of a projection.
#[derive(Clone, Copy)]
struct Day {
    arriving: f64,
    demand: f64,
    /// The part of the day's demand that the shelf could not meet.
    short: f64,
    stock: f64,
}

impl<'a> Projection<'a> {
    pub fn new(forecast: &'a Forecast, working: &Working, as_of: Date, lost_sales: bool) -> Self {
        let lead = working.days_to_arrival();
        let time = |arrival: &Arrival| match arrival.due.map(|due| days_between(as_of, due)) {
            _ if arrival.state == ArrivalState::Delivered => 0.0,
            Some(days) if days < -GRACE_DAYS => lead,
            // What is due tomorrow meets tomorrow's demand.
            Some(days) => f64::from(days - 1).max(0.0),
            // On average, an order without a date is halfway here.
            None => lead / 2.0,
        };
        let open = working.arrivals.iter().filter(|arrival| arrival.state != ArrivalState::Received);
        let mut arrivals: Vec<(f64, f64)> = open.map(|arrival| (time(arrival), arrival.units)).collect();
        arrivals.sort_by(|left, right| left.0.total_cmp(&right.0));
        let free = working.on_hand.value - working.committed.value - working.backorders.value;
        Self { forecast, period_days: working.period.mean_days(), free, arrivals, lost_sales }
    }

    /// For sizing an order where sales are lost, with what is still owed once the arrivals before it are used up.
    pub fn supply(&self, lead_days: f64, review_days: f64) -> (Supply, f64) {
        let mut owed = (-self.free).max(0.0);
        let mut arrivals = Vec::new();
        for &(days, units) in self.arrivals.iter().filter(|(days, _)| *days < lead_days + review_days) {
            let paid = owed.min(units);
            owed -= paid;
            arrivals.push((days / self.period_days, units - paid));
        }
        let (lead, review) = (lead_days / self.period_days, review_days / self.period_days);
        (Supply { on_hand: self.free.max(0.0), arrivals, lead, review }, owed)
    }

    /// Expected demand from one day to another, both counted from now.
    pub fn demand(&self, from: f64, to: f64) -> f64 {
        self.forecast.total(to / self.period_days) - self.forecast.total(from / self.period_days)
    }

    /// The days from now to the first that the shelf cannot serve.
    pub fn runs_out(&self) -> Option<i64> {
        self.days(None).take(DAYS_AHEAD).position(|day| day.short > DUST).map(|days| days as i64 + 1)
    }

    pub fn short_within(&self, days: f64) -> f64 {
        self.days(None).take(days.round() as usize).map(|day| day.short).sum()
    }

    fn days(&self, order: Option<(f64, f64)>) -> impl Iterator<Item = Day> {
        let (mut stock, mut next) = (self.free, 0);
        let last = self.forecast.mean.len().saturating_sub(1);
        (0_u32..).map(move |day| {
            let (day, mut arriving) = (f64::from(day), 0.0);
            while let Some((_, units)) = self.arrivals.get(next).filter(|(time, _)| time.round() <= day) {
                (arriving, next) = (arriving + units, next + 1);
            }
            stock += arriving + order.filter(|(time, _)| time.round() == day).map_or(0.0, |(_, units)| units);
            let period = ((day / self.period_days) as usize).min(last);
            let demand = self.forecast.mean.get(period).map_or(0.0, |mean| mean / self.period_days);
            let short = (demand - stock.max(0.0)).max(0.0);
            stock -= if self.lost_sales { demand - short } else { demand };
            Day { arriving, demand, short, stock }
        })
    }
}

/// A line's stock week by week, with and without its order. `catalogue` is the one that it was drafted from,
/// [under](Catalogue::under) the draft's rules.
pub fn project(catalogue: &Catalogue, line: &LineFacts) -> Vec<ProjectedWeek> {
    let (Some(index), Some(working)) = (catalogue.find_at(&line.item, line.location.as_deref()), &line.working) else {
        return Vec::new();
    };
    let weeks = (working.days_to_arrival().max(line.horizon_days) / 7.0).ceil() as usize + WEEKS_BEYOND;
    let periods = (weeks as f64 * 7.0 / working.period.mean_days()).ceil() as usize;
    let (Some(forecast), Some(as_of)) = (catalogue.forecast(index, periods), catalogue.last_day_of(index)) else {
        return Vec::new();
    };
    let lost_sales = matches!(&working.basis, Basis::Forecast(sizing) if sizing.lost_sales.is_some());
    let projection = Projection::new(&forecast, working, as_of, lost_sales);
    let lead = working.days_to_arrival();
    let with: Vec<Day> = projection.days(Some((lead, line.quantity))).take(7 * weeks).collect();
    let without: Vec<Day> = projection.days(None).take(7 * weeks).collect();
    let mut projected = Vec::new();
    for (week, (with, without)) in with.chunks(7).zip(without.chunks(7)).enumerate() {
        projected.push(ProjectedWeek {
            start: add_days(as_of, 7 * week as i64 + 1),
            demand: with.iter().map(|day| day.demand).sum(),
            arriving: with.iter().map(|day| day.arriving).sum(),
            ordered: if lead.round() as usize / 7 == week { line.quantity } else { 0.0 },
            stock: with[6].stock,
            stock_without_order: without[6].stock,
        });
    }
    projected
}
