//! What an amount in a clause sets. Its unit says which edits are possible, and the words beside it choose.

use almanac_domain::{Scope, TimeUnit, add_days};
use jiff::civil::Date;

use super::clause::Clause;
use super::message::Edit;
use super::scopes;
use super::words::Word::{self, *};
use crate::language::{Amount, Unit};

/// In a new request, a bare figure this large that counts no item is its budget.
const LEAST_BARE_BUDGET: f64 = 200.0;
/// A percentage in this range may be a service level.
const SERVICE_PERCENTS: std::ops::Range<f64> = 50.0..100.0;
const UPWARD: [Word; 4] = [Bigger, More, Add, Added];
const DOWNWARD: [Word; 4] = [Smaller, Less, Remove, Removed];

impl Clause<'_> {
    /// Takes the words that go with the amount. `None` if it sets nothing.
    pub(super) fn read_amount(&mut self, place: usize, amount: &Amount, as_of: Date, has_draft: bool) -> Option<Edit> {
        match amount.unit {
            // "Cut it by a quarter"
            Unit::Time(TimeUnit::Quarter) if amount.value == 1.0 && self.sign().is_some() => {
                self.percent(place, 25.0, has_draft)
            }
            Unit::Time(unit) => self.length(amount.value, unit, as_of),
            Unit::Percent => self.percent(place, amount.value, has_draft),
            Unit::Money(_) => self.money(place, amount.value),
            // "Item 77210" is a code that no item has.
            Unit::Plain if self.is_led_by(place, &["item", "sku", "code", "product"]) => None,
            Unit::Plain if self.is_year(place, amount.value, as_of) => None,
            Unit::Plain => self.number(place, amount.value, has_draft),
        }
    }

    /// 1 if the clause says up, and −1 if any of its words says down.
    pub(super) fn sign(&self) -> Option<f64> {
        if self.has_any(&DOWNWARD) {
            Some(-1.0)
        } else if self.has_any(&UPWARD) {
            Some(1.0)
        } else {
            None
        }
    }

    pub(super) fn take_signs(&mut self) {
        self.take_all(&UPWARD);
        self.take_all(&DOWNWARD);
    }

    /// Multiplies the budget if the clause names that, and else the lines.
    pub(super) fn scaled(&mut self, factor: f64) -> Edit {
        if self.take_all(&[Budget]) { Edit::BudgetTimes(factor) } else { Edit::Scale(scopes::take_all(self), factor) }
    }

    /// "A buy for 2027" sets no budget.
    fn is_year(&self, place: usize, value: f64, as_of: Date) -> bool {
        let years_ahead = value - f64::from(as_of.year());
        (0.0..=1.0).contains(&years_ahead)
            && self.is_led_by(place, &["for", "in"])
            && !self.has_any(&[Budget, Within, Units, Cases])
    }

    /// A lead time, or how long the order is to last.
    fn length(&mut self, count: f64, unit: TimeUnit, as_of: Date) -> Option<Edit> {
        // "Add two weeks" does not say to what.
        if self.has(More) || (self.has(Add) && !self.says_name()) {
            return None;
        }
        let days = (count * unit.mean_days()).round();
        self.take_all(&[Bigger, Smaller]);
        if self.take_all(&[LeadTime]) || self.says_filler(|filler| filler == "take") {
            return Some(Edit::LeadTime(days));
        }
        // Whole months are the calendar's.
        let by_calendar = if count.fract() == 0.0 { unit.moved(as_of, count as i32) } else { None };
        let until = by_calendar.unwrap_or(add_days(as_of, days as i64));
        let says_cover = self.take_all(&[Cover]) || self.says_filler(|filler| filler == "for");
        Some(if says_cover { Edit::Until(until) } else { Edit::Length { days, until } })
    }

    /// A service level, or a share by which the draft changes.
    fn percent(&mut self, place: usize, percent: f64, has_draft: bool) -> Option<Edit> {
        let is_to = self.is_led_by(place, &["to"]);
        let could_be_level = SERVICE_PERCENTS.contains(&percent);
        // "80% of that"
        let is_of_draft = place + 1 < self.phrases.len() && self.is_led_by(place + 1, &["of"]) && has_draft;
        // "Cut it by 60%" is a change, and "raise it to 95%" a level.
        let is_change = is_of_draft || (has_draft && self.sign().is_some() && !(is_to && percent >= 80.0));
        if self.has(Service) || (could_be_level && !is_change) {
            self.take_all(&[Service]);
            if has_draft {
                self.take_all(&[Bigger, Smaller]);
            }
            // "Drop it to 85%"
            if has_draft && is_to {
                self.take_all(&[Remove]);
            }
            return if could_be_level { Some(Edit::Service(percent / 100.0)) } else { None };
        }
        let factor = match self.sign() {
            _ if is_to => percent / 100.0,
            Some(sign) => 1.0 + sign * percent / 100.0,
            None if is_of_draft => percent / 100.0,
            None => return None,
        };
        self.take_signs();
        if factor >= 0.0 { Some(self.scaled(factor)) } else { None }
    }

    /// A budget, or a change to it.
    fn money(&mut self, place: usize, value: f64) -> Option<Edit> {
        let has_names = self.says_name();
        // "Drop any line under $50" is no budget.
        if self.has(Remove) && self.has(Within) && !has_names {
            return None;
        }
        // "Up by $500" and "$500 more", but not "don't spend more than $500"
        let is_difference = self.word_before(place) == Some(&By)
            || (self.has_any(&[More, Less, Removed, Add]) && !has_names && !self.has_any(&[Within, Not]));
        let edit = match self.sign() {
            Some(sign) if is_difference && !self.is_led_by(place, &["to"]) => {
                self.take_signs();
                Edit::BudgetBy(sign * value)
            }
            _ => Edit::Budget(Some(value)),
        };
        self.take_all(&[Budget, Within, Bigger, Smaller]);
        // With names, "drop" and "not" are about those.
        if !has_names {
            self.take_all(&[Remove]);
            if self.take_all(&[Not]) {
                self.take_all(&[More]);
            }
        }
        Some(edit)
    }

    /// A number without a unit: a service level, a budget, or a line's quantity.
    fn number(&mut self, place: usize, value: f64, has_draft: bool) -> Option<Edit> {
        if self.word(place + 1) == Some(&Service) || (self.has(Service) && SERVICE_PERCENTS.contains(&value)) {
            return self.percent(place, value, has_draft);
        }
        let counts_units = matches!(self.word(place + 1), Some(Units | Cases));
        let is_thousands = self.phrases[place].words.ends_with('k');
        let is_of_one_line = has_draft && scopes::names_one_item(self);
        let caps_line = is_of_one_line && self.phrases.iter().any(|phrase| phrase.reads(&["cap", "limit", "max"]));
        // The "up to" is no limit in "take it up to 99", which may be any term's figure, or in "tents up to 300".
        let is_bare =
            has_draft && value < 100.0 && !is_thousands && !self.has(Budget) && scopes::peek_last(self).is_none();
        if is_bare || (is_of_one_line && self.phrases[place.saturating_sub(1)].words == "up to") {
            self.take_all(&[Within]);
        }
        if !counts_units && !caps_line && (is_thousands || self.has_any(&[Budget, Within])) {
            return self.money(place, value);
        }
        if self.phrases.get(place + 1).is_some_and(|next| next.words == "times") {
            return None;
        }
        // "48, not 60" and "48 instead of 60" repeat the draft's own figure.
        if matches!(self.word_before(place), Some(InsteadOf | Not)) {
            // "Nothing over 600" is a limit, though it does not say on what.
            if self.has_lead_in(place) && !self.is_led_by(place, &["the"]) {
                return None;
            }
            self.take(place - 1);
            self.take(place);
            return None;
        }
        let edit = self.quantity(place, value, counts_units, has_draft);
        if caps_line {
            self.take_all(&[Budget, Within]);
        }
        edit
    }

    fn quantity(&mut self, place: usize, value: f64, counts_units: bool, has_draft: bool) -> Option<Edit> {
        let in_cases = self.take_all(&[Cases]);
        // "Up by 20", "20 more", "take 20 off"
        let is_difference = self.word_before(place) == Some(&By)
            || self.has_any(&[More, Less])
            || (self.has(Removed) && !self.is_led_by(place, &["to"]));
        let sign = if is_difference { self.sign() } else { None };
        let quantity =
            |of| Edit::Quantity { of, amount: value * sign.unwrap_or(1.0), in_cases, is_added: sign.is_some() };
        if !has_draft {
            // A new request may name a quantity too: "order 300 match balls". The name is left to be its scope.
            return match scopes::peek_last(self) {
                of @ Some(Scope::Item(_) | Scope::Named(_)) => Some(quantity(of)),
                _ if !counts_units && !in_cases && value >= LEAST_BARE_BUDGET => Some(Edit::Budget(Some(value))),
                _ => None,
            };
        }
        let of = scopes::take_all(self);
        self.take_signs();
        if of.is_some() || counts_units || sign.is_some() {
            return Some(quantity(of));
        }
        // "I've got 3000"
        let is_money = self.says_filler(|filler| filler.ends_with("got") || filler.ends_with("have"));
        Some(if is_money { Edit::Budget(Some(value)) } else { Edit::Figure(value) })
    }
}
