//! What the imports add up to. They are applied oldest first, and each changes only what it speaks of.

mod codes;
mod consequences;
mod orders;
mod reach;
mod sales;
mod sources;
mod stock;
mod terms;

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use almanac_domain::{
    DataImport, Days, ItemFacts, ItemField, ItemLines, OpenOrder, StockCount, SupplierFacts, SupplierField, Visit,
};
pub use consequences::{Applied, Consequence};
use serde::{Deserialize, Serialize};

use crate::PackedLines;

/// One import, ready to apply.
pub struct Batch {
    pub import: DataImport,
    pub lines: Lines,
}

pub enum Lines {
    Sales(Vec<(String, ItemFacts, PackedLines)>),
    Visits(Vec<ItemLines<Visit>>),
    Stock(Vec<ItemLines<StockCount>>),
    Orders(Vec<ItemLines<OpenOrder>>),
    Suppliers(Vec<(String, SupplierFacts)>),
    Items(Vec<(String, ItemFacts)>),
}

/// Cheap to clone, so that an import can be tried out.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Ledger {
    pub(crate) imports: Arc<Vec<Import>>,
    pub(crate) records: Vec<Arc<Record>>,
    pub(crate) suppliers: Vec<SupplierEntry>,
    /// They join their items last, since a visit log often knows an item by its name alone.
    pub(crate) visits: Vec<Stated<Arc<VisitLog>>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Import {
    pub record: DataImport,
    /// The index of the first import of its source.
    pub source: usize,
    /// The days that it speaks for: its first to its last, without back-dated rows.
    pub days: Option<Days>,
    /// From Monday: the days of the week on which it has a line.
    pub weekdays: [bool; 7],
}

/// Something that a file said, with the index of its import.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Stated<T> {
    pub import: usize,
    pub value: T,
}

/// All that the files say of one item.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Record {
    pub code: String,
    /// Its code as other files write it.
    pub aliases: Vec<String>,
    /// The import that first had sales of it, and its place there. Items are listed in this order.
    pub first_sold: Option<(usize, usize)>,
    pub facts: ItemFacts,
    pub origins: Vec<Stated<ItemField>>,
    pub sales: Vec<Run>,
    /// The imports of its sources that were partial, and did not speak of it.
    pub left_out_by: Vec<usize>,
    pub counts: Vec<Count>,
    pub orders: Vec<Stated<OpenOrder>>,
    /// The latest import that told what is on order of it, even by leaving it out.
    pub orders_stated_by: Option<usize>,
}

/// The lines that are left of one import.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Run {
    pub import: usize,
    /// The first and the last line's, as indexes of [`almanac_domain::Grain::Day`].
    pub days: (i32, i32),
    /// What is left of a period whose other days were replaced. The lines are cut in proportion.
    pub part: Option<Days>,
    pub lines: PackedLines,
}

/// One location's stock.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Count {
    pub location: Option<String>,
    pub day: Option<jiff::civil::Date>,
    pub on_hand: Option<Stated<Quantity>>,
    pub committed: Option<Stated<Quantity>>,
    pub backorders: Option<Stated<Quantity>>,
    /// A later count of the location and the category left it out.
    pub is_old: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Quantity {
    pub amount: f64,
    pub in_cases: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct SupplierEntry {
    pub name: String,
    pub facts: SupplierFacts,
    pub origins: Vec<Stated<SupplierField>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct VisitLog {
    pub code: String,
    pub name: Option<String>,
    pub category: Option<String>,
    pub visits: Vec<Visit>,
}

impl Ledger {
    /// Oldest first.
    pub fn import_ids(&self) -> impl ExactSizeIterator<Item = &str> {
        self.imports.iter().map(|import| import.record.id.as_str())
    }

    pub fn apply(&mut self, Batch { mut import, lines }: Batch) -> Applied {
        import.rows_skipped.clear();
        let index = self.imports.len();
        let is_same_source = |other: &&Import| other.record.kind == import.kind && other.record.source == import.source;
        let source = self.imports.iter().rfind(is_same_source).map_or(index, |other| other.source);
        let days = import.first_day.zip(import.last_day).map(|(first, last)| Days { first, last });
        Arc::make_mut(&mut self.imports).push(Import { record: import, source, days, weekdays: [false; 7] });

        let mut applied = Applied::default();
        match lines {
            Lines::Sales(items) => self.apply_sales(index, items, &mut applied),
            Lines::Visits(items) => self.apply_visits(index, items, &mut applied),
            Lines::Stock(items) => self.apply_stock(index, items, &mut applied),
            Lines::Orders(items) => self.apply_orders(index, items, &mut applied),
            Lines::Suppliers(suppliers) => self.apply_suppliers(index, suppliers, &mut applied),
            Lines::Items(items) => self.apply_items(index, items, &mut applied),
        }
        applied
    }

    /// Whether the two hold the same figures, whichever files they came from.
    pub fn says_the_same_as(&self, other: &Self) -> bool {
        let hasher = RandomState::new();
        // A sum, because the order of the lines does not matter.
        let sales = |record: &Record| {
            let lines = record.sales.iter().flat_map(|run| run.lines.iter());
            lines
                .map(|line| hasher.hash_one((line.day, line.units.to_bits(), line.set_aside)))
                .fold(0, u64::wrapping_add)
        };
        let visits = |ledger: &Self| {
            let logs = ledger.visits.iter().map(|log| &log.value);
            let visits = logs.flat_map(|log| log.visits.iter().map(|visit| (&log.code, visit.day, visit.visitor)));
            visits.map(|visit| hasher.hash_one(visit)).fold(0, u64::wrapping_add)
        };
        let stock = |record: &Record| -> [f64; 4] {
            let sum = |figure: fn(&Count) -> &Option<Stated<Quantity>>| {
                record.counts.iter().filter_map(|count| figure(count).as_ref()).map(|it| it.value.amount).sum()
            };
            [sum(|it| &it.on_hand), sum(|it| &it.committed), sum(|it| &it.backorders), record.outstanding()]
        };
        let dues = |record: &Record| Vec::from_iter(record.orders.iter().map(|order| order.value.due));
        let is_same = |(ours, theirs): (&Arc<Record>, &Arc<Record>)| {
            Arc::ptr_eq(ours, theirs)
                || ours.facts == theirs.facts
                    && (sales(ours), stock(ours), dues(ours)) == (sales(theirs), stock(theirs), dues(theirs))
        };
        self.records.len() == other.records.len()
            && self.records.iter().zip(&other.records).all(is_same)
            && self.suppliers.iter().map(|it| &it.facts).eq(other.suppliers.iter().map(|it| &it.facts))
            && visits(self) == visits(other)
    }

    fn record_mut(&mut self, slot: usize) -> &mut Record {
        Arc::make_mut(&mut self.records[slot])
    }

    fn file(&self, import: usize) -> String {
        self.imports[import].record.file.clone()
    }

    fn apply_visits(&mut self, index: usize, items: Vec<ItemLines<Visit>>, applied: &mut Applied) {
        let (imports, import) = (&self.imports, &self.imports[index]);
        let known: std::collections::HashSet<&str> = self.visits.iter().map(|log| log.value.code.as_str()).collect();
        applied.known = items.iter().filter(|item| known.contains(item.code.as_str())).count();
        for other in imports[..index].iter().filter(|other| other.record.kind == import.record.kind) {
            let Some(days) = other.days.zip(import.days).and_then(|(theirs, ours)| theirs.overlap(ours)) else {
                continue;
            };
            let file = other.record.file.clone();
            applied.say(if other.source == import.source {
                Consequence::ReplacesVisits { file, days }
            } else {
                Consequence::AddsTo { file, days }
            });
        }
        for log in self.visits.iter_mut().filter(|log| imports[log.import].source == import.source) {
            let is_replaced = |visit: &Visit| import.days.is_some_and(|days| days.holds(visit.day));
            Arc::make_mut(&mut log.value).visits.retain(|visit| !is_replaced(visit));
        }
        self.visits.retain(|log| !log.value.visits.is_empty());
        for ItemLines { code, facts, lines } in items {
            let log = VisitLog { code, name: facts.name, category: facts.category, visits: lines };
            self.visits.push(Stated { import: index, value: Arc::new(log) });
        }
    }
}

impl Record {
    pub fn outstanding(&self) -> f64 {
        self.orders.iter().map(|order| order.value.outstanding()).sum()
    }
}

/// The form in which names of locations, suppliers and categories are compared.
pub(crate) fn name_key(name: &str) -> String {
    name.trim().to_lowercase()
}

/// A figure without a location is the total of all, so it overlaps any.
fn locations_overlap(one: Option<&str>, other: Option<&str>) -> bool {
    one.zip(other).is_none_or(|(one, other)| name_key(one) == name_key(other))
}
