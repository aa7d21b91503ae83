//! Turns the rows of an access log into visits.

use almanac_domain::{ItemLines, Visit, fingerprint};

use crate::Role;
use crate::catalogue::Catalogue;
use crate::dates::{self, Spelled};
use crate::numbers::{is_dash, is_nothing};
use crate::scan::{Job, Parsers};
use crate::triage::{Entry, Unused};
use crate::when::When;

pub struct VisitReader {
    when: When,
    hour: Option<usize>,
    visitor: Option<usize>,
    catalogue: Catalogue<Visit>,
}

impl VisitReader {
    pub fn new(job: &Job) -> Self {
        let (hour, visitor) = (job.layout.column(Role::Hour), job.layout.column(Role::Visitor));
        Self { when: When::new(job.head, job.layout), hour, visitor, catalogue: Catalogue::new() }
    }

    pub fn take(&mut self, entry: &Entry, parsers: &mut Parsers) -> Result<(), Unused> {
        let (Spelled::Day(day) | Spelled::Period(_, day)) = self.when.read(entry, &mut parsers.calendar)? else {
            return Err(format!("the date '{}' has no year. Write it as YYYY-MM-DD.", entry.when).into());
        };
        let hour = match entry.row.get(self.hour) {
            text if is_nothing(text) => dates::hour(entry.when),
            text => {
                let hour = dates::hour(text).or_else(|| dates::clock_hour(text));
                if hour.is_none() {
                    let problem =
                        || format!("the hour '{text}' is not a time of day. Write it as 0 to 23. The visit counts.");
                    parsers.problems.add(entry.row.line, problem);
                }
                hour
            }
        };
        let visitor = Some(entry.row.get(self.visitor)).filter(|text| !is_nothing(text) && !is_dash(text));
        let visit = Visit { line: entry.row.line, day, hour, visitor: visitor.map(|text| fingerprint([text])) };
        self.catalogue.lines(entry, true).push(visit);
        Ok(())
    }

    pub fn finish(self) -> Vec<ItemLines<Visit>> {
        self.catalogue.into_items()
    }
}
