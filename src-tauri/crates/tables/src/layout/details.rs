//! The columns beside a sale's figures: its money, its order, and what to group it by.

use super::fit::{BY_CELLS, is_text};
use super::matcher::Matcher;
use crate::Role;
use crate::vocabulary::VAGUE;
use crate::vocabulary::statuses::yes_or_no;
use crate::words::{key, listed};

/// Each one multiplies the rows of details that are stored.
const MOST_DIMENSIONS: usize = 8;

impl Matcher<'_> {
    /// A bare "Total" may be the whole order's, or have tax in it, and a "Price" may be the whole line's.
    pub fn revenue(&mut self) {
        let head = self.head;
        let Some(quantity) = self.layout.priced_units.or(self.layout.column(Role::Quantity)) else { return };
        let price = self.layout.column(Role::Price);
        let is_the_lines = |column: usize| {
            let Some(price) = price else {
                return self.layout.column(Role::Movement).is_none_or(|it| self.rank(it, Role::Movement) > Some(1))
                    && head.values(column).count() * 10 >= head.values(quantity).count() * 9;
            };
            let discounted = |row| {
                let ratio = head.number(row, column)? / (head.number(row, price)? * head.number(row, quantity)?);
                Some((0.3..1.01).contains(&ratio.abs()))
            };
            let (rows, fitting) =
                (head.values(price).count(), head.sample.iter().filter(|row| discounted(row) == Some(true)));
            fitting.count() * 10 >= rows * 9
        };
        let mut others = self.candidates(Role::Revenue);
        others.retain(|column| self.rank(*column, Role::Revenue) == Some(VAGUE) && !is_the_lines(*column));
        for column in others {
            self.roles[column].retain(|found| found.0 != Role::Revenue);
        }
        self.assign(Role::Revenue, false);
    }

    pub fn order_number(&mut self) {
        let head = self.head;
        for column in self.free() {
            // A customer's own purchase order is the last resort.
            if head.terms[column].has("po purchase") {
                self.roles[column].iter_mut().filter(|found| found.0 == Role::Order).for_each(|found| found.1 = VAGUE);
            }
            // Shopify calls an order's number its name, and QuickBooks its "Num".
            let name = key(&head.written[column]);
            let hashed = name == "name" && head.mostly(column, |cell| cell.starts_with('#'));
            let shopify = name == "name" && head.written.iter().any(|it| key(it).starts_with("lineitem"));
            if hashed || shopify || listed("num number reference ref", &name) {
                self.roles[column].push((Role::Order, if name == "name" { 0 } else { BY_CELLS }));
            } else if name == "name" && self.layout.column(Role::Movement).is_some() {
                self.roles[column].push((Role::Customer, BY_CELLS));
            }
        }
        self.assign_each(&[Role::Order, Role::Customer]);
    }

    pub fn dimensions(&mut self) {
        let head = self.head;
        if self.layout.column(Role::Customer).is_some_and(|it| head.values(it).any(|cell| cell.contains('@'))) {
            self.layout.columns.remove(&Role::Customer);
        }
        let mut found = Vec::new();
        for column in self.free() {
            let (values, terms) = (head.distinct(column).len(), &head.terms[column]);
            let few = values <= 12 || values <= 100 && values * 3 <= head.values(column).count();
            let apart = terms.has("personal note contact description unit date time tax currency barcode")
                || terms.has("status") && !key(&head.written[column]).contains("state")
                || head.mostly(column, |cell| yes_or_no(cell).is_some()) && terms.known.is_empty()
                || terms.has("name")
                    && !terms.has("store group category location warehouse")
                    && terms.unknown.is_empty()
                || listed("firstname lastname surname fullname vorname nachname", &key(&head.written[column]));
            let identifies = [Role::Order, Role::Customer].iter().any(|role| self.rank(column, *role).is_some());
            let private = |cell: &str| {
                cell.len() > 60 || cell.contains('@') || cell.bytes().filter(u8::is_ascii_digit).count() > 6
            };
            let labels = is_text(head, column) && !head.written[column].is_empty() && !head.values(column).any(private);
            if few && labels && !apart && !identifies && !super::suspects::looks_decisive(head, column) {
                found.push((values < 2, column));
            }
        }
        found.sort_unstable();
        for (_, column) in found.into_iter().take(MOST_DIMENSIONS) {
            self.layout.dimensions.push(column);
            self.note(column, "kept for grouping");
        }
        self.layout.dimensions.sort_unstable();
    }
}
