//! Sums and rankings over every row of some items.

use almanac_domain::{Days, DemandRow, Grain, Traffic};

use crate::item::traffic;
use crate::{Catalogue, Item, sum};

const SPARKLINE_PERIODS: usize = 26;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Measure {
    Units,
    UniqueVisitors,
    Visits,
}

impl Item {
    pub fn row(&self) -> DemandRow {
        let (history, finished) = (self.history(), self.history().finished());
        let recent = &finished[finished.len().saturating_sub(SPARKLINE_PERIODS)..];
        DemandRow {
            item: self.code.clone(),
            name: self.name.clone(),
            category: self.category().map(str::to_owned),
            periods: history.periods.len(),
            total_units: sum(self.sales().map(|sale| sale.units)),
            demand_units: sum(history.periods.iter().map(|period| period.units)),
            traffic: self.traffic,
            recent: recent.iter().map(|period| period.units).collect(),
        }
    }
}

impl Catalogue {
    fn each<'a>(&'a self, items: &'a [usize]) -> impl Iterator<Item = &'a Item> {
        items.iter().map(|index| &*self.items[*index])
    }

    pub fn any_sales(&self, items: &[usize]) -> bool {
        self.each(items).any(Item::has_sales)
    }

    /// A month's figure cannot be cut into weeks, so the days move to the whole periods that they stand for.
    pub fn whole_periods(&self, items: &[usize], days: Days) -> Option<(Grain, Days)> {
        let grain = self.each(items).filter(|item| item.has_whole_periods()).map(Item::grain).max()?;
        let last = grain.index(days.last);
        let first = (grain.index(days.first) + i32::from(grain.start_of(days.first) != days.first)).min(last);
        Some((grain, Days { first: grain.first_day(first), last: grain.last_day(last) }))
    }

    pub fn sold(&self, items: &[usize], days: Days) -> f64 {
        sum(self.each(items).map(|item| item.sold(days)))
    }

    /// With the rows that were set aside.
    pub fn sum_of_rows(&self, items: &[usize], days: Days) -> f64 {
        sum(self.each(items).map(|item| item.units_on(days, |_| true)))
    }

    pub fn traffic(&self, items: &[usize], days: Days) -> Traffic {
        traffic(self.each(items).flat_map(|item| &item.visits).filter(|visit| days.holds(visit.day)))
    }

    /// The measure that the items' visits allow.
    pub fn measure_of_visits(&self, items: &[usize]) -> Measure {
        let has_visitors = self.each(items).any(|item| item.traffic.unique_visitors.is_some());
        if has_visitors { Measure::UniqueVisitors } else { Measure::Visits }
    }

    /// Each item with its figure, the highest or the lowest first. By units, an item without any sales has no place.
    pub fn ranking(&self, items: &[usize], days: Days, measure: Measure, highest_first: bool) -> Vec<(&Item, f64)> {
        let mut ranked = Vec::new();
        for index in items {
            let item = &*self.items[*index];
            let figure = match measure {
                Measure::Units if !item.has_sales() => continue,
                Measure::Units => item.sold(days),
                Measure::UniqueVisitors => self.traffic(&[*index], days).unique_visitors.unwrap_or(0) as f64,
                Measure::Visits => self.traffic(&[*index], days).visits.unwrap_or(0) as f64,
            };
            ranked.push((item, figure));
        }
        ranked
            .sort_by(|left, right| if highest_first { right.1.total_cmp(&left.1) } else { left.1.total_cmp(&right.1) });
        ranked
    }

    pub fn unsold<'a>(&'a self, items: &'a [usize], days: Days) -> Vec<&'a Item> {
        let has_sold = |item: &Item| item.units_on(days, |line| line.set_aside.is_none() && line.units > 0.0) > 0.0;
        self.each(items).filter(|item| !has_sold(item)).collect()
    }

    /// The demand that is expected in the next days, for each item that has a forecast.
    pub fn expected(&self, items: &[usize], days: f64) -> Vec<f64> {
        let total = |index: &usize| {
            let periods = days / self.items[*index].grain().mean_days();
            Some(self.forecast(*index, periods.ceil() as usize)?.total(periods))
        };
        items.iter().filter_map(total).collect()
    }
}
