//! What the clauses of a sentence take from each other: items, conditions, dates, and words that are left out.

use almanac_domain::{Effect, Scope};

use super::clauses::Read;
use super::figures::in_unit_of;
use super::parts::Part;
use super::scopes::{Named, any_of};
use super::vocabulary::Word::{self, *};

const VERBS: [Word; 9] = [Keep, Set, Order, Be, Will, Not, Stop, Add, Skip];

/// Adds a clause to those before it, and lets each take the items that the other names for both.
pub fn joined(before: &[Read], mut read: Read) -> Option<Vec<Read>> {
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
pub fn repeats(rest: &[Part], last: &Read) -> bool {
    let words: &[Word] = match last.asked.effects[0] {
        Effect::Multiple(_) => &[Only, Order, Multiple, Cases, Keep, Raise],
        Effect::NeverOrder => &[Not, Nothing, Stop, Retire, Skip, Order, Orders, Stock],
        Effect::ReplacedBy(_) => &[Replaces, History, Sales, Demand, Forecast, Keep, Takes, Over, Future],
        _ => return false,
    };
    rest.iter().all(|part| part.is(words) || part.is(&[We, Will, It, Always, Set, Be, Items]))
}

/// A clause that is only a figure says the same as the one before it, with that figure.
pub fn with_words_of(rest: &[Part], last: &Read) -> Option<Vec<Part>> {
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
