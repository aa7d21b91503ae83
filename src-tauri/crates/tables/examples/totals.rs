//! Prints what a file is read as: `cargo run -p almanac-tables --example totals -- FILE [CHOICES_AS_JSON]`.

use std::collections::BTreeSet;
use std::error::Error;

use almanac_tables::{Choices, Contents, SaleLine, read};

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let bytes = std::fs::read(arguments.next().ok_or("Name a file.")?)?;
    let choices: Choices = serde_json::from_str(&arguments.next().unwrap_or_else(|| "{}".into()))?;
    let reading = read(&bytes, &choices, almanac_domain::today().parse()?).map_err(|error| error.message)?;
    reading.preview.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
    let Some(table) = reading.table else {
        return Err(reading
            .preview
            .doubts
            .iter()
            .map(|doubt| doubt.question.as_str())
            .collect::<Vec<_>>()
            .join(" ")
            .into());
    };
    match &table.contents {
        Contents::Sales(sales) => {
            let lines = || sales.items.iter().flat_map(|item| &item.lines);
            let sum = |keep: fn(&&SaleLine) -> bool| lines().filter(keep).map(|line| line.units).sum::<f64>();
            println!("sales by {}, whole periods: {}", sales.grain.name(), sales.whole_periods);
            println!("{} items, {} lines", sales.items.len(), lines().count());
            println!("{:.2} units, {:.2} of demand", sum(|_| true), sum(|line| line.set_aside.is_none()));
            println!("{:?} to {:?}", lines().map(|line| line.day).min(), lines().map(|line| line.day).max());
            let codes: BTreeSet<_> = sales.items.iter().map(|item| &item.code).collect();
            println!("first codes: {:?}", codes.iter().take(8).collect::<Vec<_>>());
        }
        Contents::Visits(items) => {
            let mut items: Vec<_> = items.iter().collect();
            items.sort_by_key(|item| &item.code);
            for item in items {
                let visitors: BTreeSet<_> = item.lines.iter().filter_map(|visit| visit.visitor).collect();
                let latest = item.lines.iter().map(|visit| (visit.day, visit.hour)).max();
                println!("{}: {} visits, {} visitors, latest {latest:?}", item.code, item.lines.len(), visitors.len());
            }
        }
        Contents::Stock(rows) => {
            for row in rows {
                println!("{:?}", almanac_tables::StockRow { line: 0, ..row.clone() });
            }
        }
    }
    table.skipped.iter().take(20).for_each(|skipped| eprintln!("skipped line {}: {}", skipped.line, skipped.reason));
    if table.problems.is_empty() { Ok(()) } else { Err(table.problems.join("\n").into()) }
}
