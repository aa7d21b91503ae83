//! Turns rows into one stock record for each item.

use jiff::civil::Date;

use crate::catalogue::Catalogue;
use crate::dates::Spelled;
use crate::layout::STOCK_FIGURES;
use crate::numbers::{is_dash, is_nothing};
use crate::row::Row;
use crate::scan::{Job, Parsers};
use crate::synonyms::days_in_unit;
use crate::triage::{Entry, Unused};
use crate::words::{composed, count};
use crate::{Role, Skipped, StockRow};

const LONGEST_DAYS: f64 = 1095.0;

pub struct StockReader<'a> {
    job: &'a Job<'a>,
    /// Each row, with the date of its count.
    catalogue: Catalogue<(Option<Date>, StockRow)>,
}

impl<'a> StockReader<'a> {
    pub fn new(job: &'a Job<'a>) -> Self {
        Self { job, catalogue: Catalogue::new() }
    }

    pub fn take(&mut self, entry: &Entry, parsers: &mut Parsers) -> Result<(), Unused> {
        let row = entry.row;
        let mut figures = [None; STOCK_FIGURES.len()];
        for (figure, role) in figures.iter_mut().zip(STOCK_FIGURES) {
            *figure = self.figure(row, role, parsers)?;
        }
        let [on_hand, on_order, backorders, lead_time_days, review_days, moq, case_pack, unit_cost] = figures;
        let supplier = Some(row.get(self.job.layout.column(Role::Supplier))).filter(|text| !is_nothing(text));
        let stock = StockRow {
            line: row.line,
            supplier: supplier.map(|name| composed(name).into_owned()),
            due: self.date(row, Role::Due, parsers)?.map(|day| day.to_string()),
            on_hand,
            on_order,
            backorders,
            lead_time_days,
            review_days,
            moq,
            case_pack,
            unit_cost,
            ..StockRow::default()
        };
        let counted = self.date(row, Role::Date, parsers)?;
        self.catalogue.lines(entry, true).push((counted, stock));
        Ok(())
    }

    fn date(&self, row: &Row, role: Role, parsers: &mut Parsers) -> Result<Option<Date>, String> {
        let text = row.get(self.job.layout.column(role));
        // SAP writes an empty date as zeros.
        if is_nothing(text) || is_dash(text) || text.bytes().all(|byte| b"0./-".contains(&byte)) {
            return Ok(None);
        }
        match parsers.calendar.read(text, None, "", row.line)? {
            Spelled::Day(day) | Spelled::Period(_, day) => Ok(Some(day)),
            _ => Err(format!("the {} '{text}' has no year. Write it as YYYY-MM-DD.", role.label())),
        }
    }

    fn figure(&self, row: &Row, role: Role, parsers: &mut Parsers) -> Result<Option<f64>, String> {
        let Some(column) = self.job.layout.column(role) else { return Ok(None) };
        let (text, what) = (row.cell(column), role.label());
        let quantity = matches!(role, Role::OnHand | Role::OnOrder | Role::Backorders);
        let span = matches!(role, Role::LeadTimeDays | Role::ReviewDays);
        if !quantity && is_dash(text) {
            return Ok(None);
        }
        let number = text.trim_end_matches(char::is_alphabetic);
        let value = match days_in_unit(&text[number.len()..]).filter(|_| span) {
            Some(days) => parsers.numbers.text(number.trim(), row.line, what)?.map(|value| value * days),
            None if span => {
                let days = self.job.head.days_in_unit(column);
                parsers.numbers.cell(row, column, what)?.map(|value| value * days)
            }
            None => parsers.numbers.cell(row, column, what)?,
        };
        match value {
            Some(value) if value < 0.0 && role != Role::OnHand => {
                Err(format!("the {what} '{text}' is negative. Correct it, or leave it empty."))
            }
            Some(value) if span && value > LONGEST_DAYS => {
                Err(format!("the {what} '{text}' is over three years. Give it in days."))
            }
            Some(0.0) if role == Role::CasePack => {
                Err("the case pack is 0. Write 1 for single units, or leave it empty.".into())
            }
            value => Ok(value),
        }
    }

    pub fn finish(self, skipped: &mut Vec<Skipped>, warnings: &mut Vec<String>) -> Vec<StockRow> {
        let (mut summed, mut differing, mut stock) = (Vec::new(), Vec::new(), Vec::new());
        for item in self.catalogue.into_items() {
            let latest = item.lines.iter().filter_map(|(counted, _)| *counted).max();
            let mut rows = Vec::new();
            for (counted, row) in item.lines {
                if counted.is_some() && counted < latest {
                    skipped.push(Skipped { line: row.line, reason: "an earlier count of the same item".into() });
                } else {
                    rows.push(row);
                }
            }
            let mut rows = rows.into_iter();
            let Some(first) = rows.next() else { continue };
            let mut sum = StockRow { item: item.code, name: item.name, category: item.category, ..first };
            if rows.len() > 0 {
                summed.push(sum.item.clone());
            }
            if rows.filter(|row| !add(&mut sum, row)).count() > 0 {
                differing.push(sum.item.clone());
            }
            stock.push(sum);
        }
        let negative = stock.iter().filter(|row| row.on_hand.is_some_and(|units| units < 0.0));
        let negative = negative.map(|row| row.item.clone()).collect();
        for (items, what) in [
            (summed, "Several rows are added up"),
            (differing, "The rows differ in terms or due date, so the first terms and the last date are used"),
            (negative, "The stock on hand is negative, which raises the order"),
        ] {
            if let Some(first) = items.first() {
                warnings.push(format!("{what}: {}, starting with {first}.", count(items.len(), "item")));
            }
        }
        stock
    }
}

/// Adds the quantities and fills in missing terms. False if the two rows disagree on a term.
fn add(sum: &mut StockRow, row: &StockRow) -> bool {
    for (total, units) in
        [(&mut sum.on_hand, row.on_hand), (&mut sum.on_order, row.on_order), (&mut sum.backorders, row.backorders)]
    {
        if let Some(units) = units {
            *total.get_or_insert(0.0) += units;
        }
    }
    let mut agree = true;
    for (kept, term) in [
        (&mut sum.lead_time_days, row.lead_time_days),
        (&mut sum.review_days, row.review_days),
        (&mut sum.moq, row.moq),
        (&mut sum.case_pack, row.case_pack),
        (&mut sum.unit_cost, row.unit_cost),
    ] {
        agree &= term.is_none_or(|term| *kept.get_or_insert(term) == term);
    }
    agree &= row.supplier.as_ref().is_none_or(|name| sum.supplier.get_or_insert_with(|| name.clone()) == name);
    agree &= sum.due.is_none() || row.due.is_none() || sum.due == row.due;
    sum.due = sum.due.take().max(row.due.clone());
    agree
}
