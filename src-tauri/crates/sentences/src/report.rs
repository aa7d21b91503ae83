//! An item's figures in words: detail for a screen, and a report for an answer to cite.

use std::collections::BTreeMap;

use almanac_domain::{DataWarning, ItemDetail, ItemStatus, PeriodForecast, PeriodUnits, SetAside, Traffic};
use almanac_plan::{Catalogue, Forecast, Item, Omission, spikes, sum};

use crate::words::{counted, label, percent, units};

const CHART_PERIODS: usize = 12;
const REPORT_PERIODS: usize = 4;
const CHART_COVERAGE: f64 = 0.8;

pub fn warning(warning: &DataWarning) -> String {
    match warning {
        DataWarning::Stale { as_of, days } => format!(
            "The data ends on {as_of}, {} ago. Plans run from that day; import a newer export.",
            counted(f64::from(*days), "day")
        ),
        DataWarning::Undated => "The sales file has no dates, so the dates shown are made up.".to_owned(),
        DataWarning::LocationLags { location, last_day } => format!(
            "The sales of {location} end on {last_day}, so the days since count the other locations alone. Import the rest."
        ),
    }
}

pub fn detail(catalogue: &Catalogue, index: usize) -> ItemDetail {
    let (item, forecast) = (&*catalogue.items[index], catalogue.forecast(index, CHART_PERIODS));
    let (history, grain) = (item.history(), item.history().grain);
    let spikes = spikes(&history.values());
    let mut past = Vec::new();
    for (position, period) in history.periods.iter().enumerate() {
        past.push(PeriodUnits {
            start: grain.first_day(history.first + position as i32),
            units: period.units,
            left_out: period.omission().map(|omission| why_left_out(item, omission)),
            spike: spikes.contains(&position),
        });
    }
    let next = catalogue.first_to_forecast(index);
    let (mut future, mut how) = (Vec::new(), vec![method(item, forecast.as_deref())]);
    if let Some(forecast) = &forecast {
        for (step, mean) in forecast.mean.iter().take(CHART_PERIODS).enumerate() {
            let (low, high) = forecast.band(step, CHART_COVERAGE);
            future.push(PeriodForecast { start: grain.first_day(next + step as i32), mean: *mean, low, high });
        }
        if item.overrides.forecast.is_none() {
            how.push(backtest(catalogue, index, forecast));
        }
    }
    ItemDetail {
        row: item.row(),
        period: grain,
        history: past,
        forecast: future,
        method: how,
        cleaning: if item.has_sales() { cleaning(item) } else { Vec::new() },
        traffic: traffic(catalogue, item),
        comparables: catalogue.comparables(index).map(Item::row).collect(),
        overrides: item.overrides.clone(),
    }
}

pub fn report(catalogue: &Catalogue, index: usize) -> String {
    let item = &*catalogue.items[index];
    let mut lines = vec![sales(item)];
    if let Some(forecast) = catalogue.forecast(index, REPORT_PERIODS) {
        let total = counted(forecast.total(REPORT_PERIODS as f64).round(), "unit");
        let periods = counted(REPORT_PERIODS as f64, item.grain().name());
        lines.push(format!("Forecast: {total} in the next {periods}. {}", method(item, Some(&forecast))));
    }
    lines.extend(traffic(catalogue, item));
    lines.extend(item.on_hand().map(|held| format!("On hand: {}.", units(held))));
    match item.status() {
        ItemStatus::Active => {}
        ItemStatus::Discontinued => lines.push("Discontinued.".to_owned()),
        ItemStatus::Blocked => lines.push("Blocked for purchasing.".to_owned()),
    }
    lines.join("\n")
}

/// Why an item has no forecast.
pub fn no_forecast(item: &Item) -> String {
    format!("{} has no sales to forecast from. Import some, or set a forecast by hand.", label(item))
}

fn sales(item: &Item) -> String {
    let history = item.history();
    let Some(last_day) = history.last_day else { return "No sales on file.".to_owned() };
    let periods = |count: usize| counted(count as f64, history.grain.name());
    let sold = format!(
        "Sold {} in {}, to {last_day}.",
        counted(item.row().demand_units, "unit"),
        periods(history.periods.len())
    );
    let mut spans =
        history.finished().rchunks_exact(REPORT_PERIODS).map(|span| sum(span.iter().map(|period| period.units)));
    let (Some(latest), Some(before)) = (spans.next(), spans.next()) else { return sold };
    let trend = match latest.total_cmp(&before) {
        std::cmp::Ordering::Greater => "up from",
        std::cmp::Ordering::Less => "down from",
        std::cmp::Ordering::Equal => "level with",
    };
    let (last, latest, before) = (periods(REPORT_PERIODS), units(latest), units(before));
    format!("{sold} The last {last} sold {latest}, {trend} {before} in the {REPORT_PERIODS} before.")
}

fn why_left_out(item: &Item, omission: Omission) -> String {
    match omission {
        Omission::NotCovered => "no export covers it",
        Omission::PartlyCovered => "the data covers only part of it",
        Omission::ByPlanner(index) => &item.overrides.left_out[index as usize].reason,
        Omission::OutOfStock => "out of stock",
        Omission::EvidentStockOut => "no sales, and nothing on hand",
    }
    .to_owned()
}

fn cleaning(item: &Item) -> Vec<String> {
    let (history, period) = (item.history(), item.grain().name());
    let mut aside: BTreeMap<SetAside, (f64, f64)> = BTreeMap::new();
    let (mut used, mut returns, mut longer) = (0.0, 0, 0);
    for sale in item.sales() {
        if let Some(reason) = sale.line.set_aside {
            let (rows, units) = aside.entry(reason).or_default();
            (*rows, *units) = (*rows + 1.0, *units + sale.units);
        } else {
            used += 1.0;
            returns += usize::from(sale.units < 0.0);
            longer += usize::from(sale.is_longer_than(history.grain));
        }
    }
    let unused: f64 = aside.values().map(|(rows, _)| rows).sum();
    let mut done =
        vec![format!("{} read: {} used, {} set aside.", counted(used + unused, "row"), units(used), units(unused))];
    for (reason, (rows, total)) in aside {
        done.push(format!("{} ({}) set aside: {}.", counted(rows, "row"), counted(total, "unit"), reason.reason()));
    }

    let mut say = |count: usize, noun: &str, rest: &str| {
        if count > 0 {
            done.push(format!("{} {rest}", counted(count as f64, noun)));
        }
    };
    let periods = || history.periods.iter();
    say(returns - history.reversals, "cancellation", "netted against the sales of the same period.");
    say(history.reversals, "reversal", "taken off the earlier sale that it cancels.");
    say(
        longer,
        "longer period",
        &format!("shared out over {period}s by days, since the latest sales are by {period}."),
    );
    let is_stock_out = |omission| matches!(omission, Some(Omission::OutOfStock | Omission::EvidentStockOut));
    let empty = periods().filter(|it| it.units == 0.0 && it.covered == 1.0 && !is_stock_out(it.omission()));
    say(empty.count(), period, "after the first sale counted as zero.");
    if history.is_scaled() {
        done.push(format!("There is no whole {period} yet, so the days so far are scaled up to one."));
    } else {
        say(periods().filter(|period| period.omission().is_some()).count(), period, "left out of the forecast.");
    }
    let spikes = spikes(&history.values()).len();
    if spikes > 0 {
        done.push(format!("{} flagged, and kept unless you leave it out.", counted(spikes as f64, "spike")));
    }
    done
}

fn method(item: &Item, forecast: Option<&Forecast>) -> String {
    match (forecast, &item.overrides.forecast) {
        (None, _) => "No forecast: there are no sales to go by. Set your own figure to get one.".to_owned(),
        (_, Some(own)) => format!("Set by hand to {} a {}: “{}”.", units(own.units), item.grain().name(), own.reason),
        (Some(forecast), None) => format!("Method: {}.", forecast.method.trim_end_matches('.')),
    }
}

fn backtest(catalogue: &Catalogue, index: usize, forecast: &Forecast) -> String {
    let tested = if forecast.is_borrowed() { None } else { catalogue.backtest(index) };
    let Some(test) = tested else { return "There is too little history for a backtest.".to_owned() };
    let naive = test.scaled_error.map(|scaled| percent((scaled * 100.0).round() / 100.0));
    format!(
        "Backtest: off by {} a {} on average{}.",
        counted(test.mean_absolute_error, "unit"),
        catalogue.items[index].grain().name(),
        naive.map(|share| format!(", {share} of the naive forecast's error")).unwrap_or_default()
    )
}

fn traffic(catalogue: &Catalogue, item: &Item) -> Option<String> {
    let (days, visits) = (catalogue.visit_days?, counted(item.traffic.visits? as f64, "visit"));
    let (visitors, peak) = visitors_and_peak(item.traffic);
    Some(format!("{visits}{visitors} from {} to {}{peak}.", days.first, days.last))
}

/// " by 12 unique visitors" and "; peak hour 20:00", each empty if it is unknown.
pub(crate) fn visitors_and_peak(traffic: Traffic) -> (String, String) {
    let visitors = traffic.unique_visitors.map(|count| format!(" by {}", counted(count as f64, "unique visitor")));
    let peak = traffic.peak_hour.map(|hour| format!("; peak hour {hour:02}:00"));
    (visitors.unwrap_or_default(), peak.unwrap_or_default())
}
