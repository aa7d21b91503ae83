//! Gives roles to columns whose headers do not settle them, by how their figures relate to the others'.

use super::fit::is_figure;
use super::matcher::Matcher;
use crate::Role;
use crate::row::Row;
use crate::vocabulary::VETOES;
use crate::vocabulary::statuses::{Progress, progress};
use crate::words::listed;

/// Every way to add or take off these many columns is tried.
const MOST_UNKNOWNS: usize = 4;
/// The rows that a sum is tried on.
const TRIED_ROWS: usize = 200;

impl Matcher<'_> {
    /// The free columns that may count goods. One figure alone could fit a sum by chance.
    fn unread_counts(&self) -> Vec<usize> {
        let head = self.head;
        let mut columns = self.free();
        columns.retain(|&it| {
            let figures = head.sample.iter().filter(|row| head.number(row, it).is_some_and(|units| units != 0.0));
            let other = head.terms[it].has(VETOES) || head.terms[it].has("code barcode line case pack invoiced total");
            !other
                && self.roles[it].iter().all(|it| it.0.is_count())
                && head.mostly(it, is_figure)
                && figures.count() > 1
        });
        columns
    }

    fn infer(&mut self, role: Role, column: usize, why: &str) {
        if self.chosen.get(&role) == Some(&None) {
            return;
        }
        if *self.layout.columns.entry(role).or_insert(column) != column {
            self.layout.more.push((role, column));
        }
        let (name, label) = (&self.head.names[column], role.label());
        self.layout.warnings.push(format!("'{name}' is read as the {label}, since {why}."));
    }

    /// What must be taken off the stock on hand to give the available stock is committed; what must be added, on order.
    pub fn explain_available(&mut self) {
        let head = self.head;
        let (Some(on_hand), Some(available)) = (self.layout.column(Role::OnHand), self.layout.column(Role::Available))
        else {
            return;
        };
        let mut unknown = self.unread_counts();
        unknown.retain(|it| self.rank(*it, Role::OnHand).or(self.rank(*it, Role::Available)).is_none());
        if unknown.is_empty() || unknown.len() > MOST_UNKNOWNS {
            return;
        }
        let figure = |row: &Row, column: usize| head.number(row, column).unwrap_or(0.0);
        let sum = |row: &Row, roles: &[Role]| -> f64 {
            roles.iter().flat_map(|role| self.layout.all(*role)).map(|column| figure(row, column).abs()).sum()
        };
        let mut fitting = Vec::new();
        for way in 0..3usize.pow(unknown.len() as u32) {
            let signs = (0..unknown.len() as u32).map(|at| [0.0, -1.0, 1.0][way / 3usize.pow(at) % 3]);
            let parts: Vec<(usize, f64)> = unknown.iter().copied().zip(signs).filter(|it| it.1 != 0.0).collect();
            let fits = |with_orders: f64| {
                head.sample.iter().take(TRIED_ROWS).all(|row| {
                    let known = figure(row, on_hand) - sum(row, &[Role::Committed, Role::Unsellable])
                        + with_orders * sum(row, &[Role::OnOrder, Role::InTransit]);
                    let rest: f64 = parts.iter().map(|(column, sign)| sign * figure(row, *column).abs()).sum();
                    (known + rest - figure(row, available)).abs() < 0.005
                })
            };
            if fits(0.0) || fits(1.0) {
                fitting.push(parts);
            }
        }
        let [parts] = &fitting[..] else { return };
        for &(column, sign) in parts {
            let role = if sign < 0.0 { Role::Committed } else { Role::OnOrder };
            self.infer(role, column, "it gives the available stock");
        }
    }

    /// What is the whole quantity on closed lines, and nothing on some open ones, has been received. The reverse is
    /// outstanding.
    pub fn explain_statuses(&mut self) {
        let (head, layout) = (self.head, &self.layout);
        let (Some(ordered), Some(status)) = (layout.column(Role::Quantity), layout.column(Role::Status)) else {
            return;
        };
        if layout.column(Role::Received).or(layout.column(Role::Outstanding)).is_some() {
            return;
        }
        let rows = &head.sample[..head.sample.len().min(TRIED_ROWS)];
        let states: Vec<Option<Progress>> = rows.iter().map(|row| progress(row.cell(status))).collect();
        let mut found = Vec::new();
        for column in self.unread_counts().into_iter().filter(|it| !head.terms[*it].has("cancelled returned shipped")) {
            let share = |row: &Row| Some(head.number(row, column).unwrap_or(0.0) / head.number(row, ordered)?);
            let ever = |state: Progress, part: f64| {
                rows.iter().zip(&states).any(|(row, its)| *its == Some(state) && share(row) == Some(part))
            };
            if rows.iter().filter_map(share).any(|part| part > 1.0) {
                continue;
            }
            match (ever(Progress::Closed, 1.0), ever(Progress::Open, 1.0)) {
                (true, false) if ever(Progress::Open, 0.0) => found.push((Role::Received, column)),
                (false, true) if ever(Progress::Closed, 0.0) => found.push((Role::Outstanding, column)),
                _ => {}
            }
        }
        if let [(role, column)] = found[..] {
            self.infer(role, column, "it agrees with the lines' statuses");
        }
    }

    /// Units beside cases are the loose ones if they never fill a case. Else they may be the same stock again.
    pub fn cases_and_loose_units(&mut self) {
        let head = self.head;
        let Some(first) = self.layout.column(Role::OnHand) else { return };
        let mut counts = self.candidates(Role::OnHand);
        counts.extend(self.free().into_iter().filter(|it| head.terms[*it].has("loose")));
        counts.insert(0, first);
        let Some(&cases) = counts.iter().find(|it| head.terms[**it].in_cases()) else { return };
        let mut packs = self.layout.column(Role::CasePack).into_iter().chain(self.candidates(Role::CasePack));
        let pack = packs.find(|it| !counts.contains(it));
        let never_fills = |units: usize, pack: usize| {
            head.has_figures(cases)
                && head.sample.iter().all(|row| match head.number(row, units).zip(head.number(row, pack)) {
                    Some((units, size)) => units < size || size <= 1.0,
                    None => true,
                })
        };
        let is_loose = |units: usize| {
            let terms = &head.terms[units];
            !terms.in_cases() && (terms.has("loose") || pack.is_some_and(|pack| never_fills(units, pack)))
        };
        let Some(&loose) = counts.iter().find(|it| is_loose(**it)) else { return };
        if first == cases || first == loose && !self.chosen.contains_key(&Role::OnHand) {
            self.layout.columns.insert(Role::OnHand, cases);
            self.layout.more.push((Role::OnHand, loose));
        }
    }

    /// A "Price unit" of 100 says that the cost beside it is for a hundred.
    pub fn price_unit(&mut self) {
        let head = self.head;
        let is_price_unit = |column: &usize| {
            let terms = &head.terms[*column];
            let headed = terms.known == ["per"]
                || terms.known.len() > 1
                    && terms.known[0] != "unit"
                    && terms.has("price")
                    && terms.known.iter().all(|it| listed("price unit per base qty", it));
            let round = |row| head.number(row, *column).is_none_or(|it| [1.0, 10.0, 100.0, 1000.0].contains(&it));
            let priced = [Role::UnitCost, Role::Price].iter().any(|role| {
                self.layout.column(*role).is_some() || self.candidates(*role).iter().any(|it| it != column)
            });
            headed && terms.unknown.is_empty() && priced && head.has_figures(*column) && head.sample.iter().all(round)
        };
        if let Some(column) = self.free().into_iter().find(is_price_unit) {
            self.layout.cost_per = Some(column);
            self.note(column, "the units that a cost is for");
        }
    }
}
