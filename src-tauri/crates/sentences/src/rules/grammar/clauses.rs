//! Reads one clause, and a run of clauses that share items or words: "A items at 98%, B at 95% and the rest at 90%".

use std::sync::LazyLock;

use almanac_domain::{Comparison, Condition, Effect, Figure, Rule, Scope, add_days};
use almanac_plan::Catalogue;
use almanac_plan::rules::check;
use jiff::civil::Date;

use super::conditions;
use super::dates::{self, Dates};
use super::effects::{Asked, Clause};
use super::parts::{Part, in_unit_of, is_among};
use super::pattern::Pattern;
use super::scopes::{self, ATOMS, Named, all_of, any_of};
use super::vocabulary::APPROVERS;
use super::vocabulary::Word::{self, *};

/// Bounds the search for where clauses end.
const MOST_CLAUSES_TRIED: usize = 400;
const PARTICIPLES: &str = "ordered reordered bought rebought purchased kept held carried maintained used applied planned placed \
    raised issued sent replenished restocked stocked sourced spent reviewed added padded extended increased lifted boosted bumped \
    lowered reduced decreased dropped doubled tripled halved stopped paused suspended halted skipped ignored excluded removed \
    delivered arrived landed shipped received approved signed flagged changed moved managed treated worked sold got targeted";
const VERBS: [Word; 9] = [Keep, Set, Order, Be, Will, Not, Stop, Add, Skip];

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
    conditions: Vec<Condition>,
    pub dates: Dates,
    asked: Asked,
    /// Its parts without names, conditions and dates.
    rest: Vec<Part>,
    /// Its items or its condition stand before its effect, and so hold for what follows too.
    is_fronted: bool,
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

    fn scope(&self) -> Scope {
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

    fn sets_the_same_as(&self, other: &Self) -> bool {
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
        if let Some(read) = self.succession(&rest, before) {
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

    /// "23900 replaces 22423", and the ways to say so of the history.
    fn succession(&self, parts: &[Part], before: &[Read]) -> Option<Read> {
        static PATTERNS: LazyLock<[(Pattern, bool); 9]> = LazyLock::new(|| {
            let (item, its) = ("Items|New|History* Name Name? Items?", "History|Sales|Demand|Forecast");
            [
                (format!("Will|Set* {item} Be|Will|Future* Replaces {its}? {item} {its}?"), true),
                (format!("{item} Be|Have|Future* ReplacedBy {item}"), false),
                (format!("We|Will|Be* Replace|Replaces {item} {item}"), false),
                (format!("Will? Set {item} {its} Forecast? {item} Forecast?"), false),
                (format!("Will? Set {its} {item} Forecast? {item} Forecast?"), false),
                (format!("Will? Forecast {item} Set? {its}? {item} {its}?"), true),
                (format!("We|Will|Be* Retire|Stop|Skip Order? {item} And|Comma? We|Be* Sales|Order|Keep|Set? It|OneOff* {item} Instead"), false),
                (format!("We|Will|Be* Retire|Stop|Skip Order? {item} And|Comma? Instead {item}"), false),
                (format!("It Be|Have|Future* ReplacedBy {item}"), false),
            ]
            .map(|(source, new_is_first)| (Pattern::new(&source), new_is_first))
        });
        let marks_left_out: Vec<Part> = parts.iter().filter(|part| !part.is(&[Break])).cloned().collect();
        let (_, new_is_first) = PATTERNS.iter().find(|(pattern, _)| pattern.is(&marks_left_out))?;
        let one_item = |part: &Part| {
            let link = part
                .links
                .iter()
                .find(|link| link.dimension == almanac_domain::Dimension::Item && link.values.len() == 1)?;
            Some(link.values[0].clone())
        };
        let mut codes: Vec<String> = parts.iter().filter(|part| part.word == Name).filter_map(one_item).collect();
        if let (It, Some(Scope::Item(old))) =
            (parts[0].word, before.last().and_then(|last| last.named.included.as_ref()))
        {
            codes.insert(0, old.clone());
        }
        codes.dedup();
        let [first, second] = <[String; 2]>::try_from(codes).ok()?;
        let (new, old) = if *new_is_first { (first, second) } else { (second, first) };
        Some(Read {
            named: Named { included: Some(Scope::Item(old)), ..Named::default() },
            asked: Asked { effects: vec![Effect::ReplacedBy(new)], ..Asked::default() },
            conditions: Vec::new(),
            dates: Dates::default(),
            rest: Vec::new(),
            is_fronted: false,
            is_doubtful: false,
        })
    }
}

/// Adds a clause to those before it, and lets each take the items that the other names for both.
fn joined(before: &[Read], mut read: Read) -> Option<Vec<Read>> {
    let mut reads = before.to_vec();
    let Some(last) = reads.last_mut() else { return Some(vec![read]) };
    let is_alike = read.sets_the_same_as(last);
    if read.asked.effects == [Effect::NeverOrder]
        && !is_alike
        && !read.is_scoped()
        && read.conditions.is_empty()
        && !read.dates.is_set()
    {
        return match last.asked.effects[..] {
            // "Eight weeks, no more"
            [Effect::TargetCover(weeks) | Effect::CoverCap(weeks)]
                if read.rest.len() == 1 && read.rest[0].text == "no more" =>
            {
                last.asked.effects = vec![Effect::CoverCap(weeks)];
                Some(reads)
            }
            [Effect::ReplacedBy(_)] => Some(reads),
            _ => None,
        };
    }
    if read.has(&[Rest]) && read.named.included.is_none() && read.conditions.is_empty() {
        if let [condition] = last.conditions[..] {
            (read.named, read.conditions) = (last.named.clone(), vec![condition.opposite()]);
        } else if !last.dates.is_set() {
            let others: Vec<Scope> = before
                .iter()
                .filter_map(|read| read.named.included.clone())
                .chain(read.named.excluded.take())
                .collect();
            read.named.excluded = Some(any_of(others)).filter(|scope| *scope != Scope::AnyOf(Vec::new()));
        }
    } else if read.has(&[Which]) && read.named.included.is_none() && last.named.excluded.is_some() {
        read.named.included = last.named.excluded.clone();
    } else if !read.names_what_it_includes() {
        read.named =
            Named { excluded: read.named.excluded.take().or(last.named.excluded.clone()), ..last.named.clone() };
        read.is_doubtful |= last.named.included.is_some()
            && !last.is_fronted
            && !read.has(&[It])
            && read.has(&VERBS)
            && read.asked.effects[0].budget().is_some();
        if !is_alike && read.conditions.is_empty() && last.is_fronted {
            read.conditions = last.conditions.clone();
        }
        if !is_alike && !read.dates.is_set() && last.is_fronted && !last.asked.uses_dates && !last.is_uplift() {
            read.dates = last.dates;
        }
    } else if !last.is_scoped()
        && !is_alike
        && !read.is_fronted
        && !read.rest.first().is_some_and(|part| part.is(&VERBS) && part.word != Not)
    {
        // "At least 4 weeks and at most 8 on Bags"
        last.named = read.named.clone();
    }
    let is_same_place =
        |other: &Read| (other.scope(), &other.conditions, other.dates) == (read.scope(), &read.conditions, read.dates);
    match reads.iter().find(|other| other.sets_the_same_as(&read) && is_same_place(other)) {
        Some(twin) if twin.asked.effects == read.asked.effects => {}
        Some(_)
            if read.asked.is_vague
                && read.asked.effects[0].sets_target()
                && !reads.iter().all(|it| it.asked.is_vague) => {}
        Some(twin) if twin.asked.is_vague && !read.asked.is_vague => {
            reads.retain(|other| !(other.sets_the_same_as(&read) && is_same_place(other)));
            reads.push(read);
        }
        Some(_) => return None,
        None => reads.push(read),
    }
    Some(reads)
}

/// Whether a clause only says again what the one before it has said: "…, and I only want full pallets".
fn repeats(rest: &[Part], last: &Read) -> bool {
    let words: &[Word] = match last.asked.effects[0] {
        Effect::Multiple(_) => &[Only, Order, Multiple, Cases, Keep, Raise],
        Effect::NeverOrder => &[Not, Nothing, Stop, Retire, Skip, Order, Orders, Stock],
        Effect::ReplacedBy(_) => &[Replaces, History, Sales, Demand, Forecast, Keep, Takes, Over, Future],
        _ => return false,
    };
    rest.iter().all(|part| part.is(words) || part.is(&[We, Will, It, Always, Set, Be, Items]))
}

/// A clause that is only a figure says the same as the one before it, with that figure.
fn with_words_of(rest: &[Part], last: &Read) -> Option<Vec<Part>> {
    const BOUNDS: [Word; 9] = [Not, Nothing, Over, Under, AtLeast, AtMost, OrMore, OrLess, Only];
    let is_figure = |part: &&Part| {
        part.is_amount() || part.word == Period && matches!(last.asked.effects[0], Effect::ReviewPeriod(_))
    };
    let is_bare = |part: &Part| {
        is_figure(&part)
            || part.is(&BOUNDS)
            || part.is(&[
                Items, All, Rest, Class, Line, Be, Break, Comma, Which, It, Set, About, Will, Supplier, Units, May,
                Every,
            ])
    };
    let (own, theirs) = (rest.iter().find(is_figure)?, last.rest.iter().find(is_figure)?);
    let is_alike =
        own.word == theirs.word || own.word == Number || [own, theirs].iter().all(|part| part.is(&[Period, Span]));
    if !rest.iter().all(is_bare) || rest.iter().filter(is_figure).count() > 1 || !is_alike {
        return None;
    }
    let has_bound = rest.iter().any(|part| part.is(&BOUNDS));
    let kept = last.rest.iter().filter(|part| !(part.is(&[All, Rest, It, Default]) || has_bound && part.is(&BOUNDS)));
    let figure = Part {
        value: in_unit_of(own, theirs),
        up_to: own.up_to,
        currency: own.currency.clone().or(theirs.currency.clone()),
        ..theirs.clone()
    };
    let mut parts: Vec<Part> = kept.map(|part| if is_figure(&part) { figure.clone() } else { part.clone() }).collect();
    parts.extend(rest.iter().filter(|part| part.is(&BOUNDS) || part.is(&[Rest, Which, All])).cloned());
    Some(parts)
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

/// Whether a new statement starts after the effect, as in "never run out of it, it's our best seller".
fn runs_on(parts: &[Part]) -> bool {
    let is_effect = |part: &Part| {
        part.is_amount() || part.is(&[Conservative, Aggressive, Neutral, RunOut, Stop, Retire, Not, Times, Period])
    };
    // In "it is an A item, keep…", the class is a reason and no scope.
    static DESCRIBES: LazyLock<Pattern> = LazyLock::new(|| {
        Pattern::new("Name Items|Line? Be Class? Letter|New|Seasonal|Fast|Slow Class|Items|Line* Comma|Break")
    });
    if DESCRIBES.find(parts).is_some() {
        return true;
    }
    let rest = &parts[parts.iter().position(is_effect).unwrap_or(parts.len())..];
    let has_figure = |at: usize| rest[at..].iter().any(Part::is_amount) && !rest[..at].iter().any(Part::is_amount);
    (1..rest.len()).any(|at| {
        rest[at - 1].is(&[Comma, Break])
            && (rest[at].is(&[It, We, Which, Be, Skip]) || rest[at].follows("that this there"))
            && !has_figure(at)
    })
}

/// "We kept six weeks" is the past, and "six weeks must be kept" is not.
fn is_past(parts: &[Part]) -> bool {
    let is_participle = |part: &Part| {
        !part.is(&ATOMS)
            && !part.is(&[Will, Be])
            && (is_among(part.text.split(' ').next().unwrap_or_default(), PARTICIPLES)
                || part.is_mended && part.written.ends_with("ed"))
    };
    let is_tenseless = |part: &Part| part.says("capped limited rounded fixed restricted");
    parts.iter().enumerate().any(|(at, part)| {
        let is_passive = parts[..at].iter().any(|earlier| earlier.is(&[Be, Will, May, Future, Keep, Without, Unless]));
        let has_subject = parts[..at].iter().any(|earlier| earlier.is(&[We, Have]));
        // "Everything we have got" and "lines ordered from Acme" describe items.
        let describes = at > 0
            && parts[at - 1].is(&[Items, All, Line, Orders])
            && parts.get(at + 1).is_some_and(|next| next.word == Name);
        !is_passive && !describes && (is_participle(part) && part.word != Have || is_tenseless(part) && has_subject)
    })
}

/// A word or two that cannot narrow a rule, by where they stand: "won't send the lorry out for less than £750". They
/// are not beside its items, after a preposition, or in the place of its subject or its verb.
fn without_flourishes(parts: &mut Vec<Part>, has_items_before: bool) {
    let is_firm = parts.iter().any(Part::is_amount)
        && parts.iter().any(|part| part.is(&[Not, AtLeast, AtMost, Will, Keep, Add, Multiple]));
    let strangers: Vec<usize> = (0..parts.len()).filter(|at| parts[*at].word == Unknown).collect();
    if strangers.len() > 2 || !is_firm || !has_items_before && !parts.iter().any(|part| part.is(&ATOMS)) {
        return;
    }
    let is_items = |part: &Part| {
        part.is(&ATOMS)
            || part.is(&[Items, Line, Supplier, Orders, Stock, All, Cover, Service, Lead, Budget, Spend, Demand, Sales])
    };
    let is_flourish = |at: &usize| {
        let (part, Some(last)) = (&parts[*at], at.checked_sub(1).map(|last| &parts[last])) else { return false };
        let is_object = part.follows("the a an their")
            && !part.follows("for on from with at by in of to during via")
            && last.is(&[Order, Arrive, Set, Be]);
        let is_adjective =
            part.follows("a an") && parts.get(at + 1).is_some_and(|next| next.is_amount() && next.after.is_empty());
        let is_particle = part.after.is_empty() && is_among(&part.text, "out along away round together");
        let touches_items = parts.get(at + 1).is_some_and(|next| is_items(next) && next.after.is_empty());
        !part.is_capitalised()
            && !touches_items
            && (is_object && last.word != Be && parts[..*at].iter().any(|it| it.word == Name)
                || is_adjective
                || is_particle)
    };
    if strangers.iter().all(is_flourish) {
        parts.retain(|part| part.word != Unknown);
    }
}

/// Who approves is no part of what is flagged.
fn without_approvers(parts: &mut Vec<Part>) {
    let approval = parts.iter().position(|part| part.word == Approval).unwrap_or(0);
    let amount = parts.iter().position(Part::is_amount).unwrap_or(0);
    // All that follows "approved by" is who, up to the next thing that a rule could hold.
    if let Some(by) = (approval + 1..parts.len()).find(|at| {
        parts[*at].follows("by from")
            || parts[*at - 1].word == Approval && parts[*at - 1].says("by to past through with")
    }) {
        let is_who = |at: &usize| {
            !parts[*at].is_amount()
                && !parts[*at].is(&[Comma, Break, Except, Unless, If, Time, Because, Over, Remark, Approval])
                && (*at == by || !parts[*at].follows("for on"))
        };
        let is_supplier =
            parts[by].links.iter().any(|link| link.dimension == almanac_domain::Dimension::Supplier) && amount > by;
        if !is_supplier && (by == approval + 1 || amount < by) {
            let length = (by..parts.len()).take_while(is_who).count();
            parts.drain(by..by + length);
        }
    }
    let mut at = 0;
    parts.retain(|part| {
        let is_role =
            part.text.split(' ').all(|word| is_among(word, APPROVERS)) && !part.is(&[Approval, Order, Orders]);
        // A person's name stands beside the word, or after "by" or "from".
        let is_by_it =
            at + 1 == approval || at > approval && at > amount && (part.follows("by from") || part.after.is_empty());
        let is_person = part.is_capitalised()
            && is_by_it
            && (part.word == Unknown
                || part.word == Name
                    && !part.links[0].is_whole
                    && part.links.iter().all(|link| link.dimension != almanac_domain::Dimension::Supplier));
        let is_whole_name = part.word == Name && part.links[0].is_whole;
        at += 1;
        !(is_role && !is_whole_name || is_person)
    });
}

pub fn is_of_suppliers(scope: &Scope) -> bool {
    match scope {
        Scope::AnyOf(scopes) => scopes.iter().all(is_of_suppliers),
        other => matches!(other, Scope::Supplier(_)),
    }
}
