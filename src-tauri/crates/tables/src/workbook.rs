//! Reads the sheets of an XLSX workbook as rows of text, with dates in ISO form.

use std::io::{Cursor, Read};

use almanac_domain::{Error, Result};
use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};

use crate::row::Row;
use crate::source::MOST_COLUMNS;

const MOST_UNPACKED: u64 = 1 << 30;

pub struct Workbook<'a>(Xlsx<Cursor<&'a [u8]>>);

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::bad_input(format!("This is not an .xlsx workbook, or it is damaged ({cause}). Save it as .xlsx or CSV."))
}

impl<'a> Workbook<'a> {
    /// With `start_only`, the sizes that the workbook states are taken on trust.
    pub fn open(bytes: &'a [u8], start_only: bool) -> Result<Self> {
        let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        let mut left = MOST_UNPACKED;
        for index in 0..archive.len() {
            let part = archive.by_index(index).map_err(damaged)?;
            let size = match part.size() {
                stated if start_only || stated >= left => stated,
                _ => std::io::copy(&mut part.take(left), &mut std::io::sink()).map_err(damaged)?,
            };
            left = left.saturating_sub(size);
            if left == 0 {
                return Err(Error::bad_input("The workbook unpacks to more than 1 GB. Save the sheet as CSV."));
            }
        }
        Xlsx::new(Cursor::new(bytes)).map(Self).map_err(damaged)
    }

    /// Each worksheet's name, and whether it is visible.
    pub fn sheets(&self) -> Vec<(String, bool)> {
        let sheets = self.0.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
        sheets.map(|sheet| (sheet.name.clone(), sheet.visible == SheetVisible::Visible)).collect()
    }

    /// Calls `visit` with each row that is not blank, until it returns false.
    pub fn each_row(&mut self, sheet: &str, visit: &mut dyn FnMut(&Row) -> bool) -> Result<()> {
        let mut cells = self.0.worksheet_cells_reader(sheet).map_err(damaged)?;
        let mut row = Row::default();
        while let Some(cell) = cells.next_cell().map_err(damaged)? {
            let (index, column) = cell.get_position();
            let line = index.saturating_add(1);
            if line != row.line {
                if !row.is_blank() && !visit(&row) {
                    return Ok(());
                }
                row.clear(line);
            }
            if *cell.get_value() != DataRef::Empty && (row.width()..MOST_COLUMNS).contains(&(column as usize)) {
                (row.width()..column as usize).for_each(|_| row.push("", false));
                push(&mut row, cell.get_value());
            }
        }
        if !row.is_blank() {
            visit(&row);
        }
        Ok(())
    }
}

fn push(row: &mut Row, value: &DataRef) {
    match value {
        DataRef::Int(number) => row.push(&number.to_string(), true),
        DataRef::Float(number) => row.push(&number.to_string(), true),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => row.push(text, false),
        DataRef::SharedString(text) => row.push(text, false),
        DataRef::Bool(truth) => row.push(if *truth { "TRUE" } else { "FALSE" }, false),
        DataRef::DateTime(stamp) if (0.0..2_958_466.0).contains(&stamp.as_f64()) => {
            let (year, month, day, hour, minute, ..) = stamp.to_ymd_hms_milli();
            let text = match stamp.as_f64() {
                serial if serial < 1.0 => format!("{hour:02}:{minute:02}"),
                serial if serial.fract() == 0.0 => format!("{year:04}-{month:02}-{day:02}"),
                _ => format!("{year:04}-{month:02}-{day:02} {hour:02}:{minute:02}"),
            };
            row.push(&text, false);
        }
        DataRef::DateTime(stamp) => row.push(&stamp.as_f64().to_string(), true),
        DataRef::Error(error) => row.push(&error.to_string(), false),
        DataRef::Empty => row.push("", false),
    }
}
