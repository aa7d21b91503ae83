//! Turns the bytes of a spreadsheet into sales, visits or stock. It asks where a file is ambiguous, and names a bad
//! row by its line while the good ones are read.

mod choices;
mod grain;
mod records;
mod write;

use almanac_domain::{Error, Result};
use jiff::civil::Date;

pub use choices::{Choices, DateOrder, DecimalMark, Doubt, Preview, Role, TableKind, Unsettled};
pub use grain::Grain;
pub use records::{Contents, Glance, Item, Reading, SaleLine, Sales, SetAside, Skipped, StockRow, Table, Visit};
pub use write::{Cell, write_csv, write_xlsx};

pub fn glance(_bytes: &[u8], _sheet: Option<&str>) -> Option<Glance> {
    None
}

pub fn read(_bytes: &[u8], _choices: &Choices, _today: Date) -> Result<Reading> {
    Err(Error::bad_input("Tables are not read yet."))
}
