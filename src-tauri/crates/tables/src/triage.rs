//! Sorts the rows below the header into data and the rest: totals, notes, repeated headers and other locations.

use std::collections::BTreeSet;

use foldhash::HashSet;

use crate::header::Head;
use crate::layout::Layout;
use crate::numbers::{is_nothing, is_number, readings};
use crate::row::Row;
use crate::totals::{self, Label, Sums};
use crate::words::{any_listed, key, words};
use crate::{Choices, Role, TableKind, dates, synonyms};

const TOTAL: &str = "a total or subtotal";
const MOST_LOCATIONS: usize = 1000;

/// Why a row is not used.
pub enum Unused {
    Skipped(String),
    Problem(String),
}

impl From<String> for Unused {
    fn from(problem: String) -> Self {
        Self::Problem(problem)
    }
}

fn skip<T>(reason: &str) -> Result<T, Unused> {
    Err(Unused::Skipped(reason.to_owned()))
}

/// A row of data, with the cells that it leaves to the row above filled in.
pub struct Entry<'a> {
    pub row: &'a Row,
    pub item: &'a str,
    pub when: &'a str,
    pub year: &'a str,
    pub name: &'a str,
    pub category: &'a str,
}

/// A column that may name its value once for a group of rows, as merged cells and pivot tables do.
#[derive(Default)]
struct Carried {
    column: Option<usize>,
    grouped: bool,
    /// The last value is kept even so, to know the subtotal that names it.
    remembered: bool,
    last: String,
}

impl Carried {
    fn new(head: &Head, column: Option<usize>) -> Self {
        let data = || head.sample.iter().filter(|row| !row.cells().any(|cell| totals::label(cell).is_some()));
        let cells: Vec<&str> = data().map(|row| row.get(column)).collect();
        let named: Vec<&str> = cells.iter().copied().filter(|cell| !cell.is_empty()).collect();
        let blanks = cells.len() - named.len();
        let grouped = cells.first().is_some_and(|cell| !cell.is_empty())
            && blanks > 1
            && blanks * 4 >= cells.len()
            && named.windows(2).all(|pair| pair[0] != pair[1]);
        Self { column, grouped, remembered: false, last: String::new() }
    }

    fn read<'a>(&'a mut self, row: &'a Row) -> &'a str {
        let cell = row.get(self.column);
        if !cell.is_empty() && (self.grouped || self.remembered) {
            cell.clone_into(&mut self.last);
        }
        if self.grouped { &self.last } else { cell }
    }
}

pub struct Triage<'a> {
    head: &'a Head,
    item: Carried,
    when: Carried,
    year: Carried,
    category: Carried,
    location: Carried,
    name: Option<usize>,
    measure: Option<usize>,
    /// The columns that add up, and those that label a row.
    figures: Vec<usize>,
    labels: Vec<usize>,
    /// Each row needs a date, so one without is no sale.
    dated: bool,
    /// A workbook's cells cannot slip sideways as those of text can.
    sheet: bool,
    chosen_location: Option<String>,
    sums: Sums,
    scratch: Vec<f64>,
    seen: HashSet<String>,
    last_name: String,
    last_location: String,
    pub locations: BTreeSet<String>,
    pub named_only: usize,
    pub carried: usize,
}

impl<'a> Triage<'a> {
    pub fn new(head: &'a Head, layout: &Layout, choices: &Choices, sheet: bool) -> Self {
        let carried = |role| Carried::new(head, layout.column(role));
        let figures = match &layout.periods {
            Some(run) => run.columns.iter().map(|it| it.column).collect(),
            None => {
                [Role::Quantity, Role::OnHand, Role::OnOrder].iter().filter_map(|role| layout.column(*role)).collect()
            }
        };
        let dated = layout.kind != TableKind::Stock && layout.periods.is_none();
        let first = (0..head.names.len()).find(|column| head.values(*column).next().is_some());
        let labels = [Role::Category, Role::Location, Role::Supplier, Role::Year].map(|role| layout.column(role));
        let mut item = carried(Role::Item);
        let mut category = carried(Role::Category);
        category.grouped &= category.column < item.column;
        (item.remembered, category.remembered) = (true, true);
        // Without locations, a stock file has no reason to give an item several rows.
        item.grouped &= layout.kind != TableKind::Stock || layout.column(Role::Location).is_some();
        Self {
            head,
            item,
            when: Carried::new(head, layout.when().filter(|_| dated).map(|(_, column)| column)),
            year: carried(Role::Year),
            category,
            location: carried(Role::Location),
            name: layout.column(Role::Name),
            measure: layout.column(Role::Measure).filter(|column| head.values(*column).any(is_units)),
            figures,
            labels: labels.into_iter().chain([first]).flatten().collect(),
            dated,
            sheet,
            chosen_location: choices
                .location
                .as_ref()
                .filter(|name| *name != "*")
                .map(|name| name.trim().to_lowercase()),
            sums: Sums::default(),
            scratch: Vec::new(),
            seen: HashSet::default(),
            last_name: String::new(),
            last_location: String::new(),
            locations: BTreeSet::new(),
            named_only: 0,
            carried: 0,
        }
    }

    pub fn sort<'r>(&'r mut self, row: &'r Row) -> Result<Entry<'r>, Unused> {
        let (item, name) = (row.get(self.item.column), row.get(self.name));
        self.not_a_header(row, item)?;
        let undated = self.dated && row.get(self.when.column).is_empty();
        let plain = self.dated && !undated && !item.is_empty();
        if !plain || row.width() != self.head.row.width() {
            self.not_a_note(row, item)?;
        }
        if self.is_total(row, item, name, plain) {
            self.sums.restart();
            return skip(TOTAL);
        }
        self.not_slipped(row)?;
        let carries = item.is_empty()
            && self.item.grouped
            && (name.is_empty() || self.last_name.is_empty() || name == self.last_name);
        if self.item.grouped && !item.is_empty() {
            name.clone_into(&mut self.last_name);
        }
        if !self.dated {
            let labels = [self.item.column, self.name, self.category.column, self.location.column];
            self.seen.extend(
                labels
                    .map(|column| key(row.get(column)))
                    .into_iter()
                    .chain(self.labels.iter().map(|it| key(row.cell(*it)))),
            );
        }
        self.sums.add(&self.scratch);
        let (when, year, category) = (self.when.read(row), self.year.read(row), self.category.read(row));
        let (above, location) = (self.item.read(row), self.location.read(row));
        if location != self.last_location && !location.is_empty() {
            location.clone_into(&mut self.last_location);
            if self.locations.len() < MOST_LOCATIONS && !self.locations.contains(location) {
                self.locations.insert(location.to_owned());
            }
        }
        if self.chosen_location.as_ref().is_some_and(|chosen| *chosen != location.to_lowercase()) {
            return skip("another location");
        }
        if !row.get(self.measure).is_empty() && !is_units(row.get(self.measure)) {
            return skip(&format!("'{}', which is not units sold", row.get(self.measure)));
        }
        let item = match () {
            () if !item.is_empty() => item,
            () if carries && !above.is_empty() => {
                self.carried += 1;
                above
            }
            () if !is_nothing(name) => {
                self.named_only += 1;
                name
            }
            () => return Err(Unused::Problem("the item is empty. Fill it in, or delete the row.".into())),
        };
        if item.starts_with('#') && (item.ends_with(['!', '?']) || item == "#N/A") {
            return Err(format!("the item is the spreadsheet error {item}. Mend the formula.").into());
        }
        Ok(Entry { row, item, when, year, name, category })
    }

    fn not_a_header(&self, row: &Row, item: &str) -> Result<(), Unused> {
        let header = &self.head.row;
        let same = |column| row.cell(column).eq_ignore_ascii_case(header.cell(column));
        if !item.eq_ignore_ascii_case(header.get(self.item.column)) {
            return Ok(());
        }
        if (0..header.width()).all(same) {
            return skip("a repeated header");
        }
        Ok(())
    }

    /// Whether the row starts another table, whose columns the first header does not describe.
    pub fn starts_another_table(&self, row: &Row) -> bool {
        let header = &self.head.row;
        let title = header.get(self.item.column);
        let odd = row.get(self.item.column).eq_ignore_ascii_case(title)
            || self.figures.first().is_some_and(|column| row.cell(*column).starts_with(char::is_alphabetic));
        odd && !title.is_empty()
            && row.cells().any(|cell| cell.eq_ignore_ascii_case(title))
            && !(0..header.width()).all(|column| row.cell(column).eq_ignore_ascii_case(header.cell(column)))
            && (row.filled().filter(|cell| !synonyms::roles(cell).is_empty()).count() > 1
                || row.filled().filter(|cell| dates::parse(cell, None).is_some()).count() > 1)
    }

    fn not_a_note(&mut self, row: &Row, item: &str) -> Result<(), Unused> {
        let mut filled = row.filled();
        let (Some(only), None) = (filled.next(), filled.next()) else {
            let repeats = |title: &Row| title.filled().eq(row.filled());
            let first = self.head.sample.first().is_some_and(|first| first.line == row.line);
            if first
                && (item.is_empty() || item.starts_with(['(', '[']))
                && !row.filled().any(|cell| cell.contains(|c: char| c.is_ascii_digit()))
            {
                return skip("a row of units or notes under the header");
            }
            return if self.head.titles.iter().any(repeats) { skip("a repeated title") } else { Ok(()) };
        };
        if totals::label(only) == Some(Label::Total)
            || self.figures.iter().any(|column| !row.cell(*column).is_empty()) && is_number(only)
        {
            return Ok(());
        }
        // A heading names the rows below it.
        if only == item && self.item.grouped {
            item.clone_into(&mut self.item.last);
            self.last_name.clear();
        } else if only == row.get(self.category.column) {
            self.category.read(row);
        } else if only == row.get(self.when.column) {
            self.when.read(row);
        }
        if !self.dated {
            self.seen.insert(key(only));
        }
        skip("a heading or note, with no figures")
    }

    /// `plain` rows have an item and a date, so only a label in those two cells can make them totals.
    fn is_total(&mut self, row: &Row, item: &str, name: &str, plain: bool) -> bool {
        let figure = |column: &usize| readings(row.cell(*column)).into_iter().flatten().next().unwrap_or(0.0);
        self.scratch.clear();
        self.scratch.extend(self.figures.iter().map(figure));
        let when = row.get(self.when.column);
        if plain {
            let place = row.get(self.location.column);
            return totals::label(when).is_some()
                || totals::label(place) == Some(Label::Total)
                || totals::label(item).is_some_and(|label| match label {
                    Label::Total => true,
                    Label::TotalOf(rest) => {
                        let follows = key(item).starts_with(&rest)
                            && [&self.item.last, &self.category.last].iter().any(|above| key(above) == rest);
                        rest == key(when) || follows || is_explicit(item)
                    }
                });
        }
        let known = |text: &str| match totals::label(text) {
            Some(Label::Total) => true,
            Some(Label::TotalOf(rest)) => {
                // "Total Gym" in the category Gym is an item, and has its category beside it.
                let own = self.labels.iter().any(|it| row.cell(*it) != text && key(row.cell(*it)) == rest);
                let explicit = is_explicit(text);
                self.dated
                    || item.is_empty()
                    || explicit
                    || self.seen.contains(&rest) && !own && name.is_empty()
                    || self.sums.matches(&self.scratch)
            }
            None => false,
        };
        if item.is_empty() {
            let labels =
                |cell| totals::label(cell) == Some(Label::Total) || (when.is_empty() || cell == when) && known(cell);
            let labelled = row.filled().any(labels);
            let bare =
                when.is_empty() && name.is_empty() && (!self.item.grouped || self.dated || row.filled().all(is_number));
            return labelled || bare && self.sums.matches(&self.scratch);
        }
        known(item)
            || self.labels.iter().any(|column| totals::label(row.cell(*column)) == Some(Label::Total))
                && !self.is_brand(row)
    }

    /// A supplier or category may be called Total, beside an item that has not been seen.
    fn is_brand(&self, row: &Row) -> bool {
        let item = row.get(self.item.column);
        !self.dated
            && !self.seen.contains(&key(item))
            && totals::label(row.get(self.location.column)).is_none()
            && !self.sums.matches(&self.scratch)
    }

    fn not_slipped(&self, row: &Row) -> Result<(), Unused> {
        let (width, expected) = (row.width(), self.head.names.len());
        let overflows = (expected..width).any(|column| !row.cell(column).is_empty());
        if overflows && !self.sheet {
            return Err(format!(
                "it has {width} cells and the header has {expected}. Put quotes around a cell that holds the separator."
            )
            .into());
        }
        Ok(())
    }
}

/// No item is called "Subtotal toys" or "Total for toys".
fn is_explicit(label: &str) -> bool {
    let key = key(label);
    ["subtotal", "soustotal", "zwischensumme"].iter().any(|word| key.contains(word))
        || any_listed("ergebnis summe", &words(label))
        || ["Total for ", "Total - ", "Total:"].iter().any(|start| label.starts_with(start))
}

fn is_units(measure: &str) -> bool {
    let words = words(measure);
    any_listed("units qty quantity demand sold actual actuals history menge absatz", &words)
        && !any_listed(synonyms::NOT_UNITS, &words)
}
