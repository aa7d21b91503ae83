//! Turns the lines of purchase orders into what is still to come.

use almanac_domain::{ItemFacts, ItemLines, OpenOrder};

use crate::Role;
use crate::catalogue::Catalogue;
use crate::cells::{Cells, stated};
use crate::conversion::Conversion;
use crate::memo::Memo;
use crate::sales::is_raised;
use crate::scan::{Job, Parsers};
use crate::triage::{Entry, Unused};
use crate::vocabulary::statuses::{Progress, progress};
use crate::words::some_of;

pub struct OrderReader<'a> {
    job: &'a Job<'a>,
    conversion: Option<Conversion>,
    statuses: Memo<Option<Progress>>,
    /// The row above, whose order's cells a later line may leave out.
    above: (OpenOrder, Progress),
    catalogue: Catalogue<OpenOrder>,
}

impl<'a> OrderReader<'a> {
    pub fn new(job: &'a Job<'a>, parsers: &mut Parsers) -> Self {
        let quantity = job.layout.column(Role::Quantity).or(job.layout.column(Role::Outstanding));
        let conversion = Conversion::new(job, quantity, &mut parsers.warnings);
        let above = (OpenOrder::default(), Progress::Open);
        Self { job, conversion, statuses: Memo::new(), above, catalogue: Catalogue::new() }
    }

    pub fn take(&mut self, entry: &Entry, parsers: &mut Parsers) -> Result<(), Unused> {
        let (layout, row) = (self.job.layout, entry.row);
        let mut cells = Cells { job: self.job, row, parsers };
        let mut order = OpenOrder {
            line: row.line,
            number: cells.text(Role::Order),
            location: stated(entry.location),
            supplier: stated(entry.supplier),
            ordered_on: cells.date(layout.column(Role::Date)),
            due: layout.all(Role::Due).find_map(|column| cells.date(Some(column))),
            ..OpenOrder::default()
        };
        let mut state = self.state(entry);
        // Where a line leaves out its order's own cells, the line above has them.
        if entry.continues && row.get(layout.column(Role::Supplier)).is_empty() && order.ordered_on.is_none() {
            let (above, above_state) = &self.above;
            order.number = order.number.or(above.number.clone());
            (order.ordered_on, order.due) = (above.ordered_on, order.due.or(above.due));
            state = state.or(Some(*above_state));
        }
        let state = state.unwrap_or(Progress::Open);
        self.above = (order.clone(), state);
        let why = match state {
            Progress::Open => {
                (order.quantity, order.received) = quantities(&mut cells)?;
                "a line with nothing outstanding"
            }
            Progress::Draft => "an order that is not placed yet",
            Progress::Closed => "a line that is closed",
            Progress::Cancelled => "a line that is cancelled",
        };
        let lines = self.catalogue.lines(entry, true);
        if order.outstanding() <= 0.0 {
            return Err(Unused::Skipped(why.into()));
        }
        let factor = self.conversion.as_mut().map_or(Some(1.0), |conversion| conversion.factor(row));
        (order.in_cases, order.quantity) = (factor.is_none(), order.quantity * factor.unwrap_or(1.0));
        order.received *= factor.unwrap_or(1.0);
        // The cost of a case is no unit cost.
        let cost = layout.column(Role::UnitCost).and_then(|column| cells.term(column, Role::UnitCost));
        order.unit_cost = cost.zip(factor).map(|(cost, factor)| cost / factor / cells.cost_per());
        lines.push(order);
        Ok(())
    }

    fn state(&mut self, entry: &Entry) -> Option<Progress> {
        let layout = self.job.layout;
        let mut gravest = None;
        for column in layout.all(Role::Status).filter(|column| !entry.row.cell(*column).is_empty()) {
            // Whether the bill is paid says nothing of the goods.
            if !self.job.head.terms[column].has("invoice invoiced fiscal") {
                gravest = gravest.max(self.statuses.get(entry.row.cell(column), progress).or(Some(Progress::Open)));
            }
        }
        if layout.all(Role::Cancelled).any(|column| is_raised(entry.row.cell(column))) {
            gravest = gravest.max(Some(Progress::Closed));
        }
        gravest
    }

    pub fn has_items(&self) -> bool {
        !self.catalogue.is_empty()
    }

    pub fn finish(self, warnings: &mut Vec<String>) -> Vec<ItemLines<OpenOrder>> {
        let unknown = self.statuses.texts(|state| state.is_none());
        if !unknown.is_empty() {
            let unknown = some_of(unknown);
            warnings.push(format!(
                "Counted as open: lines whose status is {unknown}. Leave them out if they will not come."
            ));
        }
        let mut items = self.catalogue.into_items();
        for item in &mut items {
            item.facts = ItemFacts { name: item.facts.name.take(), ..ItemFacts::default() };
        }
        items
    }
}

/// The units ordered and received. Where the file says what is outstanding, that holds.
fn quantities(cells: &mut Cells) -> Result<(f64, f64), Unused> {
    let layout = cells.job.layout;
    let mut read = |role: Role, column: Option<usize>| {
        column.map_or(Ok(None), |it| cells.parsers.numbers.cell(cells.row, it, role.label()))
    };
    let [ordered, received, outstanding] =
        [Role::Quantity, Role::Received, Role::Outstanding].map(|role| read(role, layout.column(role)));
    let mut cancelled = 0.0;
    for column in layout.all(Role::Returned).filter(|it| cells.job.head.terms[*it].has("cancelled")) {
        cancelled += read(Role::Returned, Some(column))?.unwrap_or(0.0).abs();
    }
    if let Ok(Some(outstanding)) = outstanding {
        for (role, figure) in [(Role::Quantity, &ordered), (Role::Received, &received)] {
            if let Some((column, problem)) = layout.column(role).zip(figure.as_ref().err()) {
                cells.lose::<()>(column, problem);
            }
        }
        let known = |figure: Result<Option<f64>, String>| figure.ok().flatten();
        let ordered = known(ordered).unwrap_or(outstanding + known(received).unwrap_or(0.0)).max(outstanding);
        return Ok((ordered, ordered - outstanding));
    }
    if let Some((column, problem)) = layout.column(Role::Outstanding).zip(outstanding.as_ref().err()) {
        if !matches!(ordered, Ok(Some(_))) {
            return Err(problem.clone().into());
        }
        cells.lose::<()>(column, problem);
    }
    let ordered = ordered?.ok_or_else(|| String::from("the quantity is empty. Fill it in, or delete the row."))?;
    Ok((ordered - cancelled, received?.unwrap_or(0.0).max(0.0)))
}
