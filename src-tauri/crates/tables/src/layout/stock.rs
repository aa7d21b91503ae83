//! The columns of a count of stock, and of the items' terms beside it or alone.

use almanac_domain::TableKind;

use super::CHECKED;
use super::fit::{is_date, is_figure};
use super::matcher::Matcher;
use crate::numbers::is_number;
use crate::vocabulary::{BY_WORD, Terms, VAGUE};
use crate::words::{key, listed};
use crate::{Role, periods};

pub const COUNTS: [Role; 7] = [
    Role::OnHand,
    Role::Available,
    Role::Committed,
    Role::Unsellable,
    Role::OnOrder,
    Role::InTransit,
    Role::Backorders,
];

impl Matcher<'_> {
    pub fn stock_or_items(&mut self) {
        self.item();
        self.breaks();
        let chosen = COUNTS.iter().any(|role| self.layout.column(*role).is_some());
        if self.choices.kind != Some(TableKind::Items) || chosen {
            self.counts();
        }
        self.terms();
        let layout = &self.layout;
        let counted = COUNTS.iter().any(|role| layout.column(*role).is_some())
            || !layout.warehouses.is_empty()
            || !layout.arrivals.is_empty();
        self.layout.kind = if counted { TableKind::Stock } else { TableKind::Items };
        if counted {
            self.beside_counts();
        } else {
            self.forget_locations();
        }
        self.describe_item();
        self.note_copies();
        let layout = &self.layout;
        let on_hand = [Role::OnHand, Role::Available].iter().any(|role| layout.column(*role).is_some());
        let described = [Role::Item, Role::Name, Role::Category];
        let says_nothing = layout.columns.keys().all(|role| described.contains(role)) && layout.breaks.is_empty();
        if !counted && says_nothing && self.choices.kind != Some(TableKind::Items) {
            self.layout.kind = TableKind::Stock;
            self.require(Role::OnHand, "");
        } else if counted && !on_hand && layout.warehouses.is_empty() {
            self.layout.warnings.push("No column is known as the stock on hand. Name it, if the file has one.".into());
        }
    }

    pub fn forget_locations(&mut self) {
        self.layout.columns.remove(&Role::Location);
        self.roles.iter_mut().for_each(|roles| roles.retain(|found| found.0 != Role::Location));
    }

    fn counts(&mut self) {
        let head = self.head;
        // What is available is net of what is committed, also where the planner calls it the stock on hand.
        if self
            .layout
            .column(Role::OnHand)
            .is_some_and(|it| self.rank(it, Role::Available) < Some(VAGUE) && self.rank(it, Role::Available).is_some())
        {
            self.rename(Role::OnHand, Role::Available);
        }
        self.arrivals();
        self.split_by_warehouse();
        for column in self.free() {
            let terms = &head.terms[column];
            // A shop's "In stock?" is a yes or a no.
            let flag = self.rank(column, Role::InStock).is_some() && self.candidates(Role::OnHand).len() > 1;
            let other = terms.has("sold sales demand returned receipt out order po change")
                && self.rank(column, Role::OnHand) >= Some(VAGUE);
            if flag || other {
                self.roles[column].retain(|found| found.0 != Role::OnHand);
            }
            // In a stock file, a plain "Quantity" is what is on hand.
            let plain = terms.has("qty case") && terms.known.iter().all(|it| listed("qty case total in base", it));
            let counts = self.rank(column, Role::Quantity).is_some_and(|rank| rank < VAGUE);
            // A total beside what is available and what is inbound has both in it.
            let all = terms.has("total") && self.has(Role::Available, VAGUE) && self.has(Role::OnOrder, VAGUE);
            if plain && counts && !all && terms.unknown.is_empty() || key(&head.written[column]) == "count" {
                self.roles[column].push((Role::OnHand, BY_WORD));
            }
        }
        self.tell_sales_orders();
        self.assign_all(Role::Unsellable, false);
        self.assign_all(Role::InTransit, false);
        self.assign_all(Role::Committed, true);
        self.assign_all(Role::OnOrder, true);
        self.assign_each(&[Role::Backorders, Role::Available]);
        if self.layout.column(Role::Available).is_some() {
            self.forget(Role::OnHand, VAGUE);
        }
        if self.layout.warehouses.is_empty() {
            self.assign(Role::OnHand, true);
        }
        self.cases_and_loose_units();
        self.drop_totals(&[Role::Committed]);
        self.drop_totals(&[Role::Unsellable]);
        self.drop_totals(&[Role::OnOrder, Role::InTransit]);
        self.explain_available();
        if let (Some(ordered), Some(moving)) = (self.layout.column(Role::OnOrder), self.layout.column(Role::InTransit))
            && head.sample.iter().all(|row| head.number(row, moving) <= head.number(row, ordered))
            && head.has_figures(moving)
        {
            let (ordered, moving) = (&head.names[ordered], &head.names[moving]);
            let warning = format!("'{moving}' is added to '{ordered}'. If it is a part of that, ignore its column.");
            self.layout.warnings.push(warning);
        }
    }

    /// Dynamics says "On order" of customers' orders, and "Ordered" of what is bought. Its total shows which is which.
    fn tell_sales_orders(&mut self) {
        let head = self.head;
        let able = |role: Role| (0..self.roles.len()).filter(|it| self.rank(*it, role).is_some()).collect::<Vec<_>>();
        let (ordered, available) = (able(Role::OnOrder), able(Role::Available));
        let [one, other] = ordered[..] else { return };
        for (sold, bought) in [(one, other), (other, one)] {
            let nets = |free: usize, total: usize| {
                let rest = |row| {
                    Some(
                        head.number(row, free)? + head.number(row, bought)?
                            - head.number(row, sold)?
                            - head.number(row, total)?,
                    )
                };
                free != total
                    && head.terms[total].has("total")
                    && head.sample.iter().all(|row| rest(row).is_some_and(|it| it.abs() < 0.005))
            };
            let shown = available.iter().find(|total| available.iter().any(|free| nets(*free, **total)));
            if let Some(total) = shown.filter(|_| !head.same(sold, bought)) {
                self.roles[sold] = vec![(Role::Committed, 0)];
                self.note(*total, CHECKED);
            }
        }
    }

    /// Of columns that are added up, leaves out one that is the sum of the others, or says it is a part of them.
    fn drop_totals(&mut self, roles: &[Role]) {
        let head = self.head;
        let columns: Vec<usize> = roles.iter().flat_map(|role| self.layout.all(*role)).collect();
        let chosen = |column: usize| self.chosen.values().any(|it| *it == Some(column));
        let mut dropped = None;
        for &column in columns.iter().rev().filter(|it| columns.len() > 1 && !chosen(**it)) {
            let others: Vec<usize> = columns.iter().copied().filter(|it| *it != column).collect();
            let words = |it: usize| head.terms[it].known.len() + head.terms[it].unknown.len();
            let general = head.terms[column].has("total")
                || others.len() > 1 && others.iter().all(|it| words(*it) > words(column));
            let rows = head.sample.iter().filter(|row| head.number(row, column).is_some_and(|it| it != 0.0)).count();
            let part = ["ofwhich", "davon", "dont", "dicui", "waarvan"]
                .iter()
                .any(|it| key(&head.written[column]).starts_with(it));
            if part || head.is_sum(column, &others) && (general || rows > 2) {
                dropped = Some(column);
                break;
            }
        }
        let Some(column) = dropped else { return };
        self.note(column, CHECKED);
        self.layout.more.retain(|it| it.1 != column);
        if let Some(role) = roles.iter().find(|role| self.layout.column(**role) == Some(column)) {
            self.layout.columns.remove(role);
            if let Some(at) = self.layout.more.iter().position(|it| it.0 == *role) {
                self.layout.columns.insert(*role, self.layout.more.remove(at).1);
            }
        }
    }

    fn arrivals(&mut self) {
        for column in self.free() {
            if let Some(arrival) = periods::arrival(column, &self.head.written[column])
                && (self.head.is_empty(column) || self.head.mostly(column, is_figure))
            {
                self.note(column, "stock on order, by its date");
                self.layout.arrivals.push(arrival);
            }
        }
    }

    fn beside_counts(&mut self) {
        let head = self.head;
        if [Role::OnOrder, Role::InTransit].iter().any(|role| self.layout.column(*role).is_some()) {
            self.assign_each(&[Role::Due, Role::Order]);
        }
        // Only the date of the count tells snapshots apart; that of a last sale or receipt does not.
        for column in self.free() {
            let terms = &head.terms[column];
            let of_count = listed("asof asofdate snapshotdate period week month", &key(&head.written[column]))
                || terms.has("date")
                    && terms.unknown.is_empty()
                    && terms.known.iter().all(|it| listed("date stock", it));
            self.roles[column].retain(|found| found.0 != Role::Date);
            if of_count
                && (head.is_empty(column)
                    || !head.mostly(column, is_number)
                    || head.mostly(column, super::fit::is_dated))
            {
                self.roles[column].push((Role::Date, VAGUE));
            }
            if holds_bins(head, column) {
                self.roles[column].retain(|found| found.0 != Role::Location);
            }
        }
        self.assign_each(&[Role::Date, Role::Location]);
        for column in self.free() {
            let terms = &head.terms[column];
            let headed =
                terms.unknown.is_empty() || Terms::of_head_word(&head.written[column]).has("bin code location date");
            let parts = terms.has("bin") && headed && !terms.has("qty hand stock size span")
                || holds_bins(head, column)
                || self.rank(column, Role::Location).is_some();
            if parts && !head.is_empty(column) && (!head.mostly(column, is_date) || terms.has("bin")) {
                self.layout.bins.push(column);
                self.note(column, "bin or lot, whose rows are added up");
            }
        }
    }
}

/// A "Location" such as "A-01-03" is a shelf, which an item may leave by the next count.
fn holds_bins(head: &crate::header::Head, column: usize) -> bool {
    let shelf = |cell: &str| {
        let words = crate::words::words(cell);
        words.iter().filter(|word| is_number(word)).count() > 1 && words.iter().all(|word| word.len() <= 3)
    };
    head.terms[column].known == ["location"] && head.mostly(column, shelf)
}
