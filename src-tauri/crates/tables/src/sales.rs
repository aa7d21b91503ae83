//! Turns rows into sales lines, whether a row holds one figure or one for each period.

use std::collections::BTreeSet;

use almanac_domain::{Error, Result};
use jiff::civil::Date;

use crate::cadence::{self, Evidence, Naming};
use crate::catalogue::Catalogue;
use crate::dates::{self, Spelled};
use crate::numbers::readings;
use crate::scan::{Job, Parsers};
use crate::triage::{Entry, Unused};
use crate::when::{When, with_year};
use crate::words::{count, key};
use crate::{Doubt, Grain, Role, SaleLine, Sales, SetAside, Skipped, fees, outline};

const UNDONE: [&str; 7] = ["cancel", "refund", "return", "void", "credit memo", "credit note", "storn"];

const RETURNS: [&str; 6] = ["refund", "return", "credit memo", "credit note", "gutschrift", "retoure"];

pub struct SalesReader<'a> {
    job: &'a Job<'a>,
    when: When,
    quantity: Option<usize>,
    price: Option<usize>,
    status: Option<usize>,
    /// Each period column and its period.
    periods: Vec<(usize, Spelled)>,
    catalogue: Catalogue<SaleLine>,
    naming: Option<Naming>,
    days: BTreeSet<Date>,
    last_day: Option<Date>,
    timed: bool,
    priced: usize,
    undone: usize,
    /// The status column gives each row's type, so a refund is a row of its own and not a sale that was undone.
    typed: bool,
    returns: usize,
    /// Cells that cannot be read, in rows whose other cells can.
    pub bad_cells: Vec<(u32, String)>,
}

impl<'a> SalesReader<'a> {
    pub fn new(job: &'a Job<'a>, parsers: &mut Parsers) -> Self {
        let Job { head, layout, .. } = job;
        let (mut periods, mut bad_cells) = (Vec::new(), Vec::new());
        for (run, it) in layout.periods.iter().flat_map(|run| run.columns.iter().map(move |it| (run, it))) {
            match it.spelled {
                Spelled::Open(_) => match parsers.calendar.read(&it.label, run.hint, "", head.row.line) {
                    Ok(day) => periods.push((it.column, day)),
                    Err(problem) => bad_cells.push((head.row.line, problem)),
                },
                spelled => periods.push((it.column, spelled)),
            }
        }
        if layout.column(Role::Year).is_none() {
            count_on(&mut periods);
        }
        Self {
            job,
            when: When::new(head, layout),
            quantity: layout.column(Role::Quantity),
            price: layout.column(Role::Price),
            status: layout.column(Role::Status),
            periods,
            catalogue: Catalogue::new(),
            naming: None,
            days: BTreeSet::new(),
            last_day: None,
            timed: false,
            priced: 0,
            undone: 0,
            typed: layout.column(Role::Status).is_some_and(|column| key(&head.names[column]).ends_with("type")),
            returns: 0,
            bad_cells,
        }
    }

    pub fn take(&mut self, entry: &Entry, parsers: &mut Parsers) -> Result<(), Unused> {
        if self.job.layout.periods.is_some() { self.period_row(entry, parsers) } else { self.line(entry, parsers) }
    }

    fn day(&mut self, spelled: Spelled, text: &str) -> Result<Date, String> {
        let placed = cadence::place(spelled).filter(|(naming, _)| *self.naming.get_or_insert(*naming) == *naming);
        let (_, day) = placed
            .ok_or_else(|| format!("'{text}' is not the kind of period that the first row has. Write them alike."))?;
        if self.last_day.replace(day) != Some(day) {
            self.days.insert(day);
        }
        Ok(day)
    }

    fn line(&mut self, entry: &Entry, parsers: &mut Parsers) -> Result<(), Unused> {
        let row = entry.row;
        let spelled = self.when.read(entry, &mut parsers.calendar)?;
        // A file that is said to have no quantity column has a row for each unit.
        let units = self.quantity.map_or(Ok(Some(1.0)), |column| parsers.numbers.cell(row, column, "quantity"))?;
        let units =
            units.ok_or_else(|| String::from("the quantity is empty. Fill it in, with 0 if nothing was sold."))?;
        let day = self.day(spelled, entry.when)?;
        self.timed = self.timed
            || entry.when.len() > 10 && dates::hour(entry.when).is_some_and(|hour| hour > 2 && hour < 22 && hour != 12);
        // A refund may be written with both figures negative, and is a cancellation all the same.
        let unpriced = sign(row.get(self.price)).is_some_and(|sign| {
            self.priced += usize::from(sign > 0.0);
            sign == 0.0 || sign < 0.0 && units >= 0.0
        });
        let (mut units, mut unpriced) = (units, unpriced);
        if self.status.is_some() && units > 0.0 {
            let status = row.get(self.status).to_lowercase();
            if self.typed && RETURNS.contains(&status.as_str()) {
                (units, unpriced) = (-units, false);
                self.returns += 1;
            } else {
                self.undone += usize::from(UNDONE.iter().any(|word| status.contains(word)));
            }
        }
        let set_aside = (unpriced && units != 0.0).then_some(SetAside::Adjustment);
        self.catalogue.lines(entry, !unpriced).push(SaleLine { line: row.line, day, units, set_aside });
        Ok(())
    }

    fn period_row(&mut self, entry: &Entry, parsers: &mut Parsers) -> Result<(), Unused> {
        let (line, names) = (entry.row.line, &self.job.head.names);
        let (mut lines, mut problems) = (Vec::new(), Vec::new());
        for at in 0..self.periods.len() {
            let (column, spelled) = self.periods[at];
            let units = parsers.numbers.cell(entry.row, column, "quantity");
            let day = with_year(spelled, entry.year).and_then(|spelled| self.day(spelled, &names[column]));
            match (units, day) {
                (Ok(None), _) => {}
                (Ok(Some(units)), Ok(day)) => lines.push(SaleLine { line, day, units, set_aside: None }),
                (Err(problem), _) | (_, Err(problem)) => problems.push(format!("under '{}', {problem}", names[column])),
            }
        }
        if lines.is_empty() {
            return Err(problems
                .into_iter()
                .next()
                .map_or_else(|| Unused::Skipped("no figures".into()), Unused::Problem));
        }
        self.bad_cells.extend(problems.into_iter().take(3).map(|problem| (line, problem)));
        self.catalogue.lines(entry, true).append(&mut lines);
        Ok(())
    }

    pub fn finish(self, skipped: &mut Vec<Skipped>, warnings: &mut Vec<String>) -> Result<Result<Sales, Doubt>> {
        let Job { head, choices, today, .. } = self.job;
        let mut items = self.catalogue.into_items();
        let first_period = self.periods.first().map(|(column, _)| &head.names[*column]);
        if first_period.is_some() {
            let repeated =
                |(at, (_, period)): (usize, &(usize, Spelled))| self.periods[..at].iter().any(|it| it.1 == *period);
            if let Some(at) = self.periods.iter().enumerate().position(repeated) {
                let name = &head.written[self.periods[at].0];
                return Err(Error::bad_input(format!(
                    "Two columns are headed '{name}'. Delete the one that does not hold units sold, or rename it."
                )));
            }
            outline::remove_group_rows(&mut items, skipped);
        }
        fees::mark(&mut items, self.priced);
        if self.returns > 0 {
            warnings.push(format!(
                "Counted as negative: {} of a refund or return with a positive quantity.",
                count(self.returns, "line")
            ));
        }
        if self.undone > 0 {
            warnings.push(format!(
                "Counted as sold: {} marked as cancelled, refunded or returned, with a positive quantity. Leave them \
                 out of the export if they are not demand.",
                count(self.undone, "line")
            ));
        }
        let evidence = Evidence {
            naming: self.naming.unwrap_or(Naming::Days),
            days: &self.days,
            header: first_period.unwrap_or(&self.when.header),
            columns: first_period.is_some(),
            timed: self.timed,
        };
        cadence::settle(items, &evidence, choices, *today, warnings)
    }
}

/// Of a price only the sign matters, which needs no decimal mark.
fn sign(price: &str) -> Option<f64> {
    if price.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.' || byte == b',') {
        return (!price.is_empty()).then(|| f64::from(u8::from(price.bytes().any(|byte| byte > b'0'))));
    }
    readings(price).into_iter().flatten().next()
}

/// Numbers undated columns on past the turn of a year: Nov, Dec, Jan become 11, 12, 13.
fn count_on(periods: &mut [(usize, Spelled)]) {
    let number = |period: &(usize, Spelled)| match period.1 {
        Spelled::Yearless(_, number) | Spelled::Numbered(_, number) => number,
        _ => 0,
    };
    // Columns in reverse, or sorted as text (W1, W10, W2), name each period once and turn more than once.
    let turns = periods.windows(2).filter(|pair| number(&pair[1]) < number(&pair[0])).count();
    let distinct = periods.iter().map(number).collect::<BTreeSet<_>>().len() == periods.len();
    let text_order = periods.windows(2).any(|pair| number(&pair[0]) == 1 && number(&pair[1]) == 10);
    if distinct && (turns > 1 || text_order) {
        return;
    }
    let (mut before, mut passed) = (0, 0);
    for (_, period) in periods {
        let (number, cycle) = match period {
            Spelled::Yearless(Grain::Quarter, number) => (number, 4),
            Spelled::Yearless(_, number) | Spelled::Numbered(Some(Grain::Month), number) => (number, before.max(12)),
            Spelled::Numbered(Some(Grain::Week), number) => (number, before.max(52)),
            Spelled::Numbered(_, number) => (number, before),
            _ => return,
        };
        if *number < before {
            passed += cycle;
        }
        before = *number;
        *number += passed;
    }
}
