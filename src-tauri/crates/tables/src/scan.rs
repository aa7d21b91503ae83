//! One pass over the rows, with one date order and one decimal mark.

use almanac_domain::{Error, Result};
use jiff::civil::Date;

use crate::calendar::Calendar;
use crate::header::Head;
use crate::layout::Layout;
use crate::numbers::Numbers;
use crate::row::Row;
use crate::sales::SalesReader;
use crate::stock::StockReader;
use crate::triage::{Triage, Unused};
use crate::visits::VisitReader;
use crate::words::count;
use crate::{Choices, Contents, DateOrder, DecimalMark, Doubt, Skipped, Table, TableKind};

const MOST_PROBLEMS: usize = 1000;
const MOST_ROWS: usize = 20_000_000;

pub struct Job<'a> {
    pub head: &'a Head,
    pub layout: &'a Layout,
    pub choices: &'a Choices,
    pub today: Date,
    pub delimiter: Option<u8>,
}

pub struct Parsers {
    pub calendar: Calendar,
    pub numbers: Numbers,
}

enum Reader<'a> {
    Sales(Box<SalesReader<'a>>),
    Visits(VisitReader),
    Stock(StockReader<'a>),
}

pub struct Scan<'a> {
    job: &'a Job<'a>,
    pub parsers: Parsers,
    pub triage: Triage<'a>,
    reader: Reader<'a>,
    rows_read: usize,
    rows_used: usize,
    skipped: Vec<Skipped>,
    problems: Vec<(u32, String)>,
    unlisted: usize,
}

impl<'a> Scan<'a> {
    pub fn new(job: &'a Job<'a>, order: DateOrder, mark: DecimalMark) -> Self {
        let mut parsers = Parsers { calendar: Calendar::new(order, job.today), numbers: Numbers::new(mark) };
        let reader = match job.layout.kind {
            TableKind::Sales => Reader::Sales(Box::new(SalesReader::new(job, &mut parsers))),
            TableKind::Visits => Reader::Visits(VisitReader::new(job)),
            TableKind::Stock => Reader::Stock(StockReader::new(job)),
        };
        let triage = Triage::new(job.head, job.layout, job.choices, job.delimiter.is_none());
        let (skipped, problems) = Default::default();
        Self { job, parsers, triage, reader, rows_read: 0, rows_used: 0, skipped, problems, unlisted: 0 }
    }

    /// False where the table ends.
    pub fn take(&mut self, row: &Row) -> bool {
        if row.line <= self.job.head.last_line {
            return true;
        }
        self.rows_read += 1;
        if self.rows_read > MOST_ROWS {
            return false;
        }
        if self.triage.starts_another_table(row) {
            let problem = "a table with other columns starts here, and is not read. Save it as a file of its own.";
            self.problems.push((row.line, problem.into()));
            return false;
        }
        let outcome = self.triage.sort(row).and_then(|entry| match &mut self.reader {
            Reader::Sales(reader) => reader.take(&entry, &mut self.parsers),
            Reader::Visits(reader) => reader.take(&entry, &mut self.parsers),
            Reader::Stock(reader) => reader.take(&entry, &mut self.parsers),
        });
        match outcome {
            Ok(()) => self.rows_used += 1,
            Err(Unused::Skipped(reason)) => self.skipped.push(Skipped { line: row.line, reason }),
            Err(Unused::Problem(_)) if self.problems.len() >= MOST_PROBLEMS => self.unlisted += 1,
            Err(Unused::Problem(problem)) => self.problems.push((row.line, problem)),
        }
        true
    }

    pub fn finish(mut self, warnings: &mut Vec<String>) -> Result<Result<Table, Doubt>> {
        if self.rows_read > MOST_ROWS {
            return Err(Error::bad_input("The file has more than 20,000,000 rows. Export it in parts, a year each."));
        }
        if self.rows_used == 0 {
            return Err(Error::bad_input(match self.problems.first() {
                Some((line, problem)) => format!("No row can be read. On line {line}, {problem}"),
                None => "The file has a header and no rows of figures. Export it again.".into(),
            }));
        }
        for (rows, what) in [
            (self.triage.named_only, "The description stands in for an empty item code"),
            (self.triage.carried, "An empty item cell is read as the item above it"),
        ] {
            if rows > 0 {
                warnings.push(format!("{what}, in {}.", count(rows, "row")));
            }
        }
        let contents = match self.reader {
            Reader::Sales(mut reader) => {
                let room = MOST_PROBLEMS.saturating_sub(self.problems.len());
                self.unlisted += reader.bad_cells.len().saturating_sub(room);
                self.problems.extend(reader.bad_cells.drain(..).take(room));
                match reader.finish(&mut self.skipped, warnings)? {
                    Ok(sales) => Contents::Sales(sales),
                    Err(doubt) => return Ok(Err(doubt)),
                }
            }
            Reader::Visits(reader) => Contents::Visits(reader.finish()),
            Reader::Stock(reader) => Contents::Stock(reader.finish(&mut self.skipped, warnings)),
        };
        self.skipped.sort_by_key(|skipped| skipped.line);
        self.problems.sort_by_key(|(line, _)| *line);
        let mut problems: Vec<_> =
            self.problems.iter().map(|(line, problem)| format!("line {line}: {problem}")).collect();
        if self.unlisted > 0 {
            problems.push(format!("Not listed: {} more.", self.unlisted));
        }
        Ok(Ok(Table { contents, rows_read: self.rows_read, skipped: self.skipped, problems }))
    }
}
