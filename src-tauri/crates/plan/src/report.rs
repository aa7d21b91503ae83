//! An item's figures, as rows for a list, detail for a screen, and a report for an answer to cite.

use almanac_domain::{DemandRow, ItemDetail, ItemForecast, PeriodForecast, PeriodUnits, SourceRow};
use almanac_forecast::{Forecast, spikes};
use jiff::civil::Date;

use crate::catalogue::days_between;
use crate::history::days_in;
use crate::words::{counted, percent, units};
use crate::{Catalogue, Item};

const SPARKLINE_PERIODS: usize = 26;
const CHART_PERIODS: usize = 12;
const REPORT_PERIODS: usize = 4;
const CHART_COVERAGE: f64 = 0.8;
/// Beyond one period and this many days, the data is called stale.
const GRACE_DAYS: f64 = 14.0;

impl Item {
    pub fn row(&self) -> DemandRow {
        let finished = self.history.finished();
        DemandRow {
            item: self.code.clone(),
            name: self.name.clone(),
            category: self.category.clone(),
            periods: self.history.periods.len(),
            total_units: sum(self.sales.iter().map(|(_, line)| line.units)),
            demand_units: sum(self.history.periods.iter().map(|period| period.units)),
            traffic: self.traffic,
            recent: finished[finished.len().saturating_sub(SPARKLINE_PERIODS)..]
                .iter()
                .map(|period| period.units)
                .collect(),
        }
    }

    pub fn period(&self) -> &'static str {
        self.history.grain.name()
    }

    /// Demand on the days from `first` to `last`.
    pub fn sold(&self, first: Date, last: Date) -> f64 {
        let lines = self.sales.iter().map(|(_, line)| line);
        sum(lines.filter(|line| line.set_aside.is_none() && (first..=last).contains(&line.day)).map(|line| line.units))
    }

    fn cleaning(&self) -> Vec<String> {
        let lines = || self.sales.iter().map(|(_, line)| line);
        let aside = lines().filter(|line| line.set_aside.is_some()).count();
        let (read, used) = (counted(self.sales.len() as f64, "row"), units((self.sales.len() - aside) as f64));
        let mut done = vec![format!("{read} read: {used} used, {} set aside.", units(aside as f64))];
        for reason in lines().filter_map(|line| line.set_aside).collect::<std::collections::BTreeSet<_>>() {
            let these: Vec<f64> =
                lines().filter(|line| line.set_aside == Some(reason)).map(|line| line.units).collect();
            let (rows, total) = (counted(these.len() as f64, "row"), counted(these.iter().sum(), "unit"));
            done.push(format!("{rows} ({total}) set aside: {}.", reason.reason()));
        }
        let returns = lines().filter(|line| line.set_aside.is_none() && line.units < 0.0).count();
        let periods = || self.history.periods.iter();
        let empty = periods().filter(|period| period.units == 0.0 && period.covered == 1.0).count();
        let unused = periods().filter(|period| period.why_left_out().is_some()).count();
        let say = |count: usize, noun: &str, rest: &str| {
            (count > 0).then(|| format!("{} {rest}", counted(count as f64, noun)))
        };
        done.extend(say(returns, "cancellation", "netted against the sales of the same period."));
        done.extend(say(empty, self.period(), "after the first sale counted as zero."));
        done.extend(match self.history.is_scaled() {
            true => Some(format!("There is no whole {} yet, so the days so far are scaled up to one.", self.period())),
            false => say(unused, self.period(), "left out of the forecast."),
        });
        done.extend(say(spikes(&self.history.values()).len(), "spike", "flagged, and kept unless you leave it out."));
        done
    }

    fn method(&self, forecast: Option<&Forecast>) -> Vec<String> {
        let Some(forecast) = forecast else {
            return vec!["No forecast: there are no sales to go by. Set your own figure to get one.".to_owned()];
        };
        if let Some(own) = &self.overrides.forecast {
            return vec![format!("Set by hand to {} a {}: “{}”.", units(own.units), self.period(), own.reason)];
        }
        let tested =
            forecast.backtest.as_ref().map_or("There is too little history for a backtest.".to_owned(), |test| {
                let naive = test.scaled_error.map(|scaled| {
                    format!(", {} of the naive forecast's error", percent((scaled * 100.0).round() / 100.0))
                });
                format!(
                    "Backtest: off by {} a {} on average{}.",
                    counted(test.mean_absolute_error, "unit"),
                    self.period(),
                    naive.unwrap_or_default()
                )
            });
        vec![format!("Method: {}.", forecast.method.trim_end_matches('.')), tested]
    }
}

/// Without the dust of binary fractions, and never minus zero.
pub(crate) fn sum(values: impl Iterator<Item = f64>) -> f64 {
    (values.sum::<f64>() * 1e6).round() / 1e6 + 0.0
}

impl Catalogue {
    /// What a planner must know of the dates before trusting a figure.
    pub fn warnings(&self, today: Date) -> Vec<String> {
        let period = self.items.iter().map(|item| days_in(item.history.grain)).fold(7.0, f64::max);
        let age = self
            .as_of
            .map(|as_of| (as_of, f64::from(days_between(as_of, today))))
            .filter(|(_, age)| *age > period + GRACE_DAYS);
        let stale = age.map(|(as_of, age)| {
            format!(
                "The data ends on {as_of}, {} ago. Plans run from that day; import a newer export.",
                counted(age, "day")
            )
        });
        let undated = self.undated.then(|| "The sales file has no dates, so the dates shown are made up.".to_owned());
        stale.into_iter().chain(undated).collect()
    }

    pub fn item_forecasts(&self, chosen: &[usize], horizon: usize, service: f64) -> Vec<ItemForecast> {
        let forecasts = self.forecasts(horizon);
        let describe = |index: &usize| {
            let (item, forecast) = (&self.items[*index], forecasts[*index].as_ref()?);
            Some(ItemForecast {
                item: item.code.clone(),
                mean: forecast.mean.iter().take(horizon).copied().collect(),
                total: forecast.total(horizon as f64),
                target: forecast.quantile(horizon as f64, service),
                method: forecast.method.clone(),
                period: item.period().to_owned(),
            })
        };
        chosen.iter().filter_map(describe).collect()
    }

    pub fn detail(&self, index: usize) -> ItemDetail {
        let (item, forecasts) = (&self.items[index], self.forecasts(CHART_PERIODS));
        let (history, forecast) = (&item.history, forecasts[index].as_ref());
        let start = |period: i32| history.grain.first_day(period).to_string();
        let next =
            self.as_of.filter(|_| item.sales.is_empty()).map_or(history.next(), |day| history.grain.index(day) + 1);
        let spikes = spikes(&history.values());
        let past = history.periods.iter().enumerate().map(|(at, period)| PeriodUnits {
            start: start(history.first + at as i32),
            units: period.units,
            left_out: period.why_left_out().map(str::to_owned),
            spike: spikes.contains(&at),
        });
        let future = forecast.iter().flat_map(|forecast| {
            forecast.mean.iter().take(CHART_PERIODS).enumerate().map(|(step, mean)| {
                let (low, high) = forecast.band(step, CHART_COVERAGE);
                PeriodForecast { start: start(next + step as i32), mean: *mean, low, high }
            })
        });
        ItemDetail {
            row: item.row(),
            period: item.period().to_owned(),
            history: past.collect(),
            forecast: future.collect(),
            method: item.method(forecast),
            cleaning: if item.sales.is_empty() { Vec::new() } else { item.cleaning() },
            traffic: self.traffic_sentence(item),
            comparables: self.comparables(index).map(Item::row).collect(),
            overrides: item.overrides.clone(),
        }
    }

    /// Latest first.
    pub fn source_rows(&self, index: usize) -> Vec<SourceRow> {
        let mut sales: Vec<_> = self.items[index].sales.iter().collect();
        sales.sort_by_key(|(_, line)| std::cmp::Reverse((line.day, line.line)));
        let rows = sales.into_iter().map(|(file, line)| SourceRow {
            file: self.files[*file].clone(),
            line: line.line,
            day: line.day.to_string(),
            units: line.units,
            set_aside: line.set_aside.map(|reason| reason.reason().to_owned()),
        });
        rows.collect()
    }

    pub fn report(&self, index: usize) -> String {
        let (item, forecasts) = (&self.items[index], self.forecasts(REPORT_PERIODS));
        let periods = |count: usize| counted(count as f64, item.period());
        let mut lines = Vec::new();
        if let Some(last_day) = item.coverage.last_day() {
            let (total, over) = (counted(item.row().demand_units, "unit"), periods(item.history.periods.len()));
            let mut sold = format!("Sold {total} in {over}, to {last_day}.");
            let mut spans = item
                .history
                .finished()
                .rchunks_exact(REPORT_PERIODS)
                .map(|span| sum(span.iter().map(|period| period.units)));
            if let (Some(latest), Some(before)) = (spans.next(), spans.next()) {
                let trend = if latest > before {
                    "up from"
                } else if latest < before {
                    "down from"
                } else {
                    "level with"
                };
                sold += &format!(
                    " The last {} sold {}, {trend} {} in the {REPORT_PERIODS} before.",
                    periods(REPORT_PERIODS),
                    units(latest),
                    units(before)
                );
            }
            lines.push(sold);
        } else {
            lines.push("No sales on file.".to_owned());
        }
        lines.extend(forecasts[index].as_ref().map(|forecast| {
            let (total, method) = (forecast.total(REPORT_PERIODS as f64), item.method(Some(forecast)).remove(0));
            format!("Forecast: {} in the next {}. {method}", counted(total.round(), "unit"), periods(REPORT_PERIODS))
        }));
        lines.extend(self.traffic_sentence(item));
        lines.extend(
            item.stock.as_ref().and_then(|stock| stock.on_hand).map(|held| format!("On hand: {}.", units(held))),
        );
        lines.extend(item.overrides.discontinued.then(|| "Discontinued.".to_owned()));
        lines.join("\n")
    }

    fn traffic_sentence(&self, item: &Item) -> Option<String> {
        let (first, last) = self.visit_days?;
        let visitors =
            item.traffic.unique_visitors.map(|count| format!(" by {}", counted(count as f64, "unique visitor")));
        let peak = item.traffic.peak_hour.map(|hour| format!("; peak hour {hour:02}:00"));
        let visits = counted(item.traffic.visits? as f64, "visit");
        Some(format!("{visits}{} from {first} to {last}{}.", visitors.unwrap_or_default(), peak.unwrap_or_default()))
    }
}
