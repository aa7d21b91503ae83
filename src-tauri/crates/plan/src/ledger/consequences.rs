//! What an import did to the data that was there.

use almanac_domain::{Currency, Days, Grain};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Applied {
    pub consequences: Vec<Consequence>,
    /// How many of its items or suppliers an earlier file of its kind had.
    pub known: usize,
    /// It changes so much of what it replaces that it may be the wrong file.
    pub replaces_much: bool,
}

impl Applied {
    pub(super) fn say(&mut self, consequence: Consequence) {
        self.consequences.push(consequence);
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum Consequence {
    /// `after` is what the new file has for the same items and days.
    ReplacesSales {
        files: Vec<String>,
        days: Days,
        before: f64,
        after: f64,
        revenue: Option<(f64, Option<Currency>)>,
    },
    ReplacesVisits {
        file: String,
        days: Days,
    },
    /// The other file is of another source.
    AddsTo {
        file: String,
        days: Days,
    },
    /// Its columns differ from this file's, but its figures repeat or continue them.
    SameSourceAs {
        file: String,
    },
    /// Rows far from the file's other days, which replace no range.
    StrayRows {
        rows: usize,
    },
    /// Items that it does not name, and whose sales on its days stay.
    KeepsSales {
        items: usize,
    },
    /// Items that it does not name, and whose sales on its days are gone.
    DropsSales {
        items: usize,
    },
    /// It lacks regular sellers, so its days are unknown for them, and not zero.
    Partial {
        items: usize,
        categories: Vec<String>,
    },
    ChangesGrain {
        from: Grain,
        to: Grain,
    },
    /// `value` is at the unit costs on file.
    ReplacesCounts {
        files: Vec<String>,
        items: usize,
        before: f64,
        after: f64,
        value: Option<(f64, f64)>,
        /// The file names no location, so it might be another warehouse's.
        is_unplaced: bool,
    },
    KeepsCounts {
        items: usize,
    },
    /// It does not state open orders.
    KeepsOrders {
        units: f64,
    },
    ReplacesOrders {
        before: f64,
        after: f64,
    },
    /// The open orders of the suppliers that it does not name.
    KeepsOtherOrders {
        units: f64,
    },
    ChangesTerms {
        records: usize,
    },
    /// Codes that differ from known ones only as a spreadsheet changes them. The example is as written, then as known.
    MatchesCodes {
        codes: usize,
        example: (String, String),
    },
}
