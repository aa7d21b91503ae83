//! What a clause asks for, once its items, conditions and dates are taken out. Its one figure says which effects are
//! possible, and its words choose among them. Each effect names the words that it can account for.

use almanac_domain::{Effect, Stance, TimeUnit, add_days};

use super::conditions::tidy;
use super::dates::Dates;
use super::parts::Part;
use super::vocabulary::Word::{self, *};

/// "Never run out" is a service level, since no stock is enough for every chance.
const NEVER_OUT: f64 = 0.99;
/// What any rule may hold.
const ANYWHERE: [Word; 18] = [
    We, It, Will, Always, Be, Items, All, Rest, Supplier, Class, Line, Set, Comma, Break, Default, Only, Which, Instead,
];
const BOUNDS: [Word; 13] =
    [Not, Nothing, Over, Under, AtLeast, AtMost, OrMore, OrLess, About, Between, May, Unless, If];

#[derive(Debug, Clone, Copy, PartialEq)]
enum Bound {
    Exactly,
    Least,
    Most,
}

#[derive(Debug, Clone, Default)]
pub struct Asked {
    pub effects: Vec<Effect>,
    pub in_cases: bool,
    pub is_doubtful: bool,
    /// As "aggressive" and "never run out" are: a figure beside it says what it means.
    pub is_vague: bool,
    /// It is for an occasion, and would be a mistake for ever.
    pub needs_dates: bool,
    /// The dates are the effect's own, and not the rule's.
    pub uses_dates: bool,
}

pub struct Clause<'a> {
    pub parts: &'a [Part],
    pub dates: Dates,
    pub is_of_supplier: bool,
    pub is_of_item: bool,
    /// Its dates have not begun.
    pub is_ahead: bool,
}

impl Clause<'_> {
    fn has(&self, words: &[Word]) -> bool {
        self.parts.iter().any(|part| part.is(words))
    }

    fn count(&self, words: &[Word]) -> usize {
        self.parts.iter().filter(|part| part.is(words)).count()
    }

    fn says(&self, words: &str) -> bool {
        self.parts.iter().any(|part| part.word != Items && part.says(words))
    }

    /// The effect, if it accounts for every word.
    fn gives(&self, effect: Effect, words: &[Word]) -> Option<Asked> {
        let has_figure = self.parts.iter().any(Part::is_amount);
        let fits =
            |part: &Part| part.is(&ANYWHERE) || part.is(words) || has_figure && (part.is_amount() || part.is(&BOUNDS));
        self.parts.iter().all(fits).then(|| Asked { effects: vec![effect], is_vague: !has_figure, ..Asked::default() })
    }

    /// Whether it tells what to do, and not how things are.
    fn is_directive(&self) -> bool {
        let commands = self.has(&[Will, Always, Not, Nothing, Stop, Skip, AtLeast, AtMost, Default, May, Keep, Allow])
            || self.says("target aim aiming goal ideal ideally");
        let opens =
            self.parts.iter().find(|part| !part.is(&[Items, All, Comma, Break, Only, Line, Class, Supplier, Rest]));
        commands
            || opens.is_some_and(|part| {
                part.is(&[Set, Order, Raise, Lower, Add]) && !part.text.ends_with("ing") && !part.text.ends_with('s')
            })
    }

    /// The same, or a bare note such as "Bags: 6 weeks of cover".
    fn is_no_report(&self) -> bool {
        let reports = self.has(&[Have, Now, We]) || self.says("is are am sit sits sitting running runs stands");
        !self.has(&[Now]) && (self.is_directive() || !reports)
    }

    /// `None` where the words contradict each other, or deny a figure without giving another.
    fn bound(&self) -> Option<Bound> {
        let denials = self.count(&[Not, Nothing, Stop, Skip, Unless, Without]);
        let (over, under) = (self.has(&[Over]), self.has(&[Under]));
        let (least, most) = (self.has(&[AtLeast, OrMore]), self.has(&[AtMost, OrLess]));
        if over && under || self.has(&[May]) && denials == 0 && !most && !self.has(&[Only]) {
            return None;
        }
        let is_only =
            self.has(&[Only]) && self.parts.iter().find(|part| part.word == Only).is_some_and(|only| self.limits(only));
        match (denials, over || under) {
            (0, false) if least && most => None,
            (0, false) if least => Some(Bound::Least),
            // "Keep it to three weeks"
            (0, false)
                if self.parts.iter().any(|part| part.is(&[Span, Money, Number]) && part.after == ["to"])
                    && self.says("keep kept hold held") =>
            {
                Some(Bound::Most)
            }
            (0, false) if most || is_only => Some(Bound::Most),
            (0, false) => Some(Bound::Exactly),
            // "Skip lines of £20 or less", "don't order unless it is at least £500"
            (1, false) if self.has(&[OrLess]) => Some(Bound::Least),
            (1, false) if self.has(&[OrMore]) => Some(Bound::Most),
            (2, false) if least && self.has(&[Unless, Without]) => Some(Bound::Least),
            (0..=2, true) if denials < 2 || self.has(&[Unless]) => {
                let bound = if over == (denials == 1) { Bound::Most } else { Bound::Least };
                (!(least && bound == Bound::Most) && !(most && bound == Bound::Least)).then_some(bound)
            }
            _ => None,
        }
    }

    /// "Only keep two weeks" is a limit, and "for Bags only" is not.
    fn limits(&self, only: &Part) -> bool {
        let next = self.parts.iter().skip_while(|part| !std::ptr::eq(*part, only)).nth(1);
        next.is_some_and(|next| {
            next.is_amount()
                || next.is(&[Keep, Spend, Order, Have, Will, Stock]) && next.after.iter().all(|word| word == "ever")
        })
    }

    pub fn asked(&self) -> Option<Asked> {
        let mut amounts = self.parts.iter().filter(|part| part.is_amount());
        let Some(amount) = amounts.next() else { return self.without_a_figure() };
        if amounts.next().is_some() {
            return None;
        }
        if let Some(upper) = amount.up_to {
            return self.range(amount, upper);
        }
        match amount.word {
            _ if self.has(&[Approval]) => self.approval(amount),
            Percent => self.uplift(amount.value / 100.0, amount).or_else(|| self.service(amount.value)),
            Span => self.span(amount),
            Money => self.money(amount.value),
            _ if self.has(&[Fold]) => self.uplift(amount.value - 1.0, amount),
            _ if self.has(&[Service]) => {
                self.service(if amount.value < 1.0 { amount.value * 100.0 } else { amount.value })
            }
            _ if self.has(&[Budget, Spend, Worth, LeastValue]) && !self.has(&[Units, Cases]) => {
                self.money(amount.value)
            }
            _ => self.quantity(amount.value),
        }
    }

    fn range(&self, amount: &Part, upper: f64) -> Option<Asked> {
        let at = |value: f64, word: Word| {
            let end = |part: &Part| {
                if part.is_amount() {
                    vec![Part { word, ..part.clone() }, Part { value, up_to: None, ..part.clone() }]
                } else {
                    vec![part.clone()]
                }
            };
            Clause { parts: &self.parts.iter().flat_map(end).collect::<Vec<_>>(), ..*self }.asked()
        };
        if !self.is_no_report() && !self.has(&[Lead, Takes, Late]) {
            return None;
        }
        match (at(amount.value, AtLeast), at(upper, AtMost)) {
            (Some(least), Some(most)) if least.effects != most.effects && !self.has(&[Lead, Takes, Late]) => {
                Some(Asked { effects: [least.effects, most.effects].concat(), ..least })
            }
            _ => at(upper, About).map(|asked| Asked { is_doubtful: true, ..asked }),
        }
    }

    fn without_a_figure(&self) -> Option<Asked> {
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

    fn service(&self, percent: f64) -> Option<Asked> {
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

    fn uplift(&self, share: f64, amount: &Part) -> Option<Asked> {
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
        let needs_dates = self.has(&[Event]) || !is_named && !self.has(&[Future]);
        self.gives(Effect::Uplift(tidy(share)), &words)
            .map(|asked| Asked { needs_dates, ..asked })
            .filter(|_| is_of_demand && is_ahead && is_plain && !is_news)
    }

    fn span(&self, amount: &Part) -> Option<Asked> {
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

    fn lead_time(&self, amount: &Part, days: f64) -> Option<Asked> {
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
        if is_wish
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
            || self.has(&[Order]) && self.has(&[Early])
            || self.has(&[Arrive]) && !self.has(&[Lead, Takes, Late, Early, Allow, Add]) && self.has(&[Will]);
        let is_news = self.says("due")
            || self.has(&[Arrive])
                && !self.has(&[Lead, Takes, Late, Early, Allow, Add])
                && (is_one_order || self.has(&[Future]) && !self.says("assume"));
        self.gives(effect, &words)
            .map(|asked| Asked { is_doubtful, ..asked })
            .filter(|_| !is_news && !(self.has(&[Order]) && self.has(&[Early])))
    }

    fn review(&self, days: f64) -> Option<Asked> {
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

    fn approval(&self, amount: &Part) -> Option<Asked> {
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

    fn money(&self, value: f64) -> Option<Asked> {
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
                () if period.is_some() || self.has(&[Budget]) => return None,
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
                || is_per(&[Order, Orders]) && !self.says("buy buys draft")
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
        self.gives(effect, &words).map(|asked| Asked { is_doubtful, ..asked }).filter(|_| is_asked && !is_left)
    }

    fn quantity(&self, value: f64) -> Option<Asked> {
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

fn is_singular_noun(part: &Part) -> bool {
    part.says("order po delivery shipment")
}
