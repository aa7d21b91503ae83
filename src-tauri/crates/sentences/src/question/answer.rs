//! Totals, rankings and comparisons in words. They are computed over every row of every chosen item.

use almanac_domain::{Scope, TableCard};
use almanac_plan::{Catalogue, Measure, sum};
use serde_json::json;

use super::window::{self, Window};
use super::{Kind, Question};
use crate::report::visitors_and_peak;
use crate::rules::scope_named;
use crate::words::{counted, label, units};

const MOST_LISTED: usize = 25;

/// The items that some words of a question stand for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Group {
    /// "Soccer items"
    pub label: String,
    pub items: Vec<usize>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Figures {
    pub lines: Vec<String>,
    pub tables: Vec<TableCard>,
}

impl Group {
    pub fn everything(catalogue: &Catalogue) -> Self {
        Self { label: "all items".to_owned(), items: catalogue.goods() }
    }

    /// By code, category, supplier or the words of their names.
    pub fn named(words: &str, catalogue: &Catalogue) -> Option<Self> {
        let scope = scope_named(words, catalogue)?;
        let mut items = catalogue.items_in(&scope);
        let label = match &scope {
            Scope::Item(_) => label(&catalogue.items[*items.first()?]),
            Scope::Category(name) => {
                let named = catalogue.items_in(&Scope::Named(words.to_owned()));
                items.extend(named.into_iter().filter(|index| catalogue.items[*index].category().is_none()));
                items.sort_unstable();
                format!("{name} items")
            }
            Scope::Supplier(name) => format!("items from {name}"),
            _ => format!("items named “{words}”"),
        };
        Some(Self { label, items })
    }
}

/// What the question asks beyond the items' own reports. It has no lines if that is nothing.
pub fn answer(catalogue: &Catalogue, question: &Question, groups: &[Group]) -> Figures {
    let saying = |line: String| Figures { lines: vec![line], tables: Vec::new() };
    let as_of = if question.of_visits { catalogue.visit_days.map(|days| days.last) } else { catalogue.as_of };
    let Some(as_of) = as_of else {
        return saying(format!("There are no {} on file.", if question.of_visits { "visits" } else { "sales" }));
    };
    let mut windows: Vec<Window> = question.times.iter().filter_map(|time| window::read(time, as_of)).collect();
    if windows.len() < question.times.len() {
        return saying("That date does not exist. Name another.".to_owned());
    }
    let mut figures = Figures::default();
    if windows.is_empty() {
        if question.kind == Kind::Describe && matches!(groups, [group] if group.items.len() == 1) {
            return figures;
        }
        windows.push(Window::all(as_of));
    }
    for group in groups {
        let of_visits = question.of_visits || !catalogue.any_sales(&group.items);
        for window in &windows {
            let window = if question.of_visits { window.clone() } else { window.fitted_to(catalogue, &group.items) };
            let asked = Asked { catalogue, group, window, of_visits };
            let line = match question.kind {
                Kind::Describe | Kind::Total => asked.total(),
                Kind::Rank { best, count } => asked.rank(best, count, &mut figures.tables),
                Kind::Unsold => asked.unsold(),
                Kind::Forecast { days } => asked.forecast(days),
            };
            figures.lines.push(line);
        }
    }
    figures.lines.dedup();
    figures.tables.dedup();
    figures
}

/// One group in one window.
struct Asked<'a> {
    catalogue: &'a Catalogue,
    group: &'a Group,
    window: Window,
    of_visits: bool,
}

impl Asked<'_> {
    fn total(&self) -> String {
        let Self { catalogue, group, window, .. } = self;
        let name = format!("{} ({}), {}", group.label, units(group.items.len() as f64), window.label);
        if self.of_visits {
            let traffic = catalogue.traffic(&group.items, window.days);
            let (visitors, peak) = visitors_and_peak(traffic);
            return format!("Visits to {name}: {}{visitors}{peak}.", units(traffic.visits.unwrap_or(0) as f64));
        }
        let sold = catalogue.sold(&group.items, window.days);
        // The whole catalogue's rows include postage and the like, which belong to no group.
        let is_everything = **group == Group::everything(catalogue);
        let with_rows = if is_everything { catalogue.items_in(&Scope::All) } else { group.items.clone() };
        let all_rows = catalogue.sum_of_rows(&with_rows, window.days);
        let mut text = format!("Sales of {name}: {}.", counted(sold, "unit"));
        if all_rows != sold {
            text += &format!(" With the rows that were set aside, the sum is {}.", units(all_rows));
        }
        text
    }

    fn rank(&self, best: bool, count: usize, tables: &mut Vec<TableCard>) -> String {
        let Self { catalogue, group, window, .. } = self;
        let measure = if self.of_visits { catalogue.measure_of_visits(&group.items) } else { Measure::Units };
        let (noun, column) = match measure {
            Measure::Units => ("unit", "Units"),
            Measure::UniqueVisitors => ("unique visitor", "Unique visitors"),
            Measure::Visits => ("visit", "Visits"),
        };
        let ranked = catalogue.ranking(&group.items, window.days, measure, best);
        let (end, shown) = (if best { "Top" } else { "Bottom" }, count.min(ranked.len()));
        let title =
            format!("{end} {shown} of {} ({}) by {noun}s, {}", group.label, units(ranked.len() as f64), window.label);
        let mut text = format!("{title}:");
        let mut rows = Vec::new();
        for (place, (item, figure)) in (1..).zip(&ranked[..shown]) {
            text += &format!("\n{place}. {}: {}", label(item), counted(*figure, noun));
            rows.push(vec![json!(item.code), json!(item.name), json!(figure)]);
        }
        tables.push(TableCard {
            title,
            columns: ["Item", "Name", column].map(str::to_owned).to_vec(),
            rows,
            figures: None,
        });
        text
    }

    fn unsold(&self) -> String {
        let Self { catalogue, group, window, .. } = self;
        let idle = catalogue.unsold(&group.items, window.days);
        let (count, of) = (units(idle.len() as f64), units(group.items.len() as f64));
        let mut text = format!("Among {}, {count} of {of} sold nothing, {}.", group.label, window.label);
        for item in idle.iter().take(MOST_LISTED) {
            text += &format!("\n- {}", label(item));
        }
        if idle.len() > MOST_LISTED {
            text += &format!("\nand {} more.", units((idle.len() - MOST_LISTED) as f64));
        }
        text
    }

    fn forecast(&self, days: f64) -> String {
        let totals = self.catalogue.expected(&self.group.items, days);
        let (total, items) =
            (counted(sum(totals.iter().copied()).round(), "unit"), counted(totals.len() as f64, "item"));
        let (group, days) = (&self.group.label, counted(days.round(), "day"));
        format!("Forecast for {group} ({items} with a forecast), the next {days}: {total}.")
    }
}
