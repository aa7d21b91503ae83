//! Writes a table for a spreadsheet to open. Text never becomes a formula.

use almanac_domain::{Error, Result};
use rust_xlsxwriter::{Format, Workbook, XlsxError};

#[derive(Debug, Clone, PartialEq)]
pub enum Cell {
    Text(String),
    Number(f64),
    Empty,
}

/// One sheet with a bold, frozen header and fitted widths.
pub fn write_xlsx(sheet: &str, headers: &[&str], rows: &[Vec<Cell>]) -> Result<Vec<u8>> {
    workbook(sheet, headers, rows)
        .map_err(|cause| Error::invalid(format!("This does not fit in a workbook ({cause}). Export it as CSV.")))
}

fn workbook(name: &str, headers: &[&str], rows: &[Vec<Cell>]) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    let name: String = name.chars().filter(|c| !"[]:*?/\\'".contains(*c)).take(31).collect();
    if !name.trim().is_empty() {
        sheet.set_name(name)?;
    }
    let bold = Format::new().set_bold();
    for (column, header) in (0..=u16::MAX).zip(headers) {
        sheet.write_string_with_format(0, column, *header, &bold)?;
    }
    for (row, cells) in (1..).zip(rows) {
        for (column, cell) in (0..=u16::MAX).zip(cells) {
            match cell {
                Cell::Text(text) => sheet.write_string(row, column, text)?,
                Cell::Number(number) if number.is_finite() => sheet.write_number(row, column, *number)?,
                Cell::Number(_) | Cell::Empty => continue,
            };
        }
    }
    sheet.set_freeze_panes(1, 0)?.autofit();
    workbook.save_to_buffer()
}

/// UTF-8 with the byte order mark that Excel needs, and an apostrophe before text that it would run as a formula.
pub fn write_csv(headers: &[&str], rows: &[Vec<Cell>]) -> Result<Vec<u8>> {
    let mut writer =
        csv::WriterBuilder::new().flexible(true).terminator(csv::Terminator::CRLF).from_writer(Vec::from("\u{FEFF}"));
    writer.write_record(headers.iter().map(|header| inert(header))).map_err(Error::internal)?;
    for row in rows {
        let cells = row.iter().map(|cell| match cell {
            Cell::Text(text) => inert(text),
            // Adding zero turns -0 into 0.
            Cell::Number(number) if number.is_finite() => (number + 0.0).to_string(),
            Cell::Number(_) | Cell::Empty => String::new(),
        });
        writer.write_record(cells).map_err(Error::internal)?;
    }
    writer.into_inner().map_err(Error::internal)
}

fn inert(text: &str) -> String {
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text.to_owned() }
}
