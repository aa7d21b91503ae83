//! Totals, rankings and comparisons that are asked in words. They are computed over every row of every chosen item.

mod buy;
mod read;
mod window;

use almanac_domain::Scope;
pub use buy::Wanted;
pub use read::{Kind, Question};
use window::Window;
pub use window::days_named;

use crate::catalogue::traffic;
use crate::history::days_in;
use crate::report::sum;
use crate::rules::{covers, scope_named};
use crate::words::{counted, units};
use crate::{Catalogue, Item};

const MOST_LISTED: usize = 25;

/// The items that some words of a question stand for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Group {
    /// "the category Soccer"
    pub label: String,
    pub items: Vec<usize>,
}

impl Catalogue {
    pub fn everything(&self) -> Group {
        Group {
            label: "all items".to_owned(),
            items: (0..self.items.len()).filter(|index| self.items[*index].is_goods()).collect(),
        }
    }

    /// By code, category, supplier or the words of their names.
    pub fn group(&self, words: &str) -> Option<Group> {
        let scope = scope_named(words, self)?;
        let named = Scope::Named(words.to_owned());
        let (label, also_named) = match &scope {
            Scope::Item(code) => (self.items[self.find(code)?].label(), false),
            Scope::Category(name) => (format!("{name} items"), true),
            Scope::Supplier(name) => (format!("items from {name}"), false),
            Scope::Named(_) | Scope::All => (format!("items named “{words}”"), false),
        };
        let belongs =
            |item: &Item| covers(&scope, item) || (also_named && item.category.is_none() && covers(&named, item));
        Some(Group { label, items: (0..self.items.len()).filter(|index| belongs(&self.items[*index])).collect() })
    }

    /// What the question asks beyond the items' own reports, if anything.
    pub fn answer(&self, question: &Question, groups: &[Group]) -> Option<String> {
        let as_of = if question.of_visits { self.visit_days.map(|(_, last)| last) } else { self.as_of };
        let Some(as_of) = as_of else {
            return Some(format!("There are no {} on file.", if question.of_visits { "visits" } else { "sales" }));
        };
        let mut windows: Vec<Window> = question.times.iter().filter_map(|time| window::read(time, as_of)).collect();
        if windows.len() < question.times.len() {
            return Some("That date does not exist. Name another.".to_owned());
        }
        let is_plain = windows.is_empty() && groups.len() == 1 && groups[0].items.len() == 1;
        if windows.is_empty() {
            windows.push(Window::all(as_of));
        }
        let mut lines = Vec::new();
        for (group, window) in groups.iter().flat_map(|group| windows.iter().map(move |window| (group, window))) {
            let items: Vec<&Item> = group.items.iter().map(|index| &self.items[*index]).collect();
            let window = if question.of_visits { window.clone() } else { window.fitted_to(&items) };
            lines.push(match question.kind {
                Kind::Describe if is_plain => return None,
                Kind::Describe | Kind::Total => self.total(group, &items, &window, question.of_visits),
                Kind::Rank { best, count } => rank(group, &items, &window, question.of_visits, best, count),
                Kind::Unsold => unsold(group, &items, &window),
                Kind::Forecast { days } => self.forecast_total(group, days),
            });
        }
        lines.dedup();
        Some(lines.join("\n"))
    }

    fn total(&self, group: &Group, items: &[&Item], window: &Window, of_visits: bool) -> String {
        let name = format!("{} ({}), {}", group.label, units(items.len() as f64), window.label);
        if of_visits || items.iter().all(|item| item.sales.is_empty()) {
            let traffic = traffic(items.iter().flat_map(|item| &item.visits).filter(|visit| window.holds(visit.day)));
            let visitors =
                traffic.unique_visitors.map(|count| format!(" by {}", counted(count as f64, "unique visitor")));
            let peak = traffic.peak_hour.map(|hour| format!("; peak hour {hour:02}:00"));
            return format!(
                "Visits to {name}: {}{}{}.",
                units(traffic.visits.unwrap_or(0) as f64),
                visitors.unwrap_or_default(),
                peak.unwrap_or_default()
            );
        }
        let sold = sum(items.iter().map(|item| item.sold(window.first, window.last)));
        // The whole catalogue's rows include postage and the like, which belong to no group.
        let counted_items: Vec<&Item> =
            if *group == self.everything() { self.items.iter().collect() } else { items.to_vec() };
        let lines = counted_items.iter().flat_map(|item| &item.sales).filter(|(_, line)| window.holds(line.day));
        let all_rows = sum(lines.map(|(_, line)| line.units));
        let before = if all_rows == sold {
            String::new()
        } else {
            format!(" With the rows that were set aside, the sum is {}.", units(all_rows))
        };
        format!("Sales of {name}: {}.{before}", counted(sold, "unit"))
    }

    fn forecast_total(&self, group: &Group, days: f64) -> String {
        let periods = |index: &usize| days / days_in(self.items[*index].history.grain);
        let forecasts = self.forecasts(group.items.iter().map(periods).fold(0.0, f64::max).ceil() as usize);
        let totals: Vec<f64> =
            group.items.iter().filter_map(|index| Some(forecasts[*index].as_ref()?.total(periods(index)))).collect();
        let (total, items) =
            (counted(sum(totals.iter().copied()).round(), "unit"), counted(totals.len() as f64, "item"));
        format!(
            "Forecast for {} ({items} with a forecast), the next {}: {total}.",
            group.label,
            counted(days.round(), "day")
        )
    }
}

fn rank(group: &Group, items: &[&Item], window: &Window, of_visits: bool, best: bool, count: usize) -> String {
    let of_visits = of_visits || items.iter().all(|item| item.sales.is_empty());
    let has_visitors = items.iter().any(|item| item.traffic.unique_visitors.is_some());
    let measure = |item: &Item| match of_visits {
        false => item.sold(window.first, window.last),
        true => {
            let traffic = traffic(item.visits.iter().filter(|visit| window.holds(visit.day)));
            (if has_visitors { traffic.unique_visitors } else { traffic.visits }).unwrap_or(0) as f64
        }
    };
    let noun = if !of_visits {
        "unit"
    } else if has_visitors {
        "unique visitor"
    } else {
        "visit"
    };
    let mut ranked: Vec<(f64, &Item)> =
        items.iter().filter(|item| of_visits || !item.sales.is_empty()).map(|item| (measure(item), *item)).collect();
    ranked.sort_by(|left, right| if best { right.0.total_cmp(&left.0) } else { left.0.total_cmp(&right.0) });
    let (end, shown) = (if best { "Top" } else { "Bottom" }, count.min(ranked.len()));
    let heading =
        format!("{end} {shown} of {} ({}) by {noun}s, {}:", group.label, units(ranked.len() as f64), window.label);
    let rows = (1..)
        .zip(&ranked[..shown])
        .map(|(place, (amount, item))| format!("\n{place}. {}: {}", item.label(), counted(*amount, noun)));
    heading + &rows.collect::<String>()
}

fn unsold(group: &Group, items: &[&Item], window: &Window) -> String {
    let has_sold = |item: &Item| {
        item.sales.iter().any(|(_, line)| line.set_aside.is_none() && line.units > 0.0 && window.holds(line.day))
    };
    let idle: Vec<String> =
        items.iter().filter(|item| !has_sold(item)).map(|item| format!("\n- {}", item.label())).collect();
    let more = if idle.len() > MOST_LISTED {
        format!("\nand {} more.", units((idle.len() - MOST_LISTED) as f64))
    } else {
        String::new()
    };
    let (count, of) = (units(idle.len() as f64), units(items.len() as f64));
    format!(
        "Among {}, {count} of {of} sold nothing, {}.{}{more}",
        group.label,
        window.label,
        idle[..idle.len().min(MOST_LISTED)].concat()
    )
}
