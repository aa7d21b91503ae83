//! The columns of items' terms, price breaks, open orders and suppliers.

use super::fit::{BY_CELLS, is_date, is_figure, is_text};
use super::matcher::Matcher;
use super::{BreakColumn, BreakFrom};
use crate::Role;
use crate::numbers::{digits, is_number};
use crate::vocabulary::statuses::yes_or_no;
use crate::vocabulary::{BY_WORD, VAGUE};
use crate::words::{Phrase, listed};

/// What the header of a price break may have beside its numbers.
const BREAK_TERMS: &str = "price cost unit qty break from min money purchase per to net tax supplier";
const RANGE_WORDS: &str = "up or more over above under plus et y e o ou und mehr meer mas mais oltre partir jusqu fino \
    powyzej uber";

impl Matcher<'_> {
    pub fn terms(&mut self) {
        self.price_unit();
        self.price_as_cost();
        for role in [Role::LeadTimeDays, Role::ReviewDays, Role::CasePack, Role::UnitCost] {
            self.assign(role, true);
        }
        // Beside a count or a maximum, a "Min qty" is a reorder level.
        let levels = self.layout.column(Role::OnHand).is_some() || self.head.terms.iter().any(|it| it.has("max"));
        if levels || self.layout.column(Role::Available).is_some() {
            self.forget(Role::Moq, VAGUE);
        }
        self.assign(Role::Moq, true);
        // The unit that is counted comes before the one that is sold, and the one that is bought is the case.
        for column in self.candidates(Role::Unit) {
            let terms = &self.head.terms[column];
            self.roles[column].retain(|found| found.0 != Role::Unit);
            if !terms.has("purchase order") {
                self.roles[column]
                    .push((Role::Unit, u8::from(!terms.has("base stock")) + u8::from(terms.has("sales pack"))));
            } else if let [factor] = self.candidates(Role::UnitFactor)[..] {
                self.roles[factor] = vec![(Role::CasePack, BY_WORD)];
                self.assign(Role::CasePack, false);
                self.note(column, "the unit of the case pack");
            }
        }
        self.assign_all(Role::Discontinued, false);
        self.assign_all(Role::Status, false);
        self.assign_each(&[Role::Supplier, Role::Currency, Role::Price, Role::Unit, Role::Class, Role::Volume]);
        self.assign_each(&[Role::ReplacedBy, Role::Replaces]);
        if self.layout.column(Role::Unit).is_some() && self.layout.column(Role::OnHand).is_some() {
            self.assign(Role::UnitFactor, false);
        }
    }

    /// A list of minimum orders that has one price and no stock is a supplier's. A plain "price" keeps its own role.
    fn price_as_cost(&mut self) {
        let [price] = self.candidates(Role::Price)[..] else { return };
        let terms = &self.head.terms[price];
        let listed_by_supplier = self.has(Role::Moq, VAGUE) && !self.has_any(&[Role::OnHand, Role::Available], VAGUE);
        let costed = self.has(Role::UnitCost, VAGUE) || self.chosen.contains_key(&Role::UnitCost);
        let sold = terms.has("sales rrp gross") || terms.known == ["price"] || self.chosen.contains_key(&Role::Price);
        if listed_by_supplier && !costed && !sold && self.layout.breaks.is_empty() {
            self.roles[price].push((Role::UnitCost, BY_WORD));
            let name = &self.head.names[price];
            self.layout
                .warnings
                .push(format!("'{name}' is read as what you pay, since it stands beside a minimum order."));
        }
    }

    pub fn breaks(&mut self) {
        let breaks = self.break_columns();
        for it in &breaks {
            self.note(it.cost, "cost of a price break");
            if let BreakFrom::Column(column) = it.from {
                self.note(column, Role::BreakQuantity.label());
            }
        }
        self.layout.breaks = breaks;
        if self.layout.breaks.is_empty() && !self.has_any(&[Role::OnHand, Role::Available], VAGUE) {
            for column in self.free() {
                let least = self.rank(column, Role::Moq).is_some() || self.rank(column, Role::Quantity) == Some(0);
                if least && self.costs_fall_with(column) {
                    self.roles[column].push((Role::BreakQuantity, BY_CELLS));
                }
            }
            self.assign(Role::BreakQuantity, false);
        }
        // What falls with the quantity bought is a cost, whatever it is called.
        if self.layout.column(Role::BreakQuantity).is_some() && !self.has(Role::UnitCost, VAGUE) {
            for column in self.candidates(Role::Price) {
                if !self.head.terms[column].has("sales rrp") {
                    self.roles[column].push((Role::UnitCost, BY_WORD));
                }
            }
        }
    }

    /// Whether items have several rows, on which the cost falls as this column rises.
    fn costs_fall_with(&self, column: usize) -> bool {
        let head = self.head;
        let cost = [Role::UnitCost, Role::Price]
            .into_iter()
            .flat_map(|role| self.layout.column(role).into_iter().chain(self.candidates(role)))
            .next();
        let (Some(item), Some(cost)) = (self.layout.column(Role::Item), cost) else { return false };
        let supplier = self.layout.column(Role::Supplier).or(self.candidates(Role::Supplier).first().copied());
        if self.has(Role::Location, VAGUE) || head.terms.iter().any(|terms| terms.has("bin")) {
            return false;
        }
        let mut falls = Vec::new();
        for pair in head.sample.windows(2) {
            let change = |column| Some(head.number(&pair[1], column)? - head.number(&pair[0], column)?);
            if pair[0].cell(item) == pair[1].cell(item) && pair[0].get(supplier) == pair[1].get(supplier) {
                falls.push(change(column).zip(change(cost)).is_some_and(|(units, cost)| units * cost < 0.0));
            }
        }
        !falls.is_empty() && falls.iter().filter(|it| **it).count() * 10 >= falls.len() * 9
    }

    /// Breaks side by side: "Price 100+", or "Break 1 qty" beside "Break 1 price".
    pub fn break_columns(&self) -> Vec<BreakColumn> {
        let head = self.head;
        let number = |column: usize| first_number(&head.written[column]);
        let mut numbered = self.free();
        numbered.retain(|it| {
            let terms = &head.terms[*it];
            let plain = terms.unknown.iter().all(|word| digits(word).is_some() || listed(RANGE_WORDS, word))
                && terms.known.iter().all(|it| listed(BREAK_TERMS, it));
            plain && number(*it).is_some() && (head.is_empty(*it) || head.mostly(*it, is_figure))
        });
        let priced = |it: usize| {
            head.terms[it].has("price cost money")
                || head.written[it].contains(['+', '-', '–', '@', '≥', '>'])
                || head.terms[it].has("from") && !head.values(it).all(super::fit::is_whole)
        };
        // "Up to 99" starts where the column before it ended.
        let is_upper_end = |it: usize| {
            let before = head.written[it].split(|c: char| c.is_ascii_digit()).next().unwrap_or_default();
            before.contains(['<', '≤']) || Phrase::of(before).says("to bis jusqu* hasta fino tot ate do till til under")
        };
        let mut next = 1;
        let mut breaks = Vec::new();
        for &cost in
            numbered.iter().filter(|it| priced(**it) && !(head.terms[**it].has("break") && head.terms[**it].has("qty")))
        {
            match numbered.iter().find(|it| **it != cost && number(**it) == number(cost) && !priced(**it)) {
                Some(quantity) => breaks.push(BreakColumn { from: BreakFrom::Column(*quantity), cost }),
                None => {
                    let Some(mut from) = number(cost) else { continue };
                    if is_upper_end(cost) {
                        let included = !head.written[cost].contains('<') || head.written[cost].contains('=');
                        from = std::mem::replace(&mut next, from.saturating_add(included.into()));
                    }
                    breaks.push(BreakColumn { from: BreakFrom::Quantity(from.into()), cost });
                }
            }
        }
        // "Price 1" and "Price 2" are price lists, "Cost 2024" is a year's, and "31-60" is an age in days.
        let telling = |it: &BreakColumn| match it.from {
            BreakFrom::Column(_) => true,
            BreakFrom::Quantity(units) => {
                units >= 10.0 && !(1990.0..2100.0).contains(&units) && !head.terms[it.cost].has("per")
            }
        };
        let costs = |it: &BreakColumn| {
            head.terms[it.cost].has("price cost money")
                || !head.values(it.cost).all(super::fit::is_whole) && !self.has(Role::OnHand, VAGUE)
        };
        if breaks.iter().any(telling) && breaks.iter().all(costs) { breaks } else { Vec::new() }
    }

    pub fn orders(&mut self) {
        let head = self.head;
        self.item();
        self.price_unit();
        self.assign(Role::Received, false);
        // A bare "Outstanding" or "Balance" is money if it is ever more than the quantity.
        let ordered = self.layout.column(Role::Quantity).or(self.candidates(Role::Quantity).first().copied());
        for column in self.candidates(Role::Outstanding) {
            let exceeds = |ordered| {
                head.sample.iter().any(|row| {
                    head.number(row, column)
                        .zip(head.number(row, ordered))
                        .is_some_and(|(left, all)| left > all && all > 0.0)
                })
            };
            if !head.terms[column].has("qty") && ordered.is_some_and(exceeds) {
                self.roles[column].clear();
            }
        }
        self.assign(Role::Outstanding, false);
        for column in self.free() {
            let terms = &head.terms[column];
            if terms.has("shipped invoiced delivered") || head.is_in_base_units(column) {
                self.roles[column].retain(|found| found.0 != Role::Quantity);
            }
            if self.rank(column, Role::OnOrder).or(self.rank(column, Role::InTransit)).is_some() {
                self.roles[column].push((Role::Quantity, BY_WORD));
            }
            // A line is closed by a yes under "Closed" or "Received", or by the day on which it came.
            let closes = terms.has("closed completed received") && !terms.has("last due reorder not");
            let dated = head.mostly(column, is_date)
                && self.layout.column(Role::Received).is_none()
                && self.layout.column(Role::Outstanding).is_none();
            if closes && (dated || head.mostly(column, |cell| yes_or_no(cell).is_some())) {
                self.roles[column] = vec![(Role::Cancelled, 0)];
            }
            if terms.known == ["code"] && terms.unknown.is_empty() {
                self.roles[column].push((Role::Order, BY_CELLS));
            }
            let partner = self
                .layout
                .column(Role::Item)
                .is_none_or(|item| !head.determines(column, item) || head.distinct(item).len() == 1);
            if self.rank(column, Role::Customer) == Some(VAGUE)
                || terms.known == ["name"] && partner && head.names.len() > 6
            {
                self.roles[column].push((Role::Supplier, VAGUE));
            }
            if self.rank(column, Role::Price).is_some() && !terms.has("sales rrp") {
                self.roles[column].push((Role::UnitCost, BY_WORD));
            }
            // What the supplier has confirmed comes before what was asked for.
            if Phrase::of(&head.written[column]).says("confirm* revised promis* bestatigt* eta") {
                self.roles[column].iter_mut().filter(|found| found.0 == Role::Due).for_each(|found| found.1 = 0);
            } else {
                self.roles[column].iter_mut().filter(|found| found.0 == Role::Due).for_each(|found| found.1 += 1);
            }
        }
        self.assign(Role::Quantity, true);
        if self.layout.column(Role::Outstanding).is_none() {
            self.require(Role::Quantity, "");
        }
        for role in [Role::Due, Role::Status, Role::Cancelled, Role::Returned] {
            self.assign_all(role, false);
        }
        self.explain_statuses();
        self.forget(Role::Date, BY_WORD);
        self.assign_each(&[Role::Date, Role::Order, Role::Supplier, Role::UnitCost, Role::Unit, Role::UnitFactor]);
        self.assign(Role::CasePack, false);
        if self.layout.column(Role::Due).is_none() && !self.chosen.contains_key(&Role::Due) {
            let mut dated = self.free();
            dated.retain(|it| {
                head.mostly(*it, is_date) && head.terms[*it].known.iter().all(|term| listed("date shipped", term))
            });
            match dated[..] {
                [only] => _ = self.layout.columns.insert(Role::Due, only),
                _ => self
                    .layout
                    .warnings
                    .push("No column is known as the due date. Name it, if the file has one.".into()),
            }
        }
        let bought = [Role::Supplier, Role::Received].iter().any(|role| self.layout.column(*role).is_some())
            || head.terms.iter().any(|terms| terms.has("po purchase"));
        if !bought && self.layout.column(Role::Date).is_some() && self.choices.kind.is_none() {
            self.layout
                .warnings
                .push("The file is read as open purchase orders. If it holds sales, import it as demand.".into());
        }
        self.forget(Role::Name, VAGUE);
        self.describe_item();
        self.note_copies();
    }

    pub fn suppliers(&mut self) {
        let head = self.head;
        for column in self.free() {
            let terms = &head.terms[column];
            let named = terms.unknown.is_empty() && terms.known.iter().all(|it| listed("name contact", it));
            if named && !terms.known.is_empty() && is_text(head, column) && terms.known != ["contact", "name"] {
                self.roles[column].push((Role::Supplier, 1));
            } else if terms.has("code") {
                self.roles[column].iter_mut().for_each(|found| found.1 += 1);
            }
            // A supplier's minimum is money, unless its header says units.
            let least = terms.has("min") && !terms.has("qty moq case weight cbm lead span");
            if least && (head.is_empty(column) || head.values(column).any(is_number)) {
                self.roles[column].push((Role::MinimumValue, BY_WORD));
            }
        }
        self.assign_each(&[Role::Supplier, Role::LeadTimeDays, Role::ReviewDays, Role::MinimumValue, Role::Currency]);
        self.assign_each(&[Role::Rate, Role::ContainerVolume, Role::ClosedTo, Role::ClosedFrom]);
        self.require(Role::Supplier, "");
    }
}

/// The first number in a header, which may have a mark between its thousands.
fn first_number(header: &str) -> Option<u32> {
    let from = &header[header.find(|c: char| c.is_ascii_digit())?..];
    let end = from.find(|c: char| !c.is_ascii_digit() && !".,' ".contains(c)).unwrap_or(from.len());
    let mut groups = from[..end].split(['.', ',', '\'', ' ']);
    let mut number = groups.next()?.to_owned();
    number.extend(groups.take_while(|group| group.len() == 3));
    digits(&number)
}
