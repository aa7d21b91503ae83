//! The stored form of an import: a row for each item or supplier. Each import records its codec, and every codec that
//! was released stays readable.
//!
//! In codec 1, sales are [`PackedLines`] in Base64; counts, open orders and facts are JSON without its nulls; and a visit
//! is its line number, its day from 2001-01-01, its hour and its visitor's fingerprint, parted by `,` and ended by `;`.

mod format_3;

use std::collections::BTreeSet;

use almanac_domain::{
    Contents, DataImport, Error, ErrorCode, Grain, ItemFacts, ItemLines, Result, SaleDetails, TableKind, Visit,
};
use almanac_plan::{Batch, Lines, PackedLines};
use almanac_store::ImportItem;
use base64::prelude::{BASE64_STANDARD, Engine};
use jiff::civil::Date;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

const CODEC: u32 = 1;

/// An import as it is stored.
pub struct Encoded {
    /// As much of the record as the contents tell.
    pub import: DataImport,
    pub items: Vec<ImportItem>,
    pub details: SaleDetails,
}

pub fn encode(contents: Contents) -> Result<Encoded> {
    let mut import = DataImport { kind: contents.kind(), codec: CODEC, ..DataImport::default() };
    let mut details = SaleDetails::default();
    let items = match contents {
        Contents::Sales(sales) => {
            (import.first_day, import.last_day) = span(&sales.items, |line| line.day);
            if sales.whole_periods {
                import.last_day = import.last_day.map(|day| sales.grain.last_day(sales.grain.index(day)));
            }
            (import.period, import.whole_periods, import.undated) =
                (Some(sales.grain), sales.whole_periods, sales.undated);
            (import.currency, import.locations, details) = (sales.currency, sales.locations, sales.details);
            rows(sales.items, |lines| Ok(BASE64_STANDARD.encode(PackedLines::from_iter(lines).as_bytes())))?
        }
        Contents::Visits(items) => {
            (import.first_day, import.last_day) = span(&items, |visit| visit.day);
            rows(items, |visits| Ok(visits.iter().map(write_visit).collect()))?
        }
        Contents::Stock(items) => {
            import.locations = locations(&items, |count| count.location.as_ref());
            rows(items, json)?
        }
        Contents::Orders(items) => {
            import.locations = locations(&items, |order| order.location.as_ref());
            rows(items, json)?
        }
        Contents::Items(items) => {
            items.into_iter().map(|(code, facts)| row(code, facts, String::new())).collect::<Result<_>>()?
        }
        Contents::Suppliers(suppliers) => {
            let row = |(code, facts)| Ok(ImportItem { code, facts: Some(json(&facts)?), ..ImportItem::default() });
            suppliers.into_iter().map(row).collect::<Result<_>>()?
        }
    };
    Ok(Encoded { import, items, details })
}

pub fn decode(import: &DataImport, items: &[ImportItem]) -> Result<Batch> {
    let file = &import.file;
    if import.codec > CODEC {
        return Err(Error::new(
            ErrorCode::Unsupported,
            format!("{file} was imported by a newer Almanac. Update Almanac."),
        ));
    }
    let damaged = || {
        Error::new(
            ErrorCode::Storage,
            format!("The stored lines of {file} are damaged. Undo that import, and import it again."),
        )
    };
    Ok(Batch { lines: lines(import, items).ok_or_else(damaged)?, import: import.clone() })
}

fn lines(import: &DataImport, items: &[ImportItem]) -> Option<Lines> {
    let sales = |text: &str| match import.is_of_format_3() {
        true => Some(PackedLines::from_iter(&format_3::sales(text)?)),
        false => PackedLines::from_bytes(BASE64_STANDARD.decode(text).ok()?),
    };
    Some(match import.kind {
        TableKind::Sales => {
            Lines::Sales(each(items, |item| Some((item.code.clone(), facts(item)?, sales(&item.lines)?)))?)
        }
        TableKind::Visits => Lines::Visits(each(items, |item| {
            with_lines(item, item.lines.split_terminator(';').map(read_visit).collect())
        })?),
        TableKind::Stock if import.is_of_format_3() => Lines::Stock(each(items, |item| format_3::stock(&item.lines))?),
        TableKind::Stock => Lines::Stock(each(items, |item| with_lines(item, parse(&item.lines)))?),
        TableKind::Orders => Lines::Orders(each(items, |item| with_lines(item, parse(&item.lines)))?),
        TableKind::Items => Lines::Items(each(items, |item| Some((item.code.clone(), facts(item)?)))?),
        TableKind::Suppliers => {
            Lines::Suppliers(each(items, |item| Some((item.code.clone(), parse(item.facts.as_ref()?)?)))?)
        }
    })
}

fn each<T>(items: &[ImportItem], read: impl Fn(&ImportItem) -> Option<T>) -> Option<Vec<T>> {
    items.iter().map(read).collect()
}

fn with_lines<Line>(item: &ImportItem, lines: Option<Vec<Line>>) -> Option<ItemLines<Line>> {
    Some(ItemLines { code: item.code.clone(), facts: facts(item)?, lines: lines? })
}

fn facts(item: &ImportItem) -> Option<ItemFacts> {
    let others = item.facts.as_deref().map_or(Some(ItemFacts::default()), parse)?;
    Some(ItemFacts { name: item.name.clone(), category: item.category.clone(), ..others })
}

fn rows<Line>(items: Vec<ItemLines<Line>>, write: impl Fn(&Vec<Line>) -> Result<String>) -> Result<Vec<ImportItem>> {
    items.into_iter().map(|item| row(item.code, item.facts, write(&item.lines)?)).collect()
}

fn row(code: String, mut facts: ItemFacts, lines: String) -> Result<ImportItem> {
    let (name, category) = (facts.name.take(), facts.category.take());
    let facts = if facts == ItemFacts::default() { None } else { Some(json(&facts)?) };
    Ok(ImportItem { code, name, category, lines, facts })
}

fn span<Line>(items: &[ItemLines<Line>], day: fn(&Line) -> Date) -> (Option<Date>, Option<Date>) {
    let days = items.iter().flat_map(|item| &item.lines).map(day);
    (days.clone().min(), days.max())
}

fn locations<Line>(items: &[ItemLines<Line>], location: fn(&Line) -> Option<&String>) -> Vec<String> {
    let names: BTreeSet<&String> = items.iter().flat_map(|item| &item.lines).filter_map(location).collect();
    names.into_iter().cloned().collect()
}

fn json(value: &impl Serialize) -> Result<String> {
    fn drop_nulls(value: &mut Value) {
        match value {
            Value::Array(values) => values.iter_mut().for_each(drop_nulls),
            Value::Object(fields) => {
                fields.retain(|_, value| !value.is_null());
                fields.values_mut().for_each(drop_nulls);
            }
            _ => {}
        }
    }
    let mut value = serde_json::to_value(value).map_err(Error::internal)?;
    drop_nulls(&mut value);
    Ok(value.to_string())
}

fn parse<T: DeserializeOwned>(text: &str) -> Option<T> {
    serde_json::from_str(text).ok()
}

fn write_visit(Visit { line, day, hour, visitor }: &Visit) -> String {
    let hour = hour.map(|hour| hour.to_string()).unwrap_or_default();
    let visitor = visitor.map(|visitor| visitor.to_string()).unwrap_or_default();
    format!("{line},{},{hour},{visitor};", Grain::Day.index(*day))
}

fn read_visit(text: &str) -> Option<Visit> {
    let mut fields = text.split(',');
    Some(Visit {
        line: fields.next()?.parse().ok()?,
        day: Grain::Day.first_day(fields.next()?.parse().ok()?),
        hour: fields.next()?.parse().ok(),
        visitor: fields.next()?.parse().ok(),
    })
}
