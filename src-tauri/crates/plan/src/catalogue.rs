//! Every item with its sales, visits and stock, after later imports have replaced earlier ones.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::OnceLock;

use almanac_domain::{Error, Overrides, Result, Traffic};
use almanac_forecast::{Forecast, forecast_all};
use almanac_tables::{self as tables, Grain, SaleLine, StockRow, Visit};
use jiff::civil::Date;

use crate::comparables;
use crate::history::{Coverage, History};

/// The longest horizon, in periods.
pub const MOST_PERIODS: usize = 520;
/// Enough for any usual buy; a longer horizon is forecast on demand.
const USUAL_PERIODS: usize = 60;
/// An item with no more history than this borrows from comparables that have at least [`ESTABLISHED`].
const NEW: usize = 3;
const ESTABLISHED: usize = 8;
/// Fewer days than this say nothing about which weekdays are closed.
const DAYS_TO_SEE_CLOSING: i32 = 27;

/// One import.
pub struct Batch {
    pub file: String,
    pub source: String,
    pub days: Option<(Date, Date)>,
    pub lines: Lines,
}

pub enum Lines {
    Sales(tables::Sales),
    Visits(Vec<tables::Item<Visit>>),
    Stock(Vec<StockRow>),
}

pub struct Item {
    pub code: String,
    pub name: String,
    pub category: Option<String>,
    /// Each with the index of its file.
    pub sales: Vec<(usize, SaleLine)>,
    pub visits: Vec<Visit>,
    pub traffic: Traffic,
    pub stock: Option<StockRow>,
    pub overrides: Overrides,
    pub history: History,
    pub coverage: Coverage,
    /// Its figures are whole periods', and cannot be cut by day.
    pub whole_periods: bool,
}

#[derive(Default)]
pub struct Catalogue {
    pub items: Vec<Item>,
    pub files: Vec<String>,
    /// The last day of the sales, or else of the visits.
    pub as_of: Option<Date>,
    pub visit_days: Option<(Date, Date)>,
    pub undated: bool,
    by_code: HashMap<String, usize>,
    comparables: OnceLock<Vec<Vec<usize>>>,
    forecasts: OnceLock<Vec<Option<Forecast>>>,
}

impl Item {
    pub fn supplier(&self) -> Option<&str> {
        self.stock.as_ref()?.supplier.as_deref()
    }

    /// False for postage and the like, whose every line was set aside.
    pub fn is_goods(&self) -> bool {
        !self.history.periods.is_empty() || self.sales.is_empty()
    }

    /// "Match ball (SKU-1041)"
    pub fn label(&self) -> String {
        if self.name == self.code { self.code.clone() } else { format!("{} ({})", self.name, self.code) }
    }
}

impl Catalogue {
    /// `batches` are oldest first.
    pub fn new(batches: Vec<Batch>, mut overrides: BTreeMap<String, Overrides>) -> Self {
        let mut catalogue = Self { files: batches.iter().map(|batch| batch.file.clone()).collect(), ..Self::default() };
        let kinds: Vec<_> =
            batches.iter().map(|it| ((it.source.clone(), std::mem::discriminant(&it.lines)), it.days)).collect();
        let mut visits = Vec::new();
        let mut stock = Vec::new();
        for (file, batch) in batches.into_iter().enumerate() {
            let ranges = |from: usize| -> Vec<(Date, Date)> {
                kinds[from..]
                    .iter()
                    .filter(|(source, _)| *source == kinds[file].0)
                    .filter_map(|(_, days)| *days)
                    .collect()
            };
            let later = ranges(file + 1);
            let is_replaced = |day: Date| later.iter().any(|(first, last)| (*first..=*last).contains(&day));
            match batch.lines {
                Lines::Sales(sales) => catalogue.add_sales(file, sales, &ranges(0), is_replaced),
                Lines::Visits(mut items) => {
                    items.iter_mut().for_each(|item| item.lines.retain(|visit| !is_replaced(visit.day)));
                    visits.extend(items.into_iter().filter(|item| !item.lines.is_empty()));
                }
                Lines::Stock(rows) => stock = rows,
            }
        }
        for row in stock {
            let item = catalogue.entry(&row.item, row.name.clone(), row.category.clone());
            item.stock = Some(row);
        }
        catalogue.add_visits(visits);
        catalogue.as_of = catalogue.items.iter().filter_map(|item| item.coverage.last_day()).max();
        catalogue.as_of = catalogue.as_of.or(catalogue.visit_days.map(|(_, last)| last));
        for item in &mut catalogue.items {
            item.overrides = overrides.remove(&item.code).unwrap_or_default();
            let lines = item.sales.iter().map(|(_, line)| line);
            item.history = History::new(lines, item.history.grain, &item.coverage, &item.overrides.left_out);
            item.traffic = traffic(item.visits.iter());
        }
        catalogue
    }

    fn add_sales(
        &mut self,
        file: usize,
        sales: tables::Sales,
        ranges: &[(Date, Date)],
        is_replaced: impl Fn(Date) -> bool,
    ) {
        let is_long = ranges.iter().any(|(first, last)| days_between(*first, *last) >= DAYS_TO_SEE_CLOSING);
        let mut closed = [is_long && !sales.whole_periods; 7];
        for line in sales.items.iter().flat_map(|item| &item.lines) {
            closed[line.day.weekday().to_monday_zero_offset() as usize] = false;
        }
        for mut found in sales.items {
            found.lines.retain(|line| !is_replaced(line.day));
            if found.lines.is_empty() {
                continue;
            }
            self.undated |= sales.undated;
            let item = self.entry(&found.code, found.name, found.category);
            let is_first = item.sales.is_empty();
            item.history.grain = if is_first { sales.grain } else { item.history.grain.max(sales.grain) };
            item.coverage.closed = std::array::from_fn(|day| closed[day] && (is_first || item.coverage.closed[day]));
            item.coverage
                .ranges
                .extend(ranges.iter().filter(|range| !item.coverage.ranges.contains(range)).collect::<Vec<_>>());
            item.whole_periods |= sales.whole_periods;
            item.sales.extend(found.lines.into_iter().map(|line| (file, line)));
        }
    }

    /// A visit log often knows an item by its name alone.
    fn add_visits(&mut self, visits: Vec<tables::Item<Visit>>) {
        let mut by_name: HashMap<String, Vec<String>> = HashMap::new();
        self.items.iter().for_each(|item| by_name.entry(item.name.to_lowercase()).or_default().push(item.code.clone()));
        let days = visits.iter().flat_map(|item| &item.lines).map(|visit| visit.day);
        self.visit_days = days.clone().min().zip(days.max());
        for found in visits {
            let item = match by_name.get(&found.code.to_lowercase()).map(Vec::as_slice) {
                Some([code]) if !self.by_code.contains_key(&found.code) => self.entry(code, None, None),
                _ => self.entry(&found.code, found.name, None),
            };
            item.category = item.category.take().or(found.category);
            item.visits.extend(found.lines);
        }
    }

    fn entry(&mut self, code: &str, name: Option<String>, category: Option<String>) -> &mut Item {
        let index = *self.by_code.entry(code.to_owned()).or_insert(self.items.len());
        if index == self.items.len() {
            let grain = self.items.first().map_or(Grain::Week, |item| item.history.grain);
            self.items.push(Item {
                code: code.to_owned(),
                name: code.to_owned(),
                category: None,
                sales: Vec::new(),
                visits: Vec::new(),
                traffic: Traffic::default(),
                stock: None,
                overrides: Overrides::default(),
                history: History { grain, first: 0, periods: Vec::new() },
                coverage: Coverage::default(),
                whole_periods: false,
            });
        }
        let item = &mut self.items[index];
        item.name = name.unwrap_or_else(|| item.name.clone());
        item.category = category.or(item.category.take());
        item
    }

    /// By its code as written, or else by the one code or name that differs only in case.
    pub fn find(&self, code: &str) -> Option<usize> {
        self.by_code.get(code).copied().or_else(|| {
            let is_meant = |item: &Item| item.code.eq_ignore_ascii_case(code) || item.name.eq_ignore_ascii_case(code);
            let mut meant = self.items.iter().enumerate().filter(|(_, item)| is_meant(item)).map(|(index, _)| index);
            meant.next().filter(|_| meant.next().is_none())
        })
    }

    /// The items of these codes, or all goods if there are none.
    pub fn choose(&self, codes: &[String]) -> Result<Vec<usize>> {
        if codes.is_empty() {
            return Ok((0..self.items.len()).filter(|index| self.items[*index].is_goods()).collect());
        }
        let missing =
            |code| Error::not_found(format!("There is no item '{code}'. `almanac demand list` shows the codes."));
        let mut chosen =
            codes.iter().map(|code| self.find(code).ok_or_else(|| missing(code))).collect::<Result<Vec<_>>>()?;
        let mut seen = HashSet::new();
        chosen.retain(|index| seen.insert(*index));
        Ok(chosen)
    }

    /// Most alike first.
    pub fn comparables(&self, item: usize) -> impl Iterator<Item = &Item> {
        self.comparable_indexes(item).iter().map(|index| &self.items[*index])
    }

    fn comparable_indexes(&self, item: usize) -> &[usize] {
        &self.comparables.get_or_init(|| comparables::of_all(&self.items))[item]
    }

    /// One for each item that has a basis, at least `periods` long.
    pub fn forecasts(&self, periods: usize) -> std::borrow::Cow<'_, [Option<Forecast>]> {
        match periods {
            0..=USUAL_PERIODS => self.forecasts.get_or_init(|| self.forecast(USUAL_PERIODS)).into(),
            _ => self.forecast(periods.min(MOST_PERIODS)).into(),
        }
    }

    fn forecast(&self, periods: usize) -> Vec<Option<Forecast>> {
        let values: Vec<Vec<f64>> = self.items.iter().map(|item| item.history.values()).collect();
        // Items can learn from each other only if their histories end together.
        let mut cohorts: BTreeMap<(Grain, i32), Vec<usize>> = BTreeMap::new();
        for (index, item) in self.items.iter().enumerate().filter(|(index, _)| !values[*index].is_empty()) {
            cohorts.entry((item.history.grain, item.history.next())).or_default().push(index);
        }
        let mut categories: HashMap<&str, u32> = HashMap::new();
        let mut own: Vec<Option<Forecast>> = vec![None; self.items.len()];
        for ((grain, _), members) in cohorts {
            let histories = members.iter().map(|index| {
                let next = categories.len() as u32;
                let group = self.items[*index].category.as_deref().map(|name| *categories.entry(name).or_insert(next));
                almanac_forecast::History { values: &values[*index], group }
            });
            let season = match grain {
                Grain::Day => 7,
                Grain::Week => 52,
                Grain::Month => 12,
                Grain::Quarter => 4,
            };
            for (index, forecast) in members.iter().zip(forecast_all(&histories.collect::<Vec<_>>(), season, periods)) {
                own[*index] = Some(forecast);
            }
        }
        let finish = |(index, item): (usize, &Item)| {
            // Visits are interest, not units, so an item that has only visits waits for the planner's own figure.
            let borrows =
                values[index].len() <= NEW && item.is_goods() && (item.visits.is_empty() || !item.sales.is_empty());
            let lends = |other: &&usize| {
                values[**other].len() >= ESTABLISHED && self.items[**other].history.grain == item.history.grain
            };
            let lenders: Vec<&Forecast> = match borrows {
                true => self
                    .comparable_indexes(index)
                    .iter()
                    .filter(lends)
                    .filter_map(|other| own[*other].as_ref())
                    .collect(),
                false => Vec::new(),
            };
            let forecast = if lenders.is_empty() {
                own[index].clone()
            } else {
                Some(Forecast::from_comparables(&lenders, &values[index]))
            };
            match &item.overrides.forecast {
                Some(level) => Some(
                    forecast
                        .unwrap_or_else(|| Forecast::normal(level.units, level.units.sqrt(), periods))
                        .overridden(level.units),
                ),
                None => forecast,
            }
        };
        self.items.iter().enumerate().map(finish).collect()
    }
}

pub fn days_between(first: Date, last: Date) -> i32 {
    (last.duration_since(first).as_hours() / 24) as i32
}

pub fn traffic<'a>(visits: impl Iterator<Item = &'a Visit>) -> Traffic {
    let (mut count, mut visitors, mut hours) = (0, HashSet::new(), BTreeMap::<u8, usize>::new());
    for visit in visits {
        count += 1;
        visitors.extend(visit.visitor);
        visit.hour.into_iter().for_each(|hour| *hours.entry(hour).or_default() += 1);
    }
    Traffic {
        visits: (count > 0).then_some(count),
        unique_visitors: (!visitors.is_empty()).then_some(visitors.len()),
        peak_hour: hours.into_iter().rev().max_by_key(|(_, visits)| *visits).map(|(hour, _)| hour),
    }
}
