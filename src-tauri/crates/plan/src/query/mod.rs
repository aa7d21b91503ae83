//! Computes a [`DemandQuery`]: it selects items and lines, sums them by group, and then compares, sorts and cuts the rows.

mod columns;
mod groups;
mod measuring;
mod periods;
mod rows;
mod sales;
mod selection;
mod standing;
mod table;

use almanac_domain::{DemandQuery, Dimension, Error, Measure, RecordKind, Result};
pub use columns::SalesColumns;
use groups::{Grouping, MOST_GROUPS};
pub use rows::sales_behind;
use selection::Selection;
pub use selection::WEEKDAYS;
pub use table::{Caveat, Row, Table};

use crate::{Catalogue, Draft};

/// All that a query reads.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub catalogue: &'a Catalogue,
    pub sales: &'a SalesColumns,
    /// Of the chosen items, if [`needs_draft`]. Open orders, lead times and run-outs are then those that Orders shows.
    pub draft: Option<&'a Draft>,
}

/// The query's own measures, and then those that only its thresholds name.
pub fn all_measures(query: &DemandQuery) -> Vec<Measure> {
    let mut measures = Vec::new();
    for measure in query.measures.iter().copied().chain(query.having.iter().map(|threshold| threshold.measure)) {
        if !measures.contains(&measure) {
            measures.push(measure);
        }
    }
    measures
}

pub fn needs_draft(query: &DemandQuery) -> bool {
    use Measure::*;
    all_measures(query).into_iter().any(|measure| {
        matches!(measure.records(), RecordKind::OpenOrders | RecordKind::Forecast)
            || matches!(measure, CoverWeeks | CoverDays | RunOutDate | ExcessUnits | ExcessValue | LeadTimeDays)
    })
}

/// The items that the query's filters leave.
pub fn chosen_items(source: Source, query: &DemandQuery) -> Result<Vec<usize>> {
    Ok(Selection::new(source, &query.filters)?.items)
}

/// A query that the data cannot answer is an error, which says what is missing.
pub fn run(source: Source, query: &DemandQuery) -> Result<Table> {
    check(query)?;
    table::build(source, query)
}

fn check(query: &DemandQuery) -> Result<()> {
    let measures = all_measures(query);
    let compares = query.having.iter().any(|threshold| threshold.of.needs_comparison())
        || query.order.is_some_and(|order| order.aspect().needs_comparison());
    let problem = if measures.is_empty() && query.group_by.is_empty() {
        "A query needs `measures`, such as [\"units\"], or `group_by`, such as [\"supplier\"]."
    } else if query.group_by.len() > MOST_GROUPS {
        "A query groups by three dimensions at most. Leave one out."
    } else if query.compare_to.is_some() && query.period.is_none() {
        "`compare_to` needs a `period` to be compared with."
    } else if compares && query.compare_to.is_none() {
        "A rise or a fall needs both `period` and `compare_to`."
    } else if query.compare_to.is_some() && query.group_by.iter().any(|it| matches!(it, Dimension::Time(_))) {
        "Two periods cannot be compared and also cut by time. Ask for one long period by month, or for the two totals."
    } else if query.limit == Some(0) {
        "`limit` is 1 or more. Leave it out for all rows."
    } else if query.limit_within.as_ref().is_some_and(|within| !query.group_by.contains(within)) {
        "`limit_within` must be one of `group_by`."
    } else if [query.period, query.compare_to].into_iter().flatten().any(|days| days.first > days.last) {
        "A period cannot end before it starts. Swap `first` and `last`."
    } else {
        return Ok(());
    };
    Err(Error::invalid(problem))
}
