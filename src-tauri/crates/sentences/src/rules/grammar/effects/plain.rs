//! The effects that need no figure: a stance, a stop, a last day for delivery.

use almanac_domain::{Effect, Stance, add_days};

use super::{Asked, Clause};
use crate::rules::grammar::vocabulary::Word::*;

/// "Never run out" is a service level, since no stock is enough for every chance.
const NEVER_OUT: f64 = 0.99;

impl Clause<'_> {
    pub(super) fn without_a_figure(&self) -> Option<Asked> {
        let denials = self.count(&[Not, Nothing, Stop, Skip, Retire]);
        if let Some(part) = self.parts.iter().find(|part| part.is(&[Conservative, Aggressive, Neutral])) {
            let stance = match part.word {
                Conservative => Stance::Conservative,
                Aggressive => Stance::Aggressive,
                _ => Stance::Neutral,
            };
            // "Yiwu is aggressive" and "stock is tight" tell how things are.
            if self.has(&[May]) && self.has(&[We]) && self.says("may") {
                return None;
            }
            let is_ours = self.is_directive() || self.has(&[We, Order, Orders]) || !self.says("is are");
            let words = [part.word, Order, Orders, Keep, Stock, Units, Future, About, If, May];
            return self
                .gives(Effect::Stance(stance), &words)
                .filter(|_| is_ours && (!self.has(&[If]) || self.has(&[Order])));
        }
        if let Some(times) = self.parts.iter().find(|part| part.word == Times) {
            let factor = [("doub", 2.0), ("tw", 2.0), ("tr", 3.0), ("quad", 4.0), ("hal", 0.5)]
                .into_iter()
                .find(|(start, _)| times.text.starts_with(start))?;
            return self.uplift(factor.1 - 1.0, times);
        }
        if self.has(&[RunOut]) {
            let is_wish = denials == 1 && (self.has(&[Will, May]) || self.says("cannot") || self.parts[0].word == Not);
            return self
                .gives(Effect::ServiceLevel(NEVER_OUT), &[RunOut, Not, Nothing, May, Stock, Allow])
                .filter(|_| is_wish);
        }
        if self.has(&[Shelf]) && self.has(&[Always]) && self.has(&[Will, Keep]) {
            return self.gives(Effect::ServiceLevel(NEVER_OUT), &[Shelf, Keep, Have]);
        }
        if let Some(period) = self.parts.iter().find(|part| part.word == Period) {
            let is_at_most = denials == 0 || denials == 1 && self.has(&[Over]);
            return self.review(period.value).filter(|_| is_at_most && self.count(&[Period]) == 1);
        }
        if self.has(&[Arrive]) {
            let last = match (denials, self.dates.from, self.dates.until) {
                (1, Some(from), None) => add_days(from, -1),
                (0, None, Some(until)) if self.has(&[Will, Only]) => until,
                (1, None, Some(until)) if self.has(&[Unless]) => until,
                _ => return None,
            };
            let words = [Arrive, Not, Nothing, Stop, Order, Orders, Stock, May, If, Future, Accept, Unless];
            return self.gives(Effect::ArriveBy(last), &words).map(|asked| Asked { uses_dates: true, ..asked });
        }
        // A verb such as "block" needs no "order" after it, and a "not" does.
        let is_of_orders = self.has(&[Order, Orders, Stop, Retire, Skip])
            || self.has(&[Stock]) && self.has(&[Not]) && !self.has(&[Be, Have]) && self.parts[0].text != "no"
            || self.says("use") && self.is_of_supplier
            || self.has(&[We]) && self.has(&[Not]) && self.says("carry carrying stocking")
            || self.parts[0].text == "no more"
            || self.has(&[Nothing]) && self.is_of_supplier && self.dates.from.xor(self.dates.until).is_some();
        // "We may stop" has not decided.
        if self.has(&[May]) && (self.has(&[Stop, Retire, Skip]) || self.has(&[We]) && self.says("may")) {
            return None;
        }
        let is_denied = denials == 1 || denials == 2 && self.has(&[Retire]) && self.has(&[Stop, Skip]);
        if !is_denied || !is_of_orders || self.has(&[Only]) || self.has(&[Always]) && self.has(&[Not]) {
            return None;
        }
        let words = [Not, Nothing, Stop, Retire, Skip, Order, Orders, May, Stock, Keep, Future, Units, Now];
        // "No orders from Acme this week" may be news, and "Acme is not on order" is.
        let is_report =
            self.has(&[Not]) && self.says("is are") && self.has(&[Orders]) && !self.has(&[Will, May, Order]);
        // "Don't keep ordering it" stops it, and "don't order to keep it" does not.
        let is_kept = self.parts.iter().any(|part| part.word == Keep && part.follows("to"));
        self.gives(Effect::NeverOrder, &words).filter(|_| !is_report && !is_kept)
    }
}
