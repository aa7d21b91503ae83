//! Finds the demand among the rows of a ledger, whichever way it signs them.

use std::collections::BTreeSet;

use almanac_domain::{ItemLines, SaleLine, SetAside};

use crate::Role;
use crate::memo::Memo;
use crate::row::Row;
use crate::scan::Job;
use crate::vocabulary::movements::{Movement, beside_goods_out, is_customers, movement_under};
use crate::vocabulary::{Terms, rank_of, roles};
use crate::words::{count, some_of};

pub struct Ledger {
    column: Option<usize>,
    header: Terms,
    coded: bool,
    has_goods_out: bool,
    /// It has a running balance, so each row moved goods and no two are one sale.
    balanced: bool,
    route: Option<(usize, usize)>,
    known: Memo<Option<Movement>>,
    /// Each line's item, its place among the item's lines, and its type.
    lines: Vec<(u32, u32, Option<Movement>)>,
}

impl Ledger {
    pub fn new(job: &Job) -> Option<Self> {
        let (column, route) = (job.layout.column(Role::Movement), job.layout.route);
        let rank = column.and_then(|column| rank_of(&roles(&job.head.written[column]), Role::Movement));
        let coded = rank.is_none_or(|rank| rank < 2);
        let balanced = job.head.terms.iter().any(|terms| terms.has("balance") && terms.has("qty stock"));
        (column.is_some() || route.is_some()).then(|| Self {
            column,
            header: column.map(|column| job.head.terms[column].clone()).unwrap_or_default(),
            coded,
            has_goods_out: column.is_some_and(|column| job.head.values(column).any(|code| code == "GO")),
            balanced,
            route,
            known: Memo::new(),
            lines: Vec::new(),
        })
    }

    pub fn note(&mut self, row: &Row, item: usize, line: usize) {
        let movement = match self.route {
            Some((_, to)) if is_customers(row.cell(to)) => Some(Movement::Sale),
            Some((from, _)) if is_customers(row.cell(from)) => Some(Movement::Return),
            Some(_) => Some(Movement::Other),
            None => self.known.get(row.get(self.column), |text| match beside_goods_out(text) {
                Some(movement) if self.has_goods_out => Some(movement),
                _ => movement_under(&self.header, text, self.coded),
            }),
        };
        self.lines.push((item as u32, line as u32, movement));
    }

    pub fn finish(self, items: &mut [ItemLines<SaleLine>], warnings: &mut Vec<String>) {
        let present: BTreeSet<Option<Movement>> = self.lines.iter().map(|it| it.2).collect();
        let demand = demand_among(&present, self.balanced);
        let undoes = |movement: Option<Movement>| match movement {
            Some(Movement::Credit) => present.contains(&Some(Movement::Invoice)),
            Some(Movement::Unconsumed) => demand.contains(&Some(Movement::Consumption)),
            _ => movement == Some(Movement::Return),
        };
        let (mut balance, mut net) = (0i64, 0.0);
        for (item, line, _) in self.lines.iter().filter(|it| demand.contains(&it.2)) {
            let units = items[*item as usize].lines[*line as usize].units;
            balance += i64::from(units > 0.0) - i64::from(units < 0.0);
            net += units;
        }
        // Sales outnumber their returns, so their sign is the commoner one.
        let signed = balance < 0 || balance == 0 && net < 0.0;
        let mut negated = 0;
        for (item, line, movement) in &self.lines {
            let line = &mut items[*item as usize].lines[*line as usize];
            match movement {
                _ if demand.contains(movement) && signed => line.units = -line.units + 0.0,
                _ if demand.contains(movement) => {}
                _ if undoes(*movement) => {
                    negated += usize::from(line.units > 0.0 && !signed);
                    line.units = -line.units.abs() + 0.0;
                    // A refund's own row counts, though its price be negative and its status "refunded".
                    line.set_aside = line.set_aside.filter(|why| *why != SetAside::Adjustment);
                }
                Some(Movement::Cancelled) => {
                    line.units *= if signed { -1.0 } else { 1.0 };
                    line.set_aside = (line.units > 0.0).then_some(SetAside::Cancelled);
                }
                Some(Movement::Draft) => line.set_aside = Some(SetAside::Draft),
                Some(Movement::Fee) => line.set_aside = Some(SetAside::Fee),
                _ => line.set_aside = Some(SetAside::Movement),
            }
        }
        if negated > 0 {
            let lines = count(negated, "line");
            warnings.push(format!("Counted as negative: {lines} of a refund or return with a positive quantity."));
        }
        let named = |test: &dyn Fn(Option<Movement>) -> bool| {
            some_of(self.known.texts(test).into_iter().map(|text| if text.is_empty() { "(empty)" } else { text }))
        };
        let sold = named(&|it| demand.contains(&it) || undoes(it));
        let others = named(&|it| !demand.contains(&it) && !undoes(it) && it != Some(Movement::Cancelled));
        if !others.is_empty() {
            let sold = if sold.is_empty() { "none of the rows".to_owned() } else { sold };
            warnings.push(format!("Counted as demand: {sold}. Set aside: {others}."));
        }
        let mut unknown = self.known.texts(|it| it.is_none());
        unknown.retain(|text| !text.is_empty());
        if !unknown.is_empty() {
            let fate = if demand.contains(&None) { "counted as demand" } else { "set aside" };
            warnings.push(format!("Not known as a type of movement, and {fate}: {}.", some_of(unknown)));
        }
    }
}

/// The types that are demand in a file that has these. `None` is a type that is not known.
fn demand_among(present: &BTreeSet<Option<Movement>>, balanced: bool) -> Vec<Option<Movement>> {
    use Movement::*;
    let has = |movements: &[Movement]| movements.iter().any(|it| present.contains(&Some(*it)));
    let mut demand = vec![Sale, Invoice];
    // Of an order, its shipment and its invoice, only the last counts.
    if !has(&[Invoice]) {
        demand.extend([Credit, if has(&[Shipment]) { Shipment } else { Order }]);
    } else if balanced {
        demand.push(Shipment);
    }
    let stocked = has(&[Other, Consumption]) || has(&[Receipt]) && has(&[Sale, Shipment, Issue]);
    if !stocked {
        demand.push(Receipt);
    }
    // A store of parts has no customers, and its demand is what it issues.
    if !has(&[Sale, Invoice, Shipment, Order]) {
        demand.extend([Issue, Consumption]);
    } else if !stocked && !has(&[Invoice]) {
        demand.push(Issue);
    }
    let unknown_counts = !stocked || !has(&demand);
    demand.into_iter().map(Some).chain(unknown_counts.then_some(None)).collect()
}

/// Turns a ledger that has no types, and writes what went out as negative. A few negative lines are only returns.
pub fn turn_if_signed(job: &Job, items: &mut [ItemLines<SaleLine>], warnings: &mut Vec<String>) {
    let Some(quantity) = job.layout.column(Role::Quantity) else { return };
    let (mut out, mut all, mut net) = (0, 0, 0.0);
    for line in items.iter().flat_map(|item| &item.lines) {
        out += usize::from(line.units < 0.0);
        all += usize::from(line.units != 0.0);
        net += line.units;
    }
    let terms = &job.head.terms[quantity];
    let ledger =
        terms.has("change movement out") || job.head.terms.iter().any(|it| it.has("balance") && !it.has("outstanding"));
    if out * 2 <= all {
        return;
    }
    let name = &job.head.names[quantity];
    // Goods come in seldom and in bulk, which shows even in a few rows.
    let in_bulk = out >= 3 && net > 0.0;
    if !ledger && !in_bulk && (all < 8 || out == all) {
        if all >= 8 {
            warnings.push(format!("Every figure under '{name}' is negative, so all are read as returns."));
        }
        return;
    }
    for line in items.iter_mut().flat_map(|item| &mut item.lines) {
        if line.units > 0.0 && !terms.has("out") {
            line.set_aside = Some(SetAside::Movement);
        } else if line.set_aside != Some(SetAside::Movement) {
            line.units = -line.units + 0.0;
        }
    }
    warnings.push(format!(
        "Most figures under '{name}' are negative, so those are read as sales, and the others as goods in."
    ));
}
