//! An order list as a spreadsheet.

use std::path::Path;

use almanac_domain::{Currency, Error, OrderLine, OrderList, Result};
use almanac_tables::{Cell, write_csv, write_xlsx};

const HEADERS: [&str; 13] = [
    "Supplier",
    "Item",
    "Name",
    "Quantity",
    "Cost",
    "Target",
    "Position",
    "Service",
    "As of",
    "Exceptions",
    "Steps",
    "Currency",
    "Location",
];

/// XLSX or CSV, as the file's name says. The lines to order come first, by supplier.
pub fn export_order(order: &OrderList, file: &Path) -> Result<()> {
    let mut lines: Vec<&OrderLine> = order.lines.iter().collect();
    lines.sort_by_key(|line| (line.facts.quantity == 0.0, &line.facts.supplier, &line.facts.item));
    let row = |line: &&OrderLine| {
        vec![
            text(line.facts.supplier.as_deref().unwrap_or_default()),
            text(&line.facts.item),
            text(&line.facts.name),
            Cell::Number(line.facts.quantity),
            line.facts.cost.map_or(Cell::Empty, Cell::Number),
            Cell::Number(line.facts.target),
            Cell::Number(line.facts.position),
            Cell::Number(line.facts.service),
            text(&order.as_of.to_string()),
            text(&line.flags.join(" ")),
            text(&line.steps.join(" ")),
            text(line.facts.currency.as_ref().map_or("", Currency::as_str)),
            text(line.facts.location.as_deref().unwrap_or_default()),
        ]
    };
    let rows: Vec<Vec<Cell>> = lines.iter().map(row).collect();
    write_table(file, "Order", &HEADERS, &rows)
}

pub(super) fn text(text: &str) -> Cell {
    if text.is_empty() { Cell::Empty } else { Cell::Text(text.to_owned()) }
}

pub(super) fn extension(file: &Path) -> String {
    file.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub(super) fn write_table(file: &Path, sheet: &str, headers: &[&str], rows: &[Vec<Cell>]) -> Result<()> {
    let bytes = match extension(file).as_str() {
        "xlsx" => write_xlsx(sheet, headers, rows)?,
        "csv" => write_csv(headers, rows)?,
        _ => return Err(Error::invalid("An order is exported as XLSX or CSV. End the file's name in .xlsx or .csv.")),
    };
    std::fs::write(file, bytes).map_err(|error| Error::io("write", file, &error))
}
