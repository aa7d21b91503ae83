//! The effects of a share: service levels and uplifts.

use almanac_domain::Effect;

use super::{Asked, Bound, Clause};
use crate::rules::grammar::conditions::tidy;
use crate::rules::grammar::parts::Part;
use crate::rules::grammar::vocabulary::Word::*;

impl Clause<'_> {
    pub(super) fn service(&self, percent: f64) -> Option<Asked> {
        let level = tidy(percent / 100.0);
        let effect = match self.bound()? {
            Bound::Exactly => Effect::ServiceLevel(level),
            Bound::Least => Effect::LeastService(level),
            Bound::Most if self.has(&[Only]) => Effect::ServiceLevel(level),
            Bound::Most => Effect::MostService(level),
        };
        // "Raise it by 5%" is no level.
        let amount = self.parts.iter().find(|part| part.is_amount())?;
        let is_level = percent >= 50.0
            && !amount.follows("by")
            && (!self.has(&[Raise, Lower]) || amount.follows("to") || self.says("down up"));
        // What a supplier achieves, or must, is their service to us.
        let is_subject = self.parts[0].word == Supplier
            || self.is_of_supplier && !self.parts[0].links.is_empty() && self.parts[0].after.is_empty();
        let is_theirs =
            is_subject && self.parts.get(1).is_some_and(|next| !next.is(&[Items, Line, Stock, Orders, Break, Comma]));
        if is_theirs
            && (self.says("fill achieve maintain deliver meet hit manage provide")
                || self.parts[1].says("run runs running"))
        {
            return None;
        }
        let is_setting = self.says("is")
            && self.has(&[Service])
            && !self.has(&[Now, We, Over, Under, Only])
            && !amount.follows("at")
            && !self.says("running");
        let is_asked = self.is_no_report()
            || is_setting
            || self.says("planned plan run use set managed work") && !self.has(&[Now]);
        let words = [Service, Keep, Order, Orders, Raise, Lower, Have, Shelf, Stock, Future];
        let is_named =
            self.has(&[Service]) || percent >= 70.0 && !self.has(&[Stock, Order, Orders, Future]) || self.has(&[Shelf]);
        self.gives(effect, &words).filter(|_| is_level && is_asked && is_named)
    }

    pub(super) fn uplift(&self, share: f64, amount: &Part) -> Option<Asked> {
        let (rises, falls) = (self.has(&[Raise, Add, OrMore, Over]), self.has(&[Lower, Under]));
        let is_factor = amount.word != Percent;
        let share = match (rises, falls) {
            _ if is_factor && (share < 0.0 && !rises || share > 0.0 && !falls) => share,
            _ if is_factor => return None,
            // "Drop to 60%"
            (false, true) if amount.follows("to") && self.has(&[Demand, Forecast, Sales]) => share - 1.0,
            _ if amount.follows("to") && !self.has(&[Future]) => return None,
            (true, false) => share,
            (false, true) => -share,
            _ => return None,
        };
        let is_of_demand = self.has(&[Demand, Forecast, Sales])
            || self.says("uplift lift")
            || self.has(&[Future])
            || self.dates.is_set() && self.says("up down");
        let is_of_demand =
            is_of_demand || self.dates.is_set() && (is_factor || self.has(&[Raise, Lower])) && !self.has(&[Service]);
        let is_named = self.has(&[Demand, Forecast, Sales]) || self.says("uplift");
        let is_of_demand = is_of_demand || self.has(&[Will]) && self.has(&[Add]);
        let is_ahead =
            self.has(&[Future, Will, Forecast]) || self.is_directive() || self.dates.is_set() || self.says("uplift");
        let words = [Raise, Lower, Add, Times, Fold, Event, Demand, Forecast, Sales, Future, Allow, Have, About];
        let is_plain = !self.has(&[Not, Nothing, AtLeast, AtMost, Unless, If, May])
            && (!self.has(&[Over, Under]) || self.has(&[Forecast, Demand, Sales]));
        // "Sales are up 20% this month" tells what has been.
        let is_news = self.says("is are") && !self.has(&[Future, Will]) && !self.is_ahead
            || self.has(&[Have]) && !self.has(&[Future]);
        // "It goes up 15% in January" and "20% off" may speak of the price.
        let may_be_price = !is_named
            && !is_factor
            && (self.says("off go goes going rise rises increases")
                && !self.says("expect expecting")
                && !self.says("fall drop"));
        let needs_dates = self.has(&[Event]) || !is_named && !self.has(&[Future]);
        self.gives(Effect::Uplift(tidy(share)), &words)
            .map(|asked| Asked { needs_dates, is_doubtful: may_be_price, ..asked })
            .filter(|_| is_of_demand && is_ahead && is_plain && !is_news)
    }
}
