//! Turns rows into sales lines, whether a row holds one figure or one for each period.

pub mod cadence;
mod details;
mod fates;
mod fees;
mod ledger;
mod outline;
mod revenue;
mod strays;

use std::collections::BTreeSet;

use almanac_domain::{Error, Grain, Result, SaleLine, Sales, SetAside};
use jiff::civil::Date;

use crate::catalogue::Catalogue;
use crate::cells::Cells;
use crate::conversion::Conversion;
use crate::dates::{self, Spelled};
use crate::numbers::is_nothing;
use crate::scan::{Job, Parsers};
use crate::triage::{Entry, Unused};
use crate::vocabulary::statuses::{in_stock, yes_or_no};
use crate::when::{When, with_year};
use crate::words::composed;
use crate::{Doubt, Role, Skipped};
use cadence::{Evidence, Naming};
use details::{Details, Interner};
use fates::Fates;
pub use fates::is_raised;
use ledger::Ledger;
use revenue::Revenue;

pub struct SalesReader<'a> {
    job: &'a Job<'a>,
    when: When,
    quantity: Option<usize>,
    quantity_in: Option<usize>,
    returned: Vec<usize>,
    in_stock: Option<usize>,
    /// Each period column and its period.
    periods: Vec<(usize, Spelled)>,
    conversion: Option<Conversion>,
    ledger: Option<Ledger>,
    fates: Fates,
    revenue: Revenue,
    details: Details,
    locations: Interner,
    catalogue: Catalogue<SaleLine>,
    naming: Option<Naming>,
    days: BTreeSet<Date>,
    last_day: Option<Date>,
    timed: bool,
    priced: usize,
}

impl<'a> SalesReader<'a> {
    pub fn new(job: &'a Job<'a>, parsers: &mut Parsers) -> Self {
        let Job { head, layout, .. } = job;
        let mut periods = Vec::new();
        for (run, it) in layout.periods.iter().flat_map(|run| run.columns.iter().map(move |it| (run, it))) {
            match it.spelled {
                Spelled::Open(_) => match parsers.calendar.read(&it.label, run.hint, "", head.row.line) {
                    Ok(day) => periods.push((it.column, day)),
                    Err(problem) => parsers.problems.add(head.row.line, || problem),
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
            quantity_in: layout.column(Role::QuantityIn),
            returned: layout.all(Role::Returned).collect(),
            in_stock: layout.column(Role::InStock),
            periods,
            conversion: Conversion::new(job, layout.column(Role::Quantity), &mut parsers.warnings),
            ledger: Ledger::new(job),
            fates: Fates::new(job),
            revenue: Revenue::new(job),
            details: Details::new(job),
            locations: Interner::default(),
            catalogue: Catalogue::new(),
            naming: None,
            days: BTreeSet::new(),
            last_day: None,
            timed: false,
            priced: 0,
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

    /// What all of a row's lines share, and the base units in one of its units.
    fn template(&mut self, entry: &Entry) -> (SaleLine, f64) {
        let factor = self.conversion.as_mut().map_or(Some(1.0), |conversion| conversion.factor(entry.row));
        let line = SaleLine {
            line: entry.row.line,
            in_cases: factor.is_none(),
            location: (!is_nothing(entry.location)).then(|| self.locations.place(entry.location)),
            details: self.details.read(entry),
            ..SaleLine::default()
        };
        (line, factor.unwrap_or(1.0))
    }

    /// The row's units as written, and whether they only came in.
    fn units(&self, entry: &Entry, parsers: &mut Parsers) -> Result<(f64, bool), String> {
        // A file that is said to have no quantity column has a row for each unit.
        let Some(column) = self.quantity else { return Ok((1.0, false)) };
        let out = parsers.numbers.cell(entry.row, column, "quantity")?;
        let came =
            self.quantity_in.map_or(Ok(None), |column| parsers.numbers.cell(entry.row, column, "quantity in"))?;
        match (out, came) {
            (None | Some(0.0), Some(came)) if came != 0.0 && self.ledger.is_some() => Ok((-came.abs(), false)),
            (Some(out), Some(_)) if self.ledger.is_some() => Ok((out.abs(), false)),
            (Some(out), _) => Ok((out, false)),
            (None, Some(came)) => Ok((came, true)),
            (None, None) if self.returned.iter().any(|it| !entry.row.cell(*it).is_empty()) => Ok((0.0, false)),
            (None, None) => Err("the quantity is empty. Fill it in, with 0 if nothing was sold.".into()),
        }
    }

    fn line(&mut self, entry: &Entry, parsers: &mut Parsers) -> Result<(), Unused> {
        let row = entry.row;
        // An order's fate and details hold for its later lines, even if this one cannot be read.
        let (fate, (template, factor)) = (self.fates.read(entry), self.template(entry));
        if entry.item.is_empty() {
            return Err(Unused::Skipped("an order's own row, above its lines".into()));
        }
        let spelled = self.when.read(entry, &mut parsers.calendar)?;
        let (units, came_in) = self.units(entry, parsers)?;
        let day = self.day(spelled, entry.when)?;
        self.timed = self.timed
            || entry.when.len() > 10 && dates::hour(entry.when).is_some_and(|hour| hour > 2 && hour < 22 && hour != 12);
        let price = self.revenue.price(row);
        self.priced += usize::from(price.is_some_and(|price| price > 0.0));
        // A refund may be written with both figures negative, and is a cancellation all the same.
        let unpriced = price.is_some_and(|price| price == 0.0 || price < 0.0 && units >= 0.0);
        let adjustment = (unpriced && units != 0.0).then_some(SetAside::Adjustment);
        let set_aside = came_in.then_some(SetAside::Movement).or(fate).or(adjustment);
        let revenue = self.revenue.of_line(row, price, units);
        let mut line = SaleLine { day, units: units * factor, revenue, set_aside, ..template };
        if let Some(column) = self.in_stock {
            let inverted = self.job.head.terms[column].has("out");
            line.in_stock = in_stock(row.cell(column)).or(yes_or_no(row.cell(column)).map(|yes| yes != inverted));
        }
        let (place, lines) = self.catalogue.placed_lines(entry, !unpriced);
        let mut undone = Vec::new();
        for &column in self.returned.iter().filter(|_| fate.is_none()) {
            let mut cells = Cells { job: self.job, row, parsers };
            let Ok(Some(part)) = cells.signed(column, Role::Returned) else { continue };
            let part = part.abs() * factor;
            let revenue = revenue.filter(|_| units != 0.0).map(|revenue| revenue * part / (units * factor));
            if part != 0.0 && self.job.head.terms[column].has("cancelled") {
                (line.units, line.revenue) =
                    (line.units - part, line.revenue.zip(revenue).map(|(all, part)| all - part));
                undone.push(SaleLine { units: part, revenue, set_aside: Some(SetAside::Cancelled), ..line });
            } else if part != 0.0 {
                undone.push(SaleLine { units: -part, revenue, ..line });
            }
        }
        if let Some(ledger) = &mut self.ledger {
            ledger.note(row, place, lines.len());
        }
        lines.push(line);
        lines.append(&mut undone);
        Ok(())
    }

    fn period_row(&mut self, entry: &Entry, parsers: &mut Parsers) -> Result<(), Unused> {
        let names = &self.job.head.names;
        let (template, factor) = self.template(entry);
        let price = self.revenue.price(entry.row);
        let (mut lines, mut problems) = (Vec::with_capacity(self.periods.len()), Vec::new());
        for at in 0..self.periods.len() {
            let (column, spelled) = self.periods[at];
            let units = parsers.numbers.cell(entry.row, column, "quantity");
            let day = with_year(spelled, entry.year).and_then(|spelled| self.day(spelled, &names[column]));
            match (units, day) {
                (Ok(None), _) => {}
                (Ok(Some(units)), Ok(day)) => {
                    lines.push(SaleLine {
                        day,
                        units: units * factor,
                        revenue: price.map(|price| price * units),
                        ..template
                    });
                }
                (Err(problem), _) | (_, Err(problem)) => problems.push(format!("under '{}', {problem}", names[column])),
            }
        }
        if lines.is_empty() {
            let first = problems.into_iter().next();
            return Err(first.map_or_else(|| Unused::Skipped("no figures".into()), Unused::Problem));
        }
        problems.into_iter().for_each(|problem| parsers.problems.add(template.line, || problem));
        self.catalogue.lines(entry, true).append(&mut lines);
        Ok(())
    }

    pub fn finish(mut self, skipped: &mut Vec<Skipped>, parsers: &mut Parsers) -> Result<Result<Sales, Doubt>> {
        let Job { head, choices, today, .. } = self.job;
        let warnings = &mut parsers.warnings;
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
        match self.ledger {
            Some(ledger) => ledger.finish(&mut items, warnings),
            None => ledger::turn_if_signed(self.job, &mut items, warnings),
        }
        self.fates.finish(&mut items, warnings);
        fees::mark(&mut items, self.priced);
        // Files sign their money in every way, so it takes the sign of the units.
        for line in
            items.iter_mut().flat_map(|item| &mut item.lines).filter(|it| it.set_aside.is_none() && it.units != 0.0)
        {
            line.revenue = line.revenue.map(|revenue| revenue.copysign(line.units));
        }
        self.revenue.finish(warnings);
        if self.naming == Some(Naming::Periods(Grain::Week)) {
            strays::place_leap_weeks(&mut items, &mut self.days, warnings);
        }
        if first_period.is_none() && matches!(self.naming, Some(Naming::Days | Naming::Periods(_))) {
            strays::remove_far_dates(&mut items, &mut self.days, *today, &mut parsers.problems);
        }
        let evidence = Evidence {
            naming: self.naming.unwrap_or(Naming::Days),
            days: &self.days,
            header: first_period.unwrap_or(&self.when.header),
            columns: first_period.is_some(),
            timed: self.timed,
        };
        let locations = self.locations.texts.iter().map(|name| composed(name).into_owned()).collect();
        let (currency, details) = (self.revenue.currency, self.details.finish());
        let sales = cadence::settle(items, &evidence, choices, *today, warnings)?;
        Ok(sales.map(|sales| Sales { currency, locations, details, ..sales }))
    }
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
