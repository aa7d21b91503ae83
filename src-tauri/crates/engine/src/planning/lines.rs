//! The stored form of an import's lines. An item's lines are one text: `;` ends a line and `,` parts its fields.
//!
//! - A sale is its line number, its day, its units, and `f` or `a` if it was set aside as a fee or an adjustment.
//! - A visit is its line number, its day, its hour and its visitor's fingerprint; the last two may be empty.
//! - A stock row is JSON.
//!
//! A day is counted from 2001-01-01.

use std::fmt::Write;

use almanac_domain::{DataImport, Error, ErrorCode, Result};
use almanac_plan::{Batch, Lines};
use almanac_store::ImportItem;
use almanac_tables::{Contents, Grain, Item, SaleLine, Sales, SetAside, Visit};
use jiff::civil::Date;

use super::{SALES, STOCK, VISITS};

/// The items to store, and as much of the import's record as the contents tell.
pub fn pack(contents: Contents) -> Result<(DataImport, Vec<ImportItem>)> {
    let record = |kind: &str, days: Option<(Date, Date)>| DataImport {
        kind: kind.to_owned(),
        first_day: days.map(|(first, _)| first.to_string()),
        last_day: days.map(|(_, last)| last.to_string()),
        ..DataImport::default()
    };
    Ok(match contents {
        Contents::Sales(Sales { grain, whole_periods, undated, items }) => {
            let end_of = |day| grain.first_day(grain.index(day) + 1).yesterday().unwrap_or(day);
            let days = span(&items, |line| line.day);
            let days = days.map(|(first, last)| (first, if whole_periods { end_of(last) } else { last }));
            let period = Some(grain.name().to_owned());
            (DataImport { period, whole_periods, undated, ..record(SALES, days) }, packed(items, write_sale))
        }
        Contents::Visits(items) => (record(VISITS, span(&items, |visit| visit.day)), packed(items, write_visit)),
        Contents::Stock(rows) => {
            let items = rows.into_iter().map(|row| {
                let lines = serde_json::to_string(&row).map_err(Error::internal)?;
                Ok(ImportItem { code: row.item, name: None, category: None, lines })
            });
            (record(STOCK, None), items.collect::<Result<_>>()?)
        }
    })
}

pub fn unpack(import: &DataImport, items: Vec<ImportItem>) -> Result<Batch> {
    let day = |text: &Option<String>| text.as_ref()?.parse().ok();
    let lines = match import.kind.as_str() {
        SALES => {
            Grain::ALL.into_iter().find(|grain| Some(grain.name()) == import.period.as_deref()).and_then(|grain| {
                let DataImport { whole_periods, undated, .. } = *import;
                Some(Lines::Sales(Sales { grain, whole_periods, undated, items: unpacked(items, read_sale)? }))
            })
        }
        VISITS => unpacked(items, read_visit).map(Lines::Visits),
        _ => items.iter().map(|item| serde_json::from_str(&item.lines).ok()).collect::<Option<_>>().map(Lines::Stock),
    };
    let lines = lines.ok_or_else(|| {
        let message =
            format!("The stored lines of {} are damaged. Undo that import, and import it again.", import.file);
        Error::new(ErrorCode::Storage, message)
    })?;
    let days = day(&import.first_day).zip(day(&import.last_day));
    Ok(Batch { file: import.file.clone(), source: import.source.clone(), days, lines })
}

fn span<Line>(items: &[Item<Line>], day: fn(&Line) -> Date) -> Option<(Date, Date)> {
    let days = items.iter().flat_map(|item| &item.lines).map(day);
    days.clone().min().zip(days.max())
}

fn packed<Line>(items: Vec<Item<Line>>, write: fn(&mut String, &Line) -> std::fmt::Result) -> Vec<ImportItem> {
    let pack = |Item { code, name, category, lines }: Item<Line>| {
        let mut text = String::new();
        // Writing to a string cannot fail.
        let _ = lines.iter().try_for_each(|line| write(&mut text, line));
        ImportItem { code, name, category, lines: text }
    };
    items.into_iter().map(pack).collect()
}

type Fields<'a> = std::str::Split<'a, [char; 1]>;

fn unpacked<Line>(items: Vec<ImportItem>, read: fn(u32, Date, Fields) -> Option<Line>) -> Option<Vec<Item<Line>>> {
    let line = |text: &str| {
        let mut fields = text.split([',']);
        read(fields.next()?.parse().ok()?, Grain::Day.first_day(fields.next()?.parse().ok()?), fields)
    };
    let unpack = |ImportItem { code, name, category, lines }| {
        Some(Item { code, name, category, lines: lines.split_terminator([';']).map(line).collect::<Option<_>>()? })
    };
    items.into_iter().map(unpack).collect()
}

fn write_sale(text: &mut String, SaleLine { line, day, units, set_aside }: &SaleLine) -> std::fmt::Result {
    let mark = match set_aside {
        None => "",
        Some(SetAside::Fee) => ",f",
        Some(SetAside::Adjustment) => ",a",
    };
    write!(text, "{line},{},{units}{mark};", Grain::Day.index(*day))
}

fn read_sale(line: u32, day: Date, mut fields: Fields) -> Option<SaleLine> {
    let units = fields.next()?.parse().ok()?;
    let set_aside = fields.next().map(|mark| if mark == "f" { SetAside::Fee } else { SetAside::Adjustment });
    Some(SaleLine { line, day, units, set_aside })
}

fn write_visit(text: &mut String, Visit { line, day, hour, visitor }: &Visit) -> std::fmt::Result {
    let hour = hour.map(|hour| hour.to_string()).unwrap_or_default();
    let visitor = visitor.map(|visitor| visitor.to_string()).unwrap_or_default();
    write!(text, "{line},{},{hour},{visitor};", Grain::Day.index(*day))
}

fn read_visit(line: u32, day: Date, mut fields: Fields) -> Option<Visit> {
    Some(Visit { line, day, hour: fields.next()?.parse().ok(), visitor: fields.next()?.parse().ok() })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn sales_come_back_to_the_last_bit(lines in prop::collection::vec((any::<u32>(), -9000..20_000, -1e9..1e9, 0..3usize), 1..20)) {
            let reasons = [None, Some(SetAside::Fee), Some(SetAside::Adjustment)];
            let lines = lines.into_iter().map(|(line, day, units, reason)| SaleLine { line, day: Grain::Day.first_day(day), units, set_aside: reasons[reason] });
            let items = vec![Item { code: "007".to_owned(), name: None, category: None, lines: lines.collect() }];
            let sales = Sales { grain: Grain::Week, whole_periods: false, undated: false, items };
            let (import, items) = pack(Contents::Sales(sales.clone())).unwrap();
            prop_assert!(matches!(unpack(&import, items).unwrap().lines, Lines::Sales(stored) if stored == sales));
        }
    }
}
