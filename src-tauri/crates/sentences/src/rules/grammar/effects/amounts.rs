//! The effects of a sum of money or a quantity.

use almanac_domain::{Effect, TimeUnit};

use super::{Asked, Bound, Clause};
use crate::rules::grammar::parts::Part;
use crate::rules::grammar::vocabulary::Word::{self, *};

impl Clause<'_> {
    pub(super) fn approval(&self, amount: &Part) -> Option<Asked> {
        let denials = self.count(&[Not, Nothing, Without, Unless, Stop]);
        let is_above = self.has(&[Over, OrMore, AtLeast]) && !self.has(&[Under, AtMost, OrLess])
            || self.says("limit threshold")
            || self.parts.iter().any(|part| part.follows("threshold")) && !self.has(&[Under]);
        let is_needed = denials == 0 || denials == 2 && self.has(&[Without, Unless]);
        let effect = if self.has(&[Line]) {
            Effect::LineApprovalAbove(amount.value)
        } else if self.says("buy buys draft drafts") && !self.has(&[Supplier]) && !self.says("po pos order orders") {
            Effect::BuyApprovalAbove(amount.value)
        } else {
            Effect::ApprovalAbove(amount.value)
        };
        let words = [Approval, Order, Orders, Worth, Total, Each, Spend, Have, Without, Before, Future, Keep, Cost];
        self.gives(effect, &words).filter(|_| is_above && is_needed && amount.is(&[Money, Number]))
    }

    pub(super) fn money(&self, value: f64) -> Option<Asked> {
        let bound = self.bound()?;
        let period = self
            .parts
            .iter()
            .find(|part| part.word == Period)
            .map(|part| part.value)
            .or(self.dates.period.map(TimeUnit::mean_days));
        let words = [
            Order, Orders, Budget, Spend, Worth, Total, Each, Period, Keep, Have, Skip, Stop, LeastValue, Stock,
            Accept, Future, Raise, Lower, Allow, Takes, Now, Arrive, Ignore,
        ];
        let is_per = |words: &[Word]| self.parts.windows(2).any(|pair| pair[0].word == Each && pair[1].is(words));
        let is_of_lines = self
            .parts
            .iter()
            .any(|part| part.word == Line && (part.text.contains("order") || !part.text.ends_with('s')))
            || self.has(&[Line]) && !self.has(&[Budget, Spend])
            || is_per(&[Items]) && !self.has(&[Budget]);
        let amount = self.parts.iter().find(|part| part.is_amount())?;
        if self.has(&[Raise, Lower]) && !amount.follows("to")
            || self.has(&[Ignore]) && !(is_of_lines && self.has(&[Under]))
        {
            return None;
        }
        let bound = if self.has(&[Ignore]) { Bound::Least } else { bound };
        let is_least = bound == Bound::Least || self.has(&[LeastValue]) && bound == Bound::Exactly;
        let effect = if is_least {
            let is_of_orders = self.has(&[Order, Orders, Spend, LeastValue])
                || self.is_of_supplier && (self.has(&[AtLeast]) || self.has(&[Not]) && self.has(&[Under]));
            let is_of_items =
                self.parts.iter().any(|part| part.word == All || part.word == Items && part.links.is_empty());
            let is_of_an_order = self.has(&[Orders])
                || self.parts.iter().any(|part| part.text == "order" && part.follows("a an any the"));
            match () {
                () if period.is_some() || self.has(&[Budget]) || self.says("paid free") && !self.is_of_supplier => {
                    return None;
                }
                () if is_of_lines => Effect::LeastLineValue(value),
                () if self.has(&[Skip]) && is_of_items && !is_of_an_order => Effect::LeastLineValue(value),
                () if is_of_orders => Effect::LeastOrderValue(value),
                () => return None,
            }
        } else {
            let is_allowance = self.has(&[We]) && self.says("got") && self.says("for") && period.is_some();
            let is_limit = bound == Bound::Most || self.has(&[Budget]) || is_allowance;
            // "Don't buy anything over £50" may speak of what one costs.
            let is_of_money = self.has(&[Budget, Spend, Orders, Line, Total, Worth, Period])
                || self.has(&[Order]) && !(self.has(&[All, Nothing]) && self.has(&[Over]))
                || self.has(&[AtMost])
                || self.has(&[Keep]);
            let is_one_order = is_per(&[Supplier])
                || is_per(&[Order, Orders]) && !self.says("buy buys draft") && !self.has(&[Spend])
                || self.says("po pos")
                || self.parts.iter().any(|part| part.text.starts_with("purchase order"));
            match period {
                _ if !is_limit || !is_of_money || self.has(&[Stock]) && !self.has(&[Orders, Order, Spend, Budget]) => {
                    return None;
                }
                Some(_) if is_per(&[Supplier]) || is_per(&[Line, Items]) => return None,
                Some(7.0) => Effect::WeeklyBudget(value),
                Some(28.0..32.0) => Effect::MonthlyBudget(value),
                Some(89.0..93.0) => Effect::QuarterlyBudget(value),
                Some(_) => return None,
                None if is_of_lines => Effect::MostLineValue(value),
                None if is_one_order && !self.is_of_supplier && !self.has(&[Budget, Total]) => {
                    Effect::MostOrderValue(value)
                }
                None => Effect::Budget(value),
            }
        };
        let is_asked = self.is_directive()
            || self.has(&[Budget, LeastValue, Ignore, Only])
            || self.has(&[We]) && self.says("got") && self.says("for");
        let is_left = self.has(&[Now]) && !self.has(&[Budget, AtLeast, AtMost]);
        // A sum for some weeks is not the sum for each buy in them.
        let is_doubtful = matches!(effect, Effect::Budget(_))
            && self.dates.from.and(self.dates.until).is_some()
            && !self.has(&[Each]);
        // "Their limit is £10,000" may be our credit.
        let is_doubtful = is_doubtful
            || self.says("limit")
                && self.parts.iter().all(|part| part.is(&[Items, AtMost, Be, Money]))
                && self.has(&[Be]);
        self.gives(effect, &words).map(|asked| Asked { is_doubtful, ..asked }).filter(|_| is_asked && !is_left)
    }

    pub(super) fn quantity(&self, value: f64) -> Option<Asked> {
        let at = self.parts.iter().position(Part::is_amount)?;
        let in_cases = self.parts.get(at + 1).is_some_and(|next| next.word == Cases && next.after.is_empty());
        let counted = |asked: Asked| Asked { in_cases, ..asked };
        if self.has(&[Ignore]) || self.has(&[OneOff, Forecast]) {
            let is_dropped = self.count(&[Ignore, Skip, Not]) == 1
                && self.has(&[Over, OrMore])
                && self.has(&[OneOff, Forecast, History, Sales, Demand]);
            let words =
                [Ignore, Skip, OneOff, Forecast, History, Sales, Demand, Order, Orders, Units, Cases, Each, Keep];
            return self.gives(Effect::IgnoreSalesAbove(value), &words).filter(|_| is_dropped).map(counted);
        }
        let bound = self.bound()?;
        let is_pack_size =
            !in_cases && self.parts[..at].last().is_some_and(|last| last.word == Cases) && self.parts[at].follows("of");
        if self.has(&[Multiple]) || is_pack_size {
            let words = [Multiple, Cases, Units, Order, Orders, Keep, Each, Raise, Arrive, Sales, Takes, Have];
            let is_ours = !self.has(&[Sales]) || self.is_of_supplier || self.has(&[Only]);
            // "Order 2 pallets" counts pallets, whose size is not known.
            let counts_them = self.parts.get(at + 1).is_some_and(|next| {
                next.word == Multiple
                    && next.after.is_empty()
                    && next.text.ends_with('s')
                    && !next.says("multiples increments lots batches")
            });
            let is_plain = bound == Bound::Exactly || self.has(&[Only]) && !self.has(&[Not, AtMost, AtLeast]);
            return self
                .gives(Effect::Multiple(value), &words)
                .filter(|_| is_plain && is_ours && !counts_them)
                .map(counted);
        }
        let words = [
            Add,
            Units,
            Cases,
            Order,
            Orders,
            Keep,
            Stock,
            Shelf,
            Have,
            Each,
            Moq,
            Safety,
            ReorderPoint,
            Total,
            Raise,
            Lower,
            Skip,
            Accept,
            Future,
            OnOrder,
        ];
        if self.has(&[Raise, Lower]) && !self.parts[at].follows("to") || self.has(&[Add]) && !self.has(&[Safety]) {
            return None;
        }
        let is_of_orders = self.has(&[Order, Orders, Moq, Skip])
            || self.parts.iter().any(|part| part.word == Line && !part.text.ends_with('s'));
        let is_of_stock = self.has(&[Stock, Shelf, ReorderPoint])
            || !is_of_orders
                && (self.has(&[Keep, Have])
                    || self.parts.iter().any(|part| part.word == Under && part.says("drop fall dip go get")));
        let effect = match bound {
            Bound::Exactly if self.has(&[Safety]) => Effect::SafetyUnits(value),
            Bound::Least if self.has(&[Safety]) => Effect::LeastStock(value),
            _ if self.has(&[Safety]) => return None,
            Bound::Exactly if self.has(&[Moq]) => Effect::LeastQuantity(value),
            Bound::Exactly | Bound::Least if is_of_stock => Effect::LeastStock(value),
            Bound::Most if is_of_stock => Effect::MostStock(value),
            Bound::Least if is_of_orders => Effect::LeastQuantity(value),
            Bound::Most if is_of_orders || self.has(&[Each, Line]) => Effect::MostQuantity(value),
            Bound::Exactly if is_of_orders && self.has(&[Each]) && self.has(&[Order]) => Effect::Multiple(value),
            _ if self.has(&[Units, Cases]) && bound != Bound::Exactly => {
                let effect =
                    if bound == Bound::Most { Effect::MostQuantity(value) } else { Effect::LeastQuantity(value) };
                return self
                    .gives(effect, &words)
                    .map(|asked| Asked { is_doubtful: !self.has(&[Each]), ..counted(asked) })
                    .filter(|_| self.is_directive());
            }
            _ => return None,
        };
        // "Keep orders under 5,000" could be money, and a supplier's minimum of 500 the whole order's.
        let is_counted = self.has(&[Units, Cases, Moq])
            || self.is_of_item
            || is_of_stock
            || (!self.has(&[Orders]) || self.parts.get(at + 1).is_some_and(|next| next.word == Items))
                && !self.is_of_supplier
                && self.has(&[Items, All]);
        let is_asked =
            self.is_directive() || self.has(&[Moq, ReorderPoint]) || self.has(&[Safety]) && !self.has(&[Have]);
        self.gives(effect, &words)
            .map(|asked| Asked { is_doubtful: !is_counted, ..counted(asked) })
            .filter(|_| is_asked)
    }
}
