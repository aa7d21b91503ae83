//! What a clause asks for, once its items, conditions and dates are taken out. Its one figure says which effects are
//! possible, and its words choose among them. Each effect names the words that it can account for.

mod amounts;
mod plain;
mod shares;
mod spans;

use almanac_domain::Effect;

use super::dates::Dates;
use super::parts::Part;
use super::vocabulary::Word::{self, *};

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
        // "There's ten weeks of it", "we hit 97%", "we don't have more than two weeks"
        let is_news = self.parts[0].follows("there")
            || self.has(&[We]) && (self.says("hit reach") || self.has(&[Have]) && self.says("not"));
        if is_news && !self.has(&[Will, Always, Budget, Spend]) {
            return false;
        }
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
        let reports = self.has(&[Have, Now, We])
            || self.parts[0].follows("there")
            || self.says("is are am sit sits sitting running runs stands");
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
                (!(least && bound == Bound::Most || most && bound == Bound::Least)).then_some(bound)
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
}
