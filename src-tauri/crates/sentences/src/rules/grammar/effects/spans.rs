//! The effects of a length of time: cover, safety stock, lead times and review periods.

use almanac_domain::Effect;

use super::{ANYWHERE, Asked, Bound, Clause};
use crate::rules::grammar::conditions::tidy;
use crate::rules::grammar::parts::Part;
use crate::rules::grammar::vocabulary::Word::*;

fn is_singular_noun(part: &Part) -> bool {
    part.says("order po delivery shipment")
}

impl Clause<'_> {
    pub(super) fn span(&self, amount: &Part) -> Option<Asked> {
        let (days, weeks) = (amount.value.round(), tidy(amount.value / 7.0));
        if self.has(&[Lead, Late, Early, Takes, Promised])
            || self.has(&[Arrive])
            || (self.has(&[Allow]) || self.has(&[Add]) && amount.says("day days"))
                && self.parts.iter().all(|part| part.is(&ANYWHERE) || part.is(&[Allow, Span, Add, About, Items]))
            || self.is_of_supplier
                && (self.has(&[Allow, Add, Future])
                    || self.says("figure")
                    || self.says("use") && amount.says("days")
                    || self.has(&[Be, It])
                        && self
                            .parts
                            .iter()
                            .all(|part| part.is(&[It, Be, About, Span, Items, Now]) || part.says("running")))
                && !self.has(&[Cover, Stock, Safety, Keep, Shelf, Every, Review, Worth])
        {
            return self.lead_time(amount, days);
        }
        if self.has(&[Review, Every]) {
            return self.review(days).filter(|_| !self.has(&[Not, Nothing]) || self.has(&[Over]));
        }
        let bound = self.bound()?;
        // "Of average weekly sales" is no period of the rule's.
        if self.parts.iter().enumerate().any(|(at, part)| {
            part.word == Period && !self.parts.get(at + 1).is_some_and(|next| next.is(&[Demand, Sales, Forecast]))
        }) {
            return None;
        }
        let words = [
            Period, Cover, Stock, Shelf, Keep, Order, Orders, Worth, Demand, Sales, Forecast, Have, Weeks, Each,
            Future, Allow, Raise, Lower, OnOrder, Total,
        ];
        // "Twelve months left" may be shelf life, and "placed two weeks ahead" is notice.
        if self.says("left") && !self.has(&[Cover, Stock])
            || self.says("ahead") && (self.has(&[Orders]) || self.says("placed"))
        {
            return None;
        }
        // "Cut cover by two weeks" does not say to what.
        if self.has(&[Raise, Lower]) && !amount.follows("to") && bound == Bound::Exactly
            || amount.follows("by in")
            || amount.after.last().is_some_and(|word| word == "for") && !self.has(&[Cover, About, Future, Allow])
        {
            return None;
        }
        if self.has(&[Safety]) {
            let effect = match bound {
                Bound::Exactly => Effect::SafetyStock(weeks),
                Bound::Least => Effect::LeastSafetyStock(weeks),
                Bound::Most if self.has(&[Only]) => Effect::SafetyStock(weeks),
                Bound::Most => return None,
            };
            return self
                .gives(effect, &[&words[..], &[Safety, Add]].concat())
                .filter(|_| !self.has(&[Now]) && (self.is_directive() || !self.has(&[Have])));
        }
        let is_of_cover = self.has(&[Cover, Stock, Shelf, Keep, ReorderPoint])
            || self.has(&[Worth, Demand, Sales, Each]) && self.has(&[Order])
            || self.has(&[AtLeast, AtMost])
            || self.says("target aim right plenty enough ample sufficient");
        let is_floor =
            self.has(&[Always, ReorderPoint]) || self.has(&[Shelf]) && self.has(&[Keep]) && !self.has(&[About]);
        let effect = match bound {
            Bound::Most => Effect::CoverCap(weeks),
            Bound::Least => Effect::LeastCover(weeks),
            Bound::Exactly if is_floor && !self.has(&[About, Order]) => Effect::LeastCover(weeks),
            Bound::Exactly => Effect::TargetCover(weeks),
        };
        let is_asked = self.is_no_report()
            || self.has(&[ReorderPoint])
            || self.has(&[We]) && self.has(&[Order, Set]) && !self.has(&[Be, Have, Now]);
        let is_of_cover =
            is_of_cover || bound != Bound::Exactly && self.has(&[Not, Nothing]) && !self.has(&[Order, Orders]);
        self.gives(effect, &[&words[..], &[ReorderPoint]].concat()).filter(|_| is_of_cover && is_asked)
    }

    pub(super) fn lead_time(&self, amount: &Part, days: f64) -> Option<Asked> {
        let takes_off = self.has(&[Lower, Early]);
        let adds = self.has(&[Add, Late, Raise, Safety, OrMore]) || self.has(&[Promised]) && self.has(&[Over]);
        let effect = match (adds, takes_off) {
            (true, true) => return None,
            _ if amount.after.last().is_some_and(|word| word == "to") && !self.has(&[Late, Early]) => {
                Effect::LeadTime(days)
            }
            (true, _) => Effect::AddedLeadTime(days),
            (_, true) => Effect::AddedLeadTime(-days),
            _ if amount.follows("by") => return None,
            _ => Effect::LeadTime(days),
        };
        // One late delivery is news. A supplier who is late as a rule has a longer lead time.
        let is_one_order =
            self.parts.windows(2).any(|pair| {
                is_singular_noun(&pair[0]) && (pair[1].is(&[Be, Future]) || pair[0].follows("the this that"))
            }) && !self.has(&[Always, Each, Every]);
        // "We want to land around 40 days" speaks of no delivery.
        let is_wish = self.has(&[We]) && self.has(&[Will]) && !self.has(&[Lead, Allow, Add, Takes, Future]);
        // Days that a supplier allows us, or counts from the month's end, are terms of payment.
        let is_credit = !self.has(&[Lead, Takes, Arrive, Late, Add])
            && (amount.follows("us") || self.dates.until.is_some() && !self.has(&[Allow, Future]));
        if is_wish
            || is_credit
            || self.has(&[Not, Nothing, Unless, If, Under])
            || self.has(&[Late, Early]) && is_one_order
            || self.has(&[Over]) && !self.has(&[Promised])
        {
            return None;
        }
        let words = [
            Lead, Late, Early, Takes, Arrive, Promised, Add, Raise, Lower, Safety, Allow, Have, Future, Now, Order,
            Orders, Keep, Stock, Each, Every,
        ];
        let is_doubtful = self.has(&[AtMost, May])
            || self.says("will") && self.has(&[Late]) && !self.has(&[Always]) && !self.dates.is_set()
            || self.has(&[Order]) && self.has(&[Early])
            || self.has(&[Arrive]) && !self.has(&[Lead, Takes, Late, Early, Allow, Add]) && self.has(&[Will]);
        let is_news = self.says("due")
            || self.has(&[Arrive])
                && !self.has(&[Lead, Takes, Late, Early, Allow, Add])
                && (is_one_order || self.has(&[Future]) && !self.says("assume"));
        self.gives(effect, &words)
            .map(|asked| Asked { is_doubtful, ..asked })
            .filter(|_| !(is_news || self.has(&[Order]) && self.has(&[Early])))
    }

    pub(super) fn review(&self, days: f64) -> Option<Asked> {
        let words = [
            Arrive, Stock, Review, Every, Period, Order, Orders, Have, Not, Over, AtMost, Keep, Raise, Lower, Accept,
            Takes,
        ];
        // A policy that is reviewed each year has no items in mind.
        let is_of_orders = self.has(&[Order, Orders])
            || self.has(&[Arrive]) && self.is_of_supplier && !self.has(&[Will])
            || self.has(&[Review])
                && (self.has(&[Items, All, Line, Stock])
                    || self.says("period cycle interval frequency cadence")
                    || self.parts[0].word == Review);
        self.gives(Effect::ReviewPeriod(if days < 7.0 { days } else { days.round() }), &words)
            .filter(|_| is_of_orders && !self.says("policy rule"))
    }
}
