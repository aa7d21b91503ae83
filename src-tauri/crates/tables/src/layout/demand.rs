//! The columns of sales and of visit logs.

use super::CHECKED;
use super::fit::{self, BY_CELLS, is_date, is_dated, is_whole};
use super::matcher::Matcher;
use crate::numbers::{digits, is_number};
use crate::periods::Run;
use crate::vocabulary::VAGUE;
use crate::words::{count, key, listed};
use crate::{Doubt, Role, Unsettled};

const DATE_PARTS: [Role; 5] = [Role::Year, Role::Day, Role::Week, Role::Month, Role::Quarter];

impl Matcher<'_> {
    pub fn sales(&mut self) {
        self.item();
        // Earlier releases knew a row's type as its status, and remember it so.
        if self.layout.column(Role::Status).is_some_and(|it| self.rank(it, Role::Movement).is_some())
            && !self.chosen.contains_key(&Role::Movement)
        {
            self.rename(Role::Status, Role::Movement);
            self.chosen.remove(&Role::Status);
        }
        // Each item has a row for each measure, which it has not for a category.
        for column in self.candidates(Role::Measure) {
            let item = self.layout.column(Role::Item);
            if self.rank(column, Role::Measure) == Some(BY_CELLS)
                && item.is_some_and(|it| self.head.determines(it, column))
            {
                self.roles[column].retain(|found| found.0 != Role::Measure);
            }
        }
        self.assign_all(Role::Measure, false);
        if self.runs.is_empty() {
            self.sales_rows();
        } else {
            self.period_columns();
        }
        self.assign_each(&[Role::Unit, Role::UnitFactor, Role::Price, Role::Currency, Role::Supplier, Role::Customer]);
        let terms = self.layout.column(Role::Quantity).map(|column| &self.head.terms[column]);
        if terms.is_some_and(|terms| terms.in_cases())
            || self.layout.column(Role::Unit).is_some()
            || self.layout.periods.as_ref().is_some_and(Run::in_cases)
        {
            self.assign(Role::CasePack, false);
        }
        self.describe_item();
        if self.layout.periods.is_none() {
            self.order_number();
        }
        self.note_copies();
        let counts = self.candidates(Role::OnHand).iter().any(|it| self.rank(*it, Role::OnHand) < Some(VAGUE));
        let ledger = self.layout.column(Role::Movement).or(self.layout.column(Role::QuantityIn)).is_some();
        if counts && !ledger && self.choices.kind.is_none() && !self.choices.not_stock {
            let warning = "The file is read as sales, and its stock on hand is not read. Import it again with \
                --as stock for that: a figure that is repeated on each of an item's lines counts once.";
            self.layout.warnings.push(warning.into());
        }
        self.dimensions();
    }

    fn period_columns(&mut self) {
        let mut runs = std::mem::take(&mut self.runs);
        // Of months and the quarters that sum them, the months are the longer run.
        let longest = runs.iter().map(|run| run.columns.len()).max().unwrap_or(0);
        runs.sort_by_key(|run| std::cmp::Reverse((run.columns.len() * 2 > longest, run.fit(), run.columns.len())));
        let best = runs.remove(0);
        runs.retain(|run| run.fit() == best.fit() && run.same_periods(&best) && run.columns.len() * 2 > longest);
        if !runs.is_empty() {
            let tied: Vec<usize> = [&best].into_iter().chain(&runs).map(|run| run.columns[0].column).collect();
            self.ask_between(Role::Quantity, &tied);
        }
        let span = best.columns[0].column..best.columns[best.columns.len() - 1].column;
        let mut left_out = Vec::new();
        for column in 0..self.roles.len() {
            let period = self.layout.period_headers.binary_search(&column).is_ok();
            let odd = !period && span.contains(&column) && self.head.mostly(column, is_number);
            if odd || period && best.columns.binary_search_by_key(&column, |it| it.column).is_err() {
                left_out.push(&self.head.names[column]);
            }
        }
        if let Some(name) = left_out.first() {
            let number = count(left_out.len(), "column");
            self.layout.warnings.push(format!("Not counted as periods of units: {number}, starting with '{name}'."));
        }
        self.layout.periods = Some(best);
        self.assign(Role::Year, false);
    }

    fn dates(&mut self, advice: &str) {
        if !DATE_PARTS[1..].iter().any(|role| self.layout.column(*role).is_some()) {
            self.assign(Role::Date, true);
        }
        self.assign_each(&DATE_PARTS);
        let head = self.head;
        // A "Day" of weekday names is no part of a date.
        if let Some(day) = self.layout.column(Role::Day)
            && !head.mostly(day, |cell| is_dated(cell) || digits(cell).is_some())
        {
            self.layout.columns.remove(&Role::Day);
        }
        if self.layout.when().is_none() && !self.chosen.contains_key(&Role::Date) {
            let mut dated = self.free();
            dated.retain(|column| head.mostly(*column, is_date));
            if let [only] = dated[..] {
                self.layout.columns.insert(Role::Date, only);
            }
        }
        match self.layout.when() {
            None => self.require(Role::Date, advice),
            Some((role, column)) if role != Role::Date && key(&head.written[column]).contains("fiscal") => {
                let name = &head.names[column];
                self.layout
                    .warnings
                    .push(format!("'{name}' is read as the calendar's, with the year starting in January."));
            }
            Some(_) => {}
        }
    }

    fn sales_rows(&mut self) {
        self.assign(Role::Movement, false);
        self.assign_all(Role::Status, false);
        self.assign_all(Role::Cancelled, false);
        self.assign(Role::InStock, false);
        self.quantity();
        self.dates(" If the file is a count of stock, import it as stock.");
        self.route();
        let head = self.head;
        if let Some(quantity) = self.layout.column(Role::Quantity) {
            let terms = &head.terms[quantity];
            if terms.has("out") || self.layout.column(Role::Movement).is_some() {
                self.assign(Role::QuantityIn, false);
            }
            for column in self.candidates(Role::Returned) {
                // What was never shipped is not among the units shipped.
                let apart = head.terms[column].has("cancelled") && terms.has("shipped invoiced delivered");
                if apart || terms.has("net returned") {
                    self.note(column, "already left out of the quantity");
                }
            }
            self.assign_all(Role::Returned, false);
        }
        self.assign(Role::Price, false);
        self.revenue();
    }

    fn quantity(&mut self) {
        let head = self.head;
        let converted = self.has(Role::UnitFactor, VAGUE) || self.has(Role::Unit, VAGUE) || self.has(Role::Quantity, 2);
        let mut in_base = self.free();
        in_base.retain(|it| {
            head.is_in_base_units(*it) && !head.terms[*it].has("outstanding returned") && head.mostly(*it, is_number)
        });
        if let (Some(base), true, false) = (in_base.first(), converted, self.chosen.contains_key(&Role::Quantity)) {
            self.layout.columns.insert(Role::Quantity, *base);
        }
        // Where the file says what became of the rest, the units ordered are the demand.
        let explained = self.has_any(&[Role::Status, Role::Returned, Role::Movement], VAGUE);
        let (mut ordered, mut others) = (Vec::new(), Vec::new());
        for column in self.candidates(Role::Quantity) {
            let later = head.terms[column].has("shipped delivered invoiced");
            if later { others.push(column) } else { ordered.push(column) }
        }
        let certain = ordered.iter().any(|it| self.rank(*it, Role::Quantity) < Some(2))
            || self.layout.column(Role::Quantity).is_some();
        if explained && certain {
            others.into_iter().for_each(|column| self.note(column, CHECKED));
        }
        self.assign(Role::Quantity, true);
        if self.layout.column(Role::Quantity).is_some_and(|column| head.is_in_base_units(column)) {
            self.layout.priced_units = self.candidates(Role::Quantity).first().copied();
            self.candidates(Role::Quantity).into_iter().for_each(|column| self.note(column, CHECKED));
        }
        if self.chosen.contains_key(&Role::Quantity) {
            return;
        }
        if self.layout.column(Role::Quantity).is_none()
            && let Some(column) = self.quantity_by_arithmetic()
        {
            self.layout.columns.insert(Role::Quantity, column);
            let name = &head.names[column];
            self.layout.warnings.push(format!("'{name}' is read as the quantity, since it gives the totals."));
        }
        self.require(Role::Quantity, "");
        self.units_or_money();
    }

    /// The only column of whole numbers that, times a price, gives another column.
    fn quantity_by_arithmetic(&self) -> Option<usize> {
        let head = self.head;
        let mut figures = self.free();
        figures.retain(|it| head.mostly(*it, is_number));
        figures.truncate(12);
        let gives = |units: usize, price: usize, total: usize| {
            let product =
                |row| Some((head.number(row, units)? * head.number(row, price)? - head.number(row, total)?).abs());
            units != price
                && price != total
                && head.sample.iter().take(50).all(|row| product(row).is_some_and(|it| it < 0.011))
        };
        let mut found = figures.clone();
        found.retain(|units| {
            head.distinct(*units).len() > 1
                && head.values(*units).all(is_whole)
                && !head.terms[*units].has("price cost value money")
                && figures
                    .iter()
                    .any(|price| figures.iter().any(|total| total != units && gives(*units, *price, *total)))
        });
        if let [only] = found[..] { Some(only) } else { None }
    }

    fn units_or_money(&mut self) {
        let head = self.head;
        let Some(column) = self.layout.column(Role::Quantity) else { return };
        let (name, terms) = (&head.names[column], &head.terms[column]);
        if !terms.has("sales") || terms.has("qty sold") {
            return;
        }
        let cents = head.mostly(column, |cell| !cell.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-'));
        if cents || self.has(Role::Price, 2) {
            let question = format!("On line {}, '{name}' may be money. Which column holds the units?", head.row.line);
            let mut figures: Vec<usize> =
                (0..self.roles.len()).filter(|it| *it == column || head.mostly(*it, is_number)).collect();
            figures.sort_by_cached_key(|it| std::cmp::Reverse(fit::likelihood(head, *it, Role::Quantity)));
            let options = figures.into_iter().map(|it| &head.names[it]);
            self.layout.doubts.push(Doubt::new(Unsettled::Column(Role::Quantity), question, options));
        } else {
            self.layout.warnings.push(format!("'{name}' is read as units, not as money."));
        }
    }

    pub fn visits(&mut self) {
        self.item();
        self.dates("");
        self.assign_each(&[Role::Visitor, Role::Hour]);
        let counts = |name: &&String| listed("visits views pageviews sessions hits", &key(name));
        if let Some(name) = self.head.names.iter().find(counts) {
            self.layout.warnings.push(format!("Each row counts as one visit. The column '{name}' is not read."));
        }
        self.describe_item();
    }
}
