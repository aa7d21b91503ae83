//! Finds the columns of a count that has one for each warehouse.

use almanac_domain::TableKind;

use super::fit::{is_figure, is_whole};
use super::matcher::Matcher;
use super::stock::COUNTS;
use super::{CHECKED, Warehouse};
use crate::Role;
use crate::numbers::is_number;
use crate::vocabulary::{BY_WORD, Terms, VETOES};
use crate::words::{listed, some_of};

impl Matcher<'_> {
    /// The columns of each warehouse, if the headers name several: "Stock Leeds", or only "Leeds".
    pub fn warehouses(&self) -> Vec<Warehouse> {
        let head = self.head;
        let (mut named, mut bare): (Vec<Warehouse>, Vec<Warehouse>) = Default::default();
        let says_not_stocked = head.sample.iter().any(|row| row.cells().any(|cell| cell == "not stocked"));
        for column in self.free() {
            let (header, terms) = (&head.written[column], &head.terms[column]);
            let period = self.layout.period_headers.binary_search(&column).is_ok();
            if period || header.is_empty() || !head.mostly(column, is_figure) {
                continue;
            }
            let name = place_in(header);
            let best = COUNTS.iter().filter_map(|role| Some((self.rank(column, *role)?, *role))).min();
            let plain = terms.has("qty")
                && terms.known.iter().all(|it| listed("qty warehouse store location in preferred", it));
            let role = best.map(|it| it.1).or(plain.then_some(Role::OnHand));
            let placed = terms.known.iter().all(|it| listed("warehouse store location preferred", it));
            match role {
                // Shopify heads a column with each location's own name, whatever words it has.
                None if says_not_stocked && self.roles[column].is_empty() && !terms.has("code value") => {
                    bare.push(Warehouse { name: header.clone(), columns: vec![(Role::OnHand, column)] });
                }
                _ if name.is_empty() || terms.has(VETOES) || terms.has("total sold") => {}
                Some(role) if !placed => match named.iter_mut().find(|it| it.name == name) {
                    Some(warehouse) => warehouse.columns.push((role, column)),
                    None => named.push(Warehouse { name, columns: vec![(role, column)] }),
                },
                _ if placed
                    && self.roles[column].iter().all(|it| it.0 == Role::Location)
                    && head.values(column).all(|it| is_whole(it) || !is_number(it)) =>
                {
                    bare.push(Warehouse { name: header.clone(), columns: vec![(Role::OnHand, column)] });
                }
                _ => {}
            }
        }
        // Warehouses are counted alike: all have stock on hand, or all have stock available.
        let count = |role| named.iter().filter(|it| it.columns.iter().any(|it| it.0 == role)).count();
        let shared = if count(Role::OnHand) > 1 { Role::OnHand } else { Role::Available };
        named.retain(|it| it.columns.iter().any(|it| it.0 == shared));
        let is_named = named.len() > 1;
        let warehouses = if is_named { named } else { bare };
        let parts: Vec<usize> = warehouses.iter().filter_map(|it| it.columns.iter().min().map(|it| it.1)).collect();
        let mut others = self.free();
        others.retain(|it| !warehouses.iter().flat_map(|it| &it.columns).any(|part| part.1 == *it));
        let counts = |it: &usize| {
            [Role::OnHand, Role::Available].iter().any(|role| self.rank(*it, *role).is_some_and(|rank| rank < BY_WORD))
        };
        let adds_up = others.iter().any(|it| {
            (counts(it) || head.terms[*it].has("total")) && head.has_figures(*it) && head.is_sum(*it, &parts)
        });
        let told = self.choices.kind == Some(TableKind::Stock)
            || self.title_has("stock hand")
            || says_not_stocked
            || parts.iter().any(|it| head.terms[*it].has("warehouse"));
        let alone = !others.iter().any(|it| counts(it) || self.rank(*it, Role::Quantity) == Some(0));
        // Without a word of stock anywhere, figures by shop that add up may as well be sales.
        let stock =
            is_named || told || others.iter().any(counts) || !others.iter().any(|it| head.terms[*it].has("sold sales"));
        // Figures beside nothing but the items, and without a date, can only be stock. A dozen may be months.
        let bare_list = parts.len() < 12
            && self.has(Role::Item, BY_WORD)
            && !others.iter().any(|it| {
                head.mostly(*it, is_number)
                    && !self.roles[*it].iter().any(|it| matches!(it.0, Role::Item | Role::UnitCost | Role::Price))
            });
        let sure = adds_up && stock || alone && (is_named || told || bare_list && stock);
        if sure
            && warehouses.len() > 1
            && self.layout.column(Role::OnHand).or(self.layout.column(Role::Available)).is_none()
        {
            warehouses
        } else {
            Vec::new()
        }
    }

    pub fn split_by_warehouse(&mut self) {
        let warehouses = self.warehouses();
        if warehouses.is_empty() {
            return;
        }
        for warehouse in &warehouses {
            for (role, column) in &warehouse.columns {
                self.note(*column, format!("{} at {}", role.label(), warehouse.name));
            }
        }
        // The file's own totals repeat the warehouses' figures.
        for column in self.free() {
            let repeats = |role: Role| {
                let split = warehouses.iter().flat_map(|it| &it.columns).any(|it| it.0 == role);
                self.rank(column, role).is_some() && (split || matches!(role, Role::OnHand | Role::Available))
            };
            if COUNTS.into_iter().any(repeats) || self.head.terms[column].known == ["total"] {
                self.note(column, CHECKED);
            }
        }
        let names = some_of(warehouses.iter().map(|it| &it.name));
        self.layout.warnings.push(format!("The columns are read as the stock at {names}."));
        self.layout.warehouses = warehouses;
        self.forget_locations();
    }
}

/// A header without its words for stock: "Leeds" of "Qty on hand (Leeds)".
fn place_in(header: &str) -> String {
    let mut kept = Vec::new();
    for word in header.split([' ', '_', '(', ')', '[', ']', ':', '-', '/']).filter(|word| !word.is_empty()) {
        let terms = Terms::of(word);
        let placed = terms.has("warehouse store location preferred") && !terms.has("stock balance");
        if placed || !terms.unknown.is_empty() || word.len() == 1 {
            kept.push(word);
        }
    }
    kept.join(" ")
}
