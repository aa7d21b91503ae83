//! Finds the column that names the items, and those that describe them.

use almanac_domain::TableKind;

use super::fit::{self, is_code, is_text};
use super::matcher::Matcher;
use crate::Role;
use crate::numbers::is_number;
use crate::vocabulary::{self, LAST_RESORT, VAGUE};

impl Matcher<'_> {
    pub fn item(&mut self) {
        // A bare "Name" or "ID" is as often a customer's or an order's, so it is the item only for want of any other.
        let head = self.head;
        let unknown = |column: &usize| self.roles[*column].is_empty() && is_text(head, *column);
        if self.free().iter().any(unknown) {
            self.forget(Role::Item, LAST_RESORT);
        }
        self.assign(Role::Item, true);
        let Some(column) = self.layout.column(Role::Item).filter(|_| !self.chosen.contains_key(&Role::Item)) else {
            return;
        };
        // A bare "Codice" that goes with the names is their code.
        let named = vocabulary::is_named(&head.written[column], Role::Item);
        if (!named || head.mostly(column, |cell| cell.contains(' '))) && !head.terms[column].has("code sku") {
            // Where each name comes once, an order's reference goes with the names too.
            let shown = |code: usize| {
                head.distinct(column).len() < head.values(column).count()
                    || matches!(self.layout.kind, TableKind::Stock | TableKind::Items)
                        && head.values(code).count() == head.values(column).count()
            };
            let goes_with = |code: &usize| {
                head.terms[*code].known == ["code"]
                    && head.determines(*code, column)
                    && (!named || head.determines(column, *code) && shown(*code) && !head.is_empty(*code))
            };
            let candidates = self.candidates(Role::Item);
            if let Some(code) = candidates.iter().find(|it| self.rank(**it, Role::Item) == Some(VAGUE) && goes_with(it))
            {
                self.layout.columns.insert(Role::Item, *code);
            }
        }
    }

    /// Runs once the figures and dates have their columns.
    pub fn describe_item(&mut self) {
        let head = self.head;
        self.find_item_headings();
        // Beside an order's lines, a bare "Name" is the order's or the customer's.
        let lines = self.layout.kind == TableKind::Sales && self.layout.periods.is_none();
        if lines && head.names.len() > 6 && !self.name_goes_with_item() {
            self.forget(Role::Name, VAGUE);
        }
        self.assign_each(&[Role::Name, Role::Location]);
        if self.layout.kind != TableKind::Orders {
            self.assign(Role::Category, false);
        }
        if self.layout.headed() == Some(Role::Item) {
            return;
        }
        if self.layout.column(Role::Item).is_none() && !self.chosen.contains_key(&Role::Item) {
            if let Some(column) = self.item_by_place() {
                self.layout.columns.insert(Role::Item, column);
            } else if let Some(column) = self.item_by_cells() {
                self.layout.columns.insert(Role::Item, column);
                self.roles[column].push((Role::Item, LAST_RESORT));
            }
        }
        self.require(Role::Item, "");
        if let Some(column) = self.layout.column(Role::Item)
            && !self.chosen.contains_key(&Role::Item)
            && self.rank(column, Role::Item).is_some_and(|rank| rank > VAGUE)
        {
            let warning = format!("No column is known as an item code, so '{}' names the items.", head.names[column]);
            self.layout.warnings.push(warning);
        }
        self.find_other_headings();
    }

    fn name_goes_with_item(&self) -> bool {
        let Some(item) = self.layout.column(Role::Item) else { return false };
        let repeats = self.head.distinct(item).len() < self.head.values(item).count();
        let goes = |name: &usize| self.head.determines(item, *name) && self.head.determines(*name, item);
        repeats && self.head.distinct(item).len() > 1 && self.candidates(Role::Name).iter().all(goes)
    }

    /// The item is the only column beside the periods, or a first column that has no header and heads groups of rows.
    fn item_by_place(&self) -> Option<usize> {
        let head = self.head;
        let mut others = self.free();
        others.retain(|it| !head.is_empty(*it) && (*it == 0 || !head.mostly(*it, is_number)));
        let first = *others.first()?;
        let alone = others.len() == 1 && self.layout.periods.is_some();
        let unnamed = head.written[first].is_empty() && !head.mostly(first, is_number);
        (alone || unnamed).then_some(first)
    }

    /// The only text in the file that is not accounted for, if it is codes.
    fn item_by_cells(&self) -> Option<usize> {
        let head = self.head;
        let mut texts = self.free();
        texts.retain(|it| is_text(head, *it));
        let [only] = texts[..] else { return None };
        let repeats = head.distinct(only).len() < head.values(only).count() || !self.layout.kind.is_demand();
        let coded = head.terms[only].known.is_empty() && head.mostly(only, is_code);
        (coded && repeats && fit::likelihood(head, only, Role::Item) > 0).then_some(only)
    }
}
