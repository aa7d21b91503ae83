//! Reads the figures of one row so that on hand − committed + on order − backorders counts nothing twice.

use almanac_domain::{ItemStatus, OpenOrder, StockCount, fingerprint};
use jiff::civil::Date;

use super::terms::RowTerms;
use crate::Role;
use crate::cells::{Cells, Lost, stated};
use crate::dates::Spelled;
use crate::memo::Memo;
use crate::money::Amounts;
use crate::row::Row;
use crate::scan::{Job, Parsers};
use crate::triage::Entry;
use crate::vocabulary::statuses::{Condition, condition};

#[derive(Debug, Clone)]
pub struct RowCount {
    pub count: StockCount,
    /// Fingerprints of what parts this row from the item's others: its bin or lot, and its order or supplier.
    pub bin: u64,
    pub source: u64,
}

/// What a file's available stock has in it, besides what is on hand and not committed.
#[derive(Clone, Copy, Default)]
struct Formula {
    with_orders: bool,
    less_backorders: bool,
    /// The unsellable stock is beside the stock on hand, and no part of it.
    unsellable_apart: bool,
}

struct Place {
    name: Option<String>,
    columns: Vec<(Role, usize)>,
    formula: Formula,
}

pub struct Figures {
    places: Vec<Place>,
    arrivals: Vec<(usize, Option<Date>)>,
    factor: Option<Amounts>,
    /// Each row is a sale, which repeats its item's stock.
    of_sales: bool,
    conditions: Memo<Option<Condition>>,
}

impl Figures {
    pub fn new(job: &Job, parsers: &mut Parsers) -> Self {
        let Job { head, layout, choices, .. } = job;
        let mut shared: Vec<(Role, usize)> = layout.columns.iter().map(|(role, column)| (*role, *column)).collect();
        shared.extend(&layout.more);
        shared.retain(|(role, _)| role.is_count());
        let mut places = Vec::new();
        for warehouse in layout.warehouses.iter().filter(|it| choices.keeps_location(&it.name)) {
            // What is on order for all warehouses goes with the first.
            let columns = [warehouse.columns.clone(), std::mem::take(&mut shared)].concat();
            places.push((Some(warehouse.name.clone()), columns));
        }
        if layout.warehouses.is_empty() {
            places.push((None, shared));
        }
        let places = places.into_iter().map(|(name, columns)| Place { formula: formula(job, &columns), name, columns });
        let mut arrivals = Vec::new();
        for arrival in &layout.arrivals {
            let due = match parsers.calendar.read(&arrival.label, None, "", head.row.line) {
                Ok(Spelled::Day(day) | Spelled::Period(_, day)) => Some(day),
                _ => None,
            };
            arrivals.push((arrival.column, due));
        }
        let says = |term: &str| head.terms.iter().any(|terms| terms.has(term) && !terms.has("last"));
        let of_sales = says("sold") && says("date");
        Self {
            of_sales,
            places: places.collect(),
            arrivals,
            factor: Amounts::of(job, Role::UnitFactor),
            conditions: Memo::new(),
        }
    }

    pub fn read(&mut self, entry: &Entry, terms: &mut RowTerms, cells: &mut Cells) -> Vec<RowCount> {
        let (layout, row) = (cells.job.layout, entry.row);
        let day = cells.date(layout.column(Role::Date));
        let factor = cells.amount(self.factor.as_ref()).filter(|factor| *factor > 0.0 && *factor != 1.0);
        if factor.is_some() {
            terms.facts.unit = None;
        }
        let is_pack = terms.facts.unit.as_ref().is_some_and(|unit| unit.is_pack);
        let scale =
            Scale { factor: factor.unwrap_or(1.0), case: if is_pack { Some(1.0) } else { terms.facts.case_pack } };
        let order = OpenOrder {
            line: row.line,
            number: cells.text(Role::Order),
            due: cells.date(layout.column(Role::Due)),
            ..OpenOrder::default()
        };
        let state = layout.all(Role::Status).find_map(|column| self.conditions.get(row.cell(column), condition));
        // A blocked lot is no blocked item.
        let of_stock = layout
            .column(Role::Status)
            .is_some_and(|it| !layout.bins.is_empty() || cells.job.head.terms[it].has("stock"));
        let blocked = of_stock && terms.facts.status.take_if(|status| *status == ItemStatus::Blocked).is_some();
        let state = state.or(blocked.then_some(Condition::Unsellable));
        let bin =
            fingerprint(layout.bins.iter().copied().chain(layout.all(Role::Status)).map(|column| row.cell(column)));
        let source =
            fingerprint([entry.supplier, row.get(layout.column(Role::Order)), row.get(layout.column(Role::Due))]);
        let source = if self.of_sales { u64::from(row.line) } else { source };
        let mut counts = Vec::new();
        for (at, place) in self.places.iter().enumerate() {
            let location = place.name.clone().or_else(|| stated(entry.location));
            let order = OpenOrder { location: location.clone(), ..order.clone() };
            let mut count = StockCount { line: row.line, location, day, ..place.read(&scale, &order, cells) };
            if at == 0 && !self.arrivals.is_empty() {
                count.on_order = Some(dated_orders(&self.arrivals, count.on_order.take(), &scale, &order, cells));
            }
            let named = count.location.as_deref().and_then(|name| self.conditions.get(name, condition));
            match state.or(named) {
                Some(Condition::Unsellable) => count.committed = count.on_hand.map(|units| units.max(0.0)),
                Some(Condition::InTransit) if named.is_some() || count.on_order.is_none() => {
                    let quantity = count.on_hand.replace(0.0).unwrap_or(0.0);
                    let moving = OpenOrder { quantity, in_cases: count.in_cases, ..order };
                    count.on_order.get_or_insert_default().extend((quantity > 0.0).then_some(moving));
                }
                _ => {}
            }
            counts.push(RowCount { count, bin, source });
        }
        counts
    }
}

/// The base units in one of the row's units, and in a case.
struct Scale {
    factor: f64,
    case: Option<f64>,
}

/// The figure of one column, and whether it is still in cases.
fn figure(role: Role, column: usize, scale: &Scale, cells: &mut Cells) -> Result<Option<(f64, bool)>, Lost> {
    let value = match role {
        Role::OnHand | Role::Available => cells.signed(column, role)?,
        // Some systems write what is to go out with a minus.
        Role::Committed | Role::Unsellable => cells.signed(column, role)?.map(f64::abs),
        _ => cells.unsigned(column, role)?,
    };
    let Some(value) = value else { return Ok(None) };
    Ok(Some(match scale.case {
        _ if !cells.job.head.terms[column].in_cases() => (value * scale.factor, false),
        Some(size) => (value * size, false),
        None => (value, true),
    }))
}

impl Place {
    fn read(&self, scale: &Scale, order: &OpenOrder, cells: &mut Cells) -> StockCount {
        let (mut orders, mut orders_lost) = (None::<Vec<OpenOrder>>, false);
        let (mut sums, mut in_cases) = ([None::<f64>; 5], None);
        const SUMMED: [Role; 5] = [Role::OnHand, Role::Available, Role::Committed, Role::Unsellable, Role::Backorders];
        for &(role, column) in &self.columns {
            let found = figure(role, column, scale, cells);
            let Some(at) = SUMMED.iter().position(|it| *it == role) else {
                orders_lost |= found.is_err();
                let ordered = found.ok().flatten().filter(|(quantity, _)| *quantity > 0.0);
                let open = ordered.map(|(quantity, in_cases)| OpenOrder { quantity, in_cases, ..order.clone() });
                orders.get_or_insert_default().extend(open);
                continue;
            };
            match found {
                Ok(Some((units, cases))) if units != 0.0 && *in_cases.get_or_insert(cases) != cases => {
                    cells.lose::<()>(column, "cases and units cannot be added, as the row has no case pack. Add one.");
                }
                Ok(Some((units, _))) => *sums[at].get_or_insert(0.0) += units,
                // A blank among committed units says that none are.
                Ok(None) if at > 1 => _ = sums[at].get_or_insert(0.0),
                _ => {}
            }
        }
        let [on_hand, available, committed, unsellable, backorders] = sums;
        let Formula { with_orders, less_backorders, unsellable_apart } = self.formula;
        let (waiting, spoilt) = (backorders.unwrap_or(0.0), unsellable.unwrap_or(0.0));
        let ordered: f64 = orders.iter().flatten().map(|order| order.quantity).sum();
        let free = available
            .map(|units| units - if with_orders { ordered } else { 0.0 } + if less_backorders { waiting } else { 0.0 });
        let held = committed.or(unsellable).map(|_| committed.unwrap_or(0.0) + spoilt);
        let on_hand = match on_hand {
            Some(units) if unsellable_apart => Some(units + spoilt),
            None => free.map(|free| free + held.unwrap_or(0.0)),
            units => units,
        };
        let mut committed = match on_hand.zip(free) {
            Some((units, free)) => Some(held.unwrap_or(0.0).max(units - free)),
            None => held,
        };
        // What is committed beyond the stock is the backorders again.
        if let Some((committed, units)) = committed.as_mut().zip(on_hand) {
            *committed -= (*committed - units.max(0.0)).max(0.0).min(waiting);
        }
        let on_order = orders.filter(|orders| !orders_lost || !orders.is_empty());
        StockCount {
            on_hand,
            committed,
            backorders,
            on_order,
            in_cases: in_cases.unwrap_or(false),
            ..StockCount::default()
        }
    }
}

/// The orders of columns such as "Arrives 2024-04-15". A plain on-order figure beside them has them in it.
fn dated_orders(
    arrivals: &[(usize, Option<Date>)],
    undated: Option<Vec<OpenOrder>>,
    scale: &Scale,
    order: &OpenOrder,
    cells: &mut Cells,
) -> Vec<OpenOrder> {
    let mut orders = Vec::new();
    for &(column, due) in arrivals {
        if let Ok(Some((quantity, in_cases))) = figure(Role::OnOrder, column, scale, cells) {
            orders.push(OpenOrder { quantity, in_cases, due, ..order.clone() });
        }
    }
    let mut dated: f64 = orders.iter().map(|order| order.quantity).sum();
    for mut rest in undated.into_iter().flatten() {
        let covered = rest.quantity.min(dated);
        (rest.quantity, dated) = (rest.quantity - covered, dated - covered);
        orders.push(rest);
    }
    orders.retain(|order| order.quantity > 0.0);
    orders
}

/// The formula that gives the available stock in most of the sample's rows.
fn formula(job: &Job, columns: &[(Role, usize)]) -> Formula {
    let head = job.head;
    let of = |role: Role| columns.iter().filter(move |it| it.0 == role).map(|it| it.1);
    let named_apart = of(Role::OnHand).any(|column| {
        head.terms[column].has("unrestricted available")
            || crate::words::listed("labst freiverwendbar", &crate::words::key(&head.written[column]))
    });
    let plain = Formula { unsellable_apart: named_apart, ..Formula::default() };
    if of(Role::OnHand).next().is_none() || of(Role::Available).next().is_none() {
        return plain;
    }
    let sum = |row: &Row, role: Role| of(role).filter_map(|column| head.number(row, column)).sum::<f64>();
    let all_held = of(Role::Committed).next().is_some();
    // Where the committed stock has no column, a formula can only be shown to give too little.
    let misses = |formula: &Formula| {
        let missed = |row: &&Row| {
            let mut free = sum(row, Role::OnHand) - sum(row, Role::Committed).abs();
            for (counts, units) in [
                (formula.with_orders, sum(row, Role::OnOrder) + sum(row, Role::InTransit)),
                (formula.less_backorders, -sum(row, Role::Backorders)),
                (!formula.unsellable_apart, -sum(row, Role::Unsellable).abs()),
            ] {
                free += if counts { units } else { 0.0 };
            }
            let available = sum(row, Role::Available);
            let exact = (available - free).abs() < 0.005 || available == 0.0 && free < 0.0;
            !exact && (all_held || available > free || formula.less_backorders && sum(row, Role::Backorders) > 0.0)
        };
        let unexplained = |row: &&Row| !formula.less_backorders && sum(row, Role::Backorders) > 0.0;
        (
            head.sample.iter().filter(missed).count(),
            if all_held { 0 } else { head.sample.iter().filter(unexplained).count() },
        )
    };
    let others = (0..8).map(|bits| Formula {
        with_orders: bits & 4 != 0,
        less_backorders: bits & 2 != 0,
        unsellable_apart: bits & 1 != 0,
    });
    [plain].into_iter().chain(others).min_by_key(misses).unwrap_or(plain)
}
