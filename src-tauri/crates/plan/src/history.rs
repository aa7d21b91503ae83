//! An item's lines as demand per period, with what the forecast must not learn from marked as such.

use almanac_domain::LeftOut;
use almanac_tables::{Grain, SaleLine};
use jiff::civil::Date;

/// The days for which an item's sources speak. On any other day, no line is not the same as no sale.
#[derive(Debug, Clone, Default)]
pub struct Coverage {
    pub ranges: Vec<(Date, Date)>,
    /// From Monday: the days of the week on which nothing is ever sold.
    pub closed: [bool; 7],
}

impl Coverage {
    pub fn last_day(&self) -> Option<Date> {
        self.ranges.iter().map(|(_, last)| *last).max()
    }

    /// The share of a period's trading days that is covered.
    fn share(&self, grain: Grain, period: i32) -> f64 {
        let (first, last) = (grain.first_day(period), last_day(grain, period));
        if self.ranges.iter().any(|(from, to)| *from <= first && last <= *to) {
            return 1.0;
        }
        let days = std::iter::successors(Some(first), |day| day.tomorrow().ok()).take_while(|day| *day <= last);
        let open: Vec<Date> = days.filter(|day| !self.closed[day.weekday().to_monday_zero_offset() as usize]).collect();
        let covered = open.iter().filter(|day| self.ranges.iter().any(|(from, to)| (from..=to).contains(day)));
        covered.count() as f64 / open.len().max(1) as f64
    }
}

pub fn last_day(grain: Grain, period: i32) -> Date {
    grain.first_day(period + 1).yesterday().unwrap_or(Date::MIN)
}

pub fn days_in(grain: Grain) -> f64 {
    match grain {
        Grain::Day => 1.0,
        Grain::Week => 7.0,
        Grain::Month => 365.25 / 12.0,
        Grain::Quarter => 365.25 / 4.0,
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Period {
    pub units: f64,
    pub covered: f64,
    pub left_out_by_planner: Option<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct History {
    pub grain: Grain,
    /// The index of the first period: that of the item's first sale.
    pub first: i32,
    pub periods: Vec<Period>,
}

impl History {
    pub fn new<'a>(
        lines: impl Iterator<Item = &'a SaleLine> + Clone,
        grain: Grain,
        coverage: &Coverage,
        left_out: &[LeftOut],
    ) -> Self {
        let demand = lines.filter(|line| line.set_aside.is_none());
        let (Some(first), Some(last)) = (demand.clone().map(|line| line.day).min(), coverage.last_day()) else {
            return Self {
                grain,
                first: coverage.last_day().map_or(0, |day| grain.index(day) + 1),
                periods: Vec::new(),
            };
        };
        let first = grain.index(first);
        let period = |index| Period { units: 0.0, covered: coverage.share(grain, index), left_out_by_planner: None };
        let mut periods: Vec<Period> = (first..=grain.index(last)).map(period).collect();
        let position = |day: Date| usize::try_from(grain.index(day) - first).unwrap_or(usize::MAX);
        for line in demand {
            periods.get_mut(position(line.day)).into_iter().for_each(|period| period.units += line.units);
        }
        for LeftOut { day, reason } in left_out {
            if let Some(period) = day.parse().ok().and_then(|day| periods.get_mut(position(day))) {
                period.left_out_by_planner = Some(reason.clone());
            }
        }
        Self { grain, first, periods }
    }

    /// All but an unfinished last period.
    pub fn finished(&self) -> &[Period] {
        match self.periods.split_last() {
            Some((last, before)) if last.covered < 1.0 => before,
            _ => &self.periods,
        }
    }

    /// True if there is no whole period, so that parts of periods must be scaled up to give any forecast at all.
    pub fn is_scaled(&self) -> bool {
        !self.periods.is_empty() && self.periods.iter().all(|period| period.covered < 1.0)
    }

    /// What the forecast learns from, with NaN for a period that it must not.
    pub fn values(&self) -> Vec<f64> {
        if self.is_scaled() {
            let sum = |part: fn(&Period) -> f64| self.periods.iter().map(part).sum::<f64>();
            return vec![sum(|period| period.units) / sum(|period| period.covered).max(f64::EPSILON)];
        }
        let value = |period: &Period| if period.why_left_out().is_some() { f64::NAN } else { period.units };
        self.finished().iter().map(value).collect()
    }

    /// The index of the first period that is forecast.
    pub fn next(&self) -> i32 {
        self.first + self.finished().len() as i32
    }
}

impl Period {
    pub fn why_left_out(&self) -> Option<&str> {
        match self.covered {
            0.0 => Some("no export covers it"),
            share if share < 1.0 => Some("the data covers only part of it"),
            _ => self.left_out_by_planner.as_deref(),
        }
    }
}
