//! Turns rows into items' terms, and into one count for each of an item's locations.

mod figures;
mod merge;
mod terms;

use std::collections::BTreeMap;

use almanac_domain::{Contents, ItemFacts, ItemLines, StockCount, TableKind};

use crate::Skipped;
use crate::catalogue::Catalogue;
use crate::cells::Cells;
use crate::scan::{Job, Parsers};
use crate::triage::{Entry, Unused};
use crate::words::count;
use figures::{Figures, RowCount};
use terms::{RowTerms, TermsReader};

pub struct StockReader<'a> {
    job: &'a Job<'a>,
    terms: TermsReader,
    figures: Figures,
    catalogue: Catalogue<(RowTerms, Vec<RowCount>)>,
}

impl<'a> StockReader<'a> {
    pub fn new(job: &'a Job<'a>, parsers: &mut Parsers) -> Self {
        Self { job, terms: TermsReader::new(job), figures: Figures::new(job, parsers), catalogue: Catalogue::new() }
    }

    pub fn take(&mut self, entry: &Entry, parsers: &mut Parsers) -> Result<(), Unused> {
        let mut cells = Cells { job: self.job, row: entry.row, parsers };
        let mut terms = self.terms.read(entry, &mut cells);
        let counts = match self.job.layout.kind {
            TableKind::Stock => self.figures.read(entry, &mut terms, &mut cells),
            _ => Vec::new(),
        };
        self.catalogue.lines(entry, true).push((terms, counts));
        Ok(())
    }

    pub fn finish(self, skipped: &mut Vec<Skipped>, warnings: &mut Vec<String>) -> Contents {
        let mut remarks = Remarks::default();
        let (mut counted, mut successors) = (Vec::new(), Vec::new());
        for ItemLines { code, facts, lines } in self.catalogue.into_items() {
            let (mut rows, mut counts): (Vec<RowTerms>, Vec<Vec<RowCount>>) = lines.into_iter().unzip();
            merge::align_rows(&mut rows, &mut counts, &mut || remarks.add(merge::MIXED_UNITS, &code));
            successors.extend(rows.iter().find_map(|row| row.replaced_by.clone()).map(|new| (new, code.clone())));
            let (terms, agree) = terms::merge(rows);
            if !agree {
                remarks.add("The rows differ in their terms, so the first are used", &code);
            }
            let facts = ItemFacts { name: facts.name, category: facts.category, ..terms };
            counted.push(ItemLines { code, facts, lines: counts.concat() });
        }
        let mut items = merge::counts(counted, skipped, &mut remarks);
        let mut places: BTreeMap<String, usize> = BTreeMap::new();
        if !successors.is_empty() {
            places.extend(items.iter().enumerate().map(|(at, item)| (item.code.clone(), at)));
        }
        for (new, old) in successors.into_iter().filter(|(new, old)| new != old) {
            let at = *places.entry(new.clone()).or_insert(items.len());
            if at == items.len() {
                items.push(ItemLines::<StockCount> { code: new, facts: ItemFacts::default(), lines: Vec::new() });
            }
            items[at].facts.replaces.get_or_insert(old);
        }
        for (what, (items, first)) in remarks.0 {
            warnings.push(format!("{what}: {}, starting with {first}.", count(items, "item")));
        }
        self.terms.finish(warnings);
        match self.job.layout.kind {
            TableKind::Stock => Contents::Stock(items),
            _ => Contents::Items(items.into_iter().map(|item| (item.code, item.facts)).collect()),
        }
    }
}

/// For each thing worth saying, the number of items that it is true of, and the first.
#[derive(Default)]
struct Remarks(BTreeMap<&'static str, (usize, String)>);

impl Remarks {
    fn add(&mut self, what: &'static str, item: &str) {
        self.0.entry(what).or_insert_with(|| (0, item.to_owned())).0 += 1;
    }
}
