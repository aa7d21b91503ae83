//! Turns the bytes of a spreadsheet into sales, visits or stock. It asks where a file is ambiguous, and names a bad
//! row by its line while the good ones are read.

mod cadence;
mod calendar;
mod catalogue;
mod choices;
mod dates;
mod delimited;
mod fees;
mod grain;
mod header;
mod layout;
mod numbers;
mod outline;
mod periods;
mod reading;
mod records;
mod row;
mod sales;
mod scan;
mod source;
mod stock;
mod synonyms;
mod text;
mod totals;
mod triage;
mod visits;
mod when;
mod words;
mod workbook;
mod write;

pub use choices::{Choices, DateOrder, DecimalMark, Doubt, Preview, Role, TableKind, Unsettled};
pub use grain::Grain;
pub use reading::{glance, read};
pub use records::{Contents, Glance, Item, Reading, SaleLine, Sales, SetAside, Skipped, StockRow, Table, Visit};
pub use write::{Cell, write_csv, write_xlsx};
