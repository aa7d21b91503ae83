//! Reads one clause, and a run of clauses that share items or words: "A items at 98%, B at 95% and the rest at 90%".

use almanac_domain::{Comparison, Condition, Effect, Figure, Rule, Scope, add_days};
use almanac_plan::Catalogue;
use almanac_plan::rules::check;
use jiff::civil::Date;

use super::conditions;
use super::dates::{self, Dates};
use super::effects::{Asked, Clause};
use super::joining::{joined, repeats, with_words_of};
use super::parts::Part;
use super::roles::{is_past, runs_on, without_approvers, without_flourishes};
use super::scopes::{self, ATOMS, Named, all_of};
use super::successions::succession;
use super::vocabulary::Word::{self, *};

/// Bounds the search for where clauses end.
const MOST_CLAUSES_TRIED: usize = 400;

pub struct Reader<'a> {
    pub catalogue: &'a Catalogue,
    pub today: Date,
    /// The items that a reason before the clauses names.
    pub topic: Option<Scope>,
    pub tries: std::cell::Cell<usize>,
}

/// A clause that has been read.
#[derive(Debug, Clone)]
pub struct Read {
    pub named: Named,
    pub conditions: Vec<Condition>,
    pub dates: Dates,
    pub asked: Asked,
    /// Its parts without names, conditions and dates.
    pub rest: Vec<Part>,
    /// Its items or its condition stand before its effect, and so hold for what follows too.
    pub is_fronted: bool,
    pub is_doubtful: bool,
}

impl Read {
    pub fn has(&self, words: &[Word]) -> bool {
        self.rest.iter().any(|part| part.is(words))
    }

    pub fn is_sure(&self) -> bool {
        !self.is_doubtful && (self.dates.is_set() || !self.asked.needs_dates)
    }

    pub fn adds_time(&self) -> bool {
        matches!(self.asked.effects[..], [Effect::AddedLeadTime(_)])
    }

    pub fn is_lead_time(&self) -> bool {
        matches!(self.asked.effects[..], [Effect::LeadTime(_) | Effect::AddedLeadTime(_)])
    }

    pub fn is_uplift(&self) -> bool {
        matches!(self.asked.effects[..], [Effect::Uplift(_)])
    }

    /// Whether it says which items it is for, if only by "everything".
    pub fn is_scoped(&self) -> bool {
        self.names_what_it_includes() || self.named.excluded.is_some()
    }

    pub fn names_what_it_includes(&self) -> bool {
        self.named.included.is_some() || self.has(&[All, Rest]) && !self.has(&[It])
    }

    /// "Them", with nothing in the clause to stand for. "Keep it under £5,000" stands for nothing.
    pub fn points_back(&self) -> bool {
        let is_idle = |part: &Part| {
            part.text == "it" && (self.asked.effects[0].budget().is_some() || !self.conditions.is_empty())
        };
        !self.is_scoped()
            && self.conditions.is_empty()
            && self.rest.iter().any(|part| part.word == It && !is_idle(part) || part.word == Which)
    }

    pub fn scope(&self) -> Scope {
        let excluded = self.named.excluded.clone().map(|scope| Scope::Not(Box::new(scope)));
        let further = self.conditions.iter().skip(1).map(|condition| Scope::Having(*condition));
        all_of(self.named.included.clone().into_iter().chain(further).chain(excluded).collect())
    }

    /// `None` if it would stop all buying for good, which nobody means.
    pub fn rules(&self, catalogue: &Catalogue) -> Option<Vec<Rule>> {
        let dates = if self.asked.uses_dates { Dates::default() } else { self.dates };
        let currency = self.rest.iter().find_map(|part| part.currency.clone());
        let currency = currency.filter(|own| catalogue.currency.as_ref().is_some_and(|usual| !usual.agrees_with(own)));
        let mut rules = Vec::new();
        for effect in &self.asked.effects {
            let is_pause = *effect == Effect::NeverOrder;
            let rule = Rule {
                condition: self.conditions.first().copied(),
                from: dates.from.or(dates.or_from.filter(|_| self.is_uplift())),
                until: dates.until.map(|day| if is_pause && dates.ends_on_a_day { add_days(day, -1) } else { day }),
                is_default: self.has(&[Default]) && effect.money().is_none(),
                currency: currency.clone(),
                in_cases: self.asked.in_cases,
                ..Rule::new(self.scope(), effect.clone())
            };
            if check(&rule).is_err()
                || is_pause && rule.scope == Scope::All && rule.condition.is_none() && !dates.is_set()
            {
                return None;
            }
            rules.push(rule);
        }
        Some(rules)
    }

    pub fn sets_the_same_as(&self, other: &Self) -> bool {
        let (one, other) = (&self.asked.effects[0], &other.asked.effects[0]);
        std::mem::discriminant(one) == std::mem::discriminant(other) || one.sets_target() && other.sets_target()
    }
}

impl Reader<'_> {
    /// Every part must be in some clause.
    pub fn clauses(&self, parts: &[Part], before: &[Read]) -> Option<Vec<Read>> {
        let is_joint = |part: &Part| part.is(&[And, But, Comma, Break, Except, So, Otherwise, OrMore]);
        let ends = (1..=parts.len()).rev().filter(|end| {
            parts.get(*end).is_none_or(|next| is_joint(next) && next.text != "or")
                && !parts[end - 1].is(&[And, But, Comma, Break])
        });
        for end in ends {
            self.tries.set(self.tries.get() + 1);
            if self.tries.get() > MOST_CLAUSES_TRIED {
                return None;
            }
            let Some(mut reads) = self.clause(&parts[..end], before).and_then(|read| joined(before, read)) else {
                continue;
            };
            if end == parts.len() {
                return Some(std::mem::take(&mut reads));
            }
            let joints = parts[end..].iter().take_while(|part| is_joint(part) && part.word != Otherwise).count();
            if let Some(all) = self.clauses(&parts[end + joints..], &reads) {
                return Some(all);
            }
        }
        None
    }

    fn clause(&self, parts: &[Part], before: &[Read]) -> Option<Read> {
        let mut rest = parts.to_vec();
        if rest.iter().any(|part| part.word == Approval) {
            without_approvers(&mut rest);
        }
        without_flourishes(&mut rest, self.topic.is_some() || !before.is_empty());
        if rest.iter().any(|part| part.is(&[Unknown, Remark])) {
            return None;
        }
        if let Some(read) = succession(&rest, before) {
            return Some(read);
        }
        let first_effect =
            parts.iter().position(|part| part.is_amount() || part.is(&[Conservative, Aggressive, Neutral]));
        let is_fronted =
            parts.iter().position(|part| part.is(&ATOMS) || part.word == If) < first_effect.or(Some(usize::MAX));
        let mut conditions = conditions::take(&mut rest)?;
        if is_past(&rest) || runs_on(&rest) {
            return None;
        }
        let dates = dates::take(&mut rest, self.today)?;
        // A figure says what "slow" or "new" means.
        let tests = |figures: &[Figure]| conditions.iter().any(|condition| figures.contains(&condition.figure));
        let is_defined =
            tests(&[Figure::WeeklyUnits, Figure::YearlyUnits, Figure::WeeksSinceSale, Figure::YearlyRevenue])
                || rest.iter().any(|part| part.word == Letter);
        for part in rest
            .iter_mut()
            .filter(|part| part.is(&[Slow, Fast]) && is_defined || part.word == New && tests(&[Figure::HistoryWeeks]))
        {
            part.word = Items;
        }
        let named = scopes::take(&mut rest, self.catalogue)?;
        if let Some(at) = rest.iter().position(|part| part.word == Otherwise) {
            rest[at].word = Rest;
        }
        let scope = named
            .included
            .as_ref()
            .or(before.last().and_then(|last| last.named.included.as_ref()))
            .or(self.topic.as_ref());
        let (is_of_supplier, is_of_item) = (scope.is_some_and(is_of_suppliers), matches!(scope, Some(Scope::Item(_))));
        let is_ahead = dates.from > Some(add_days(self.today, 1));
        let ask = |parts: &[Part]| Clause { parts, dates, is_of_supplier, is_of_item, is_ahead }.asked();
        rest.retain(|part| !part.text.is_empty());
        if rest.is_empty() {
            return None;
        }
        if let Some(last) = before
            .last()
            .filter(|last| named.included.is_none() && !dates.is_set() && conditions.is_empty() && repeats(&rest, last))
        {
            return Some(last.clone());
        }
        let borrowed = before.last().and_then(|last| with_words_of(&rest, last));
        let asked = match borrowed.as_deref().and_then(ask) {
            Some(asked) => {
                rest = borrowed?;
                asked
            }
            None => ask(&rest).or_else(|| when_to_order(&rest, &mut conditions))?,
        };
        let is_doubtful = named.is_doubtful || dates.is_doubtful || asked.is_doubtful;
        Some(Read { named, conditions, dates, asked, rest, is_fronted, is_doubtful })
    }
}

/// "Order when stock is below two weeks" is a least cover, and "only order if…" forbids the other cases.
fn when_to_order(rest: &[Part], conditions: &mut Vec<Condition>) -> Option<Asked> {
    let has = |word: Word| rest.iter().any(|part| part.word == word);
    let is_plain = |part: &Part| {
        part.is(&[
            Order, Only, We, It, Will, Always, Items, All, Line, Class, Comma, Break, Be, Supplier, Orders, Stock, May,
            Add,
        ])
    };
    let [condition] = conditions[..] else { return None };
    if !has(Order) || !rest.iter().all(is_plain) {
        return None;
    }
    let is_low = matches!(condition.comparison, Comparison::Under | Comparison::AtMost);
    let effect = match condition.figure {
        _ if has(Only) => Effect::NeverOrder,
        Figure::CoverWeeks if is_low => Effect::LeastCover(condition.value),
        Figure::OnHand if is_low => Effect::LeastStock(condition.value),
        _ => return None,
    };
    *conditions = if has(Only) { vec![condition.opposite()] } else { Vec::new() };
    Some(Asked { effects: vec![effect], ..Asked::default() })
}

fn is_of_suppliers(scope: &Scope) -> bool {
    match scope {
        Scope::AnyOf(scopes) => scopes.iter().all(is_of_suppliers),
        other => matches!(other, Scope::Supplier(_)),
    }
}
