//! Reads the rules in a sentence. Its words become parts; conditions, dates and items are taken out of each clause;
//! and what is left must be one effect. A word that none of these accounts for makes the sentence advice, unless it is
//! in a reason.

mod asides;
mod clauses;
mod conditions;
mod dates;
mod effects;
mod figures;
mod joining;
mod parts;
mod pattern;
mod roles;
mod scopes;
mod senses;
mod shorthand;
mod successions;
mod vocabulary;

use almanac_domain::{Rule, Scope};
use almanac_plan::Catalogue;
use jiff::civil::Date;

use self::asides::Weight;
use self::clauses::{Read, Reader};
use self::parts::Part;
use self::vocabulary::Word::*;
use super::Reading;

/// A longer sentence is prose, and the search for its clauses would be slow.
const MOST_PARTS: usize = 90;

pub struct Sentence<'a> {
    parts: Vec<Part>,
    catalogue: &'a Catalogue,
    today: Date,
}

impl<'a> Sentence<'a> {
    pub fn new(text: &str, catalogue: &'a Catalogue, today: Date) -> Self {
        let mut parts = parts::parts(text, catalogue);
        scopes::forget_chance_names(&mut parts);
        Self { parts, catalogue, today }
    }

    /// Whether it speaks of the past, hedges, or reports what somebody said.
    pub fn is_remark(&self) -> bool {
        self.parts.iter().any(|part| part.word == Remark)
    }

    pub fn names_items(&self) -> bool {
        self.parts.iter().any(asides::is_own_name) || self.items_in(&self.parts).is_some()
    }

    /// Whether it says for itself which items it is about.
    pub fn stands_alone(&self) -> bool {
        self.parts.iter().any(|part| part.is(&scopes::ATOMS) || part.is(&[All, Rest, Items, Total, Default, Supplier]))
    }

    pub fn read(&self) -> Option<Reading> {
        self.read_parts(&self.parts)
            .or_else(|| self.read_parts(&parts::with_nouns_as_names(&self.parts, self.catalogue)?))
    }

    /// The rules that it would give without the words that are not understood, and those of the words that stand where
    /// items are named.
    pub fn nearly(&self) -> Option<(Vec<Rule>, Vec<String>)> {
        let (mut known, mut unmatched, mut strangers) = (Vec::<Part>::new(), Vec::<String>::new(), 0);
        let is_stranger = |part: &Part| part.is(&[Unknown, Remark]);
        let mut at = 0;
        while let Some(part) = self.parts.get(at) {
            let is_code = part.word == Number
                && part.text.len() > 3
                && !part.text.contains(',')
                && !known.last().is_some_and(|last| last.is(&[Over, Under, AtLeast, AtMost, Multiple]));
            if !is_stranger(part) && !is_code {
                known.push(part.clone());
                at += 1;
                continue;
            }
            let goes_on = |next: &&Part| {
                next.after.is_empty() && (is_stranger(next) || next.word == Name && !next.links[0].is_whole)
            };
            let run = &self.parts[at..=at + self.parts[at + 1..].iter().take_while(goes_on).count()];
            let is_subject =
                at == 0 && self.parts.get(run.len()).is_some_and(|next| next.is(&[Will, Be, Break, Lead, Takes]));
            let is_named = part.follows("for on from with of to") && !part.follows("a an")
                || is_subject
                || known.last().is_some_and(|last| {
                    last.is(&[Order, Keep, Set, AtMost, Except]) || last.is(&[And, Comma, All]) && part.is_capitalised()
                })
                || self.parts.get(at + run.len()).is_some_and(|next| next.is(&[Items, Line, Supplier, Orders]));
            if is_named && run.iter().all(|part| part.word != Remark) && run.len() <= 4 {
                unmatched.push(Vec::from_iter(run.iter().map(|part| part.written.as_str())).join(" "));
                // Any scope will do in its place, to see whether the rest is a rule.
                known.push(Part { word: Seasonal, ..part.clone() });
            }
            (at, strangers) = (at + run.len(), strangers + run.len());
        }
        if known.iter().any(|part| part.is(&[Replaces, ReplacedBy, Replace])) && !self.is_remark() {
            let codes =
                self.parts.iter().filter(|part| part.is(&[Number, Unknown]) && part.text.contains(char::is_numeric));
            return Some((Vec::new(), codes.map(|part| part.written.clone()).collect()))
                .filter(|(_, codes): &(_, Vec<_>)| !codes.is_empty());
        }
        let reading = self.read_parts(&known).filter(|_| (1..=6).contains(&strangers))?;
        Some((reading.rules, if self.is_remark() { Vec::new() } else { unmatched }))
    }

    fn read_parts(&self, parts: &[Part]) -> Option<Reading> {
        if parts.len() > MOST_PARTS {
            return None;
        }
        if let Some(reading) = self.with_asides(parts) {
            return Some(reading);
        }
        // What stands in brackets is an aside wherever it stands.
        let open = parts.iter().position(|part| part.text == "(")?;
        let close = open + parts[open..].iter().position(|part| part.text == ")")?;
        let weight = asides::after(&parts[open..close]);
        let reading =
            self.read_parts(&[&parts[..open], &parts[close + 1..]].concat()).filter(|_| weight < Weight::Fatal)?;
        Some(Reading { sure: reading.sure && weight == Weight::Harmless, ..reading })
    }

    /// The longest run of clauses that reads, with what stands before and after it weighed.
    fn with_asides(&self, parts: &[Part]) -> Option<Reading> {
        let is_joint = |at: usize| parts[at].is(&[Comma, Break, So, And, But]);
        let may_lift =
            parts.iter().any(|part| part.is(&[Percent, Times, Fold])) && parts.iter().any(|part| part.word == Time);
        let is_start = |at: usize| {
            at == 0
                || is_joint(at - 1)
                || may_lift && parts[at].is(&[Time, Will, Future])
                || parts[at].word == It && asides::is_a_promise(&parts[..at])
        };
        let starts = (0..parts.len()).filter(|at| !is_joint(*at) && is_start(*at));
        let is_end = |at: usize| {
            let rest = &parts[at..];
            rest.is_empty()
                || is_joint(at)
                || rest[0].is(&[Because, Until])
                || is_contrast(rest)
                || is_occasion(rest)
                || is_purpose(rest)
        };
        // A list of names is all of the rule, or all of what is said beside it.
        let is_in_list = |at: usize| matches!(&parts[at - 1..], [last, joint, next, ..] if last.is(&scopes::ATOMS) && joint.word == And && next.is(&scopes::ATOMS));
        let ends = || (1..=parts.len()).filter(|at| !is_joint(at - 1) && is_end(*at) && !is_in_list(*at));
        let mut runs: Vec<(usize, usize)> =
            starts.flat_map(|start| ends().filter(move |end| *end > start).map(move |end| (start, end))).collect();
        runs.sort_by_key(|(start, end)| std::cmp::Reverse(end - start));
        let mut reader = Reader { catalogue: self.catalogue, today: self.today, topic: None, tries: 0.into() };
        for (start, end) in runs {
            reader.topic = self.items_in(&parts[..start]);
            let Some(mut reads) = reader.clauses(&parts[start..end], &[]) else { continue };
            let (before, after) = (&parts[..start], &parts[end..]);
            let dated = self.take_dates_from(before, after, &mut reads);
            let is_for_an_occasion = reads.iter().all(|read| read.is_uplift() && read.dates.is_set());
            let corrects = asides::is_a_promise(before) && reads.iter().all(Read::is_lead_time);
            if start > 0
                && !is_joint(start - 1)
                && !corrects
                && !(is_for_an_occasion && (reads[0].is_scoped() || reader.topic.is_some()))
            {
                continue;
            }
            let trailing = match after.iter().position(|part| !part.is(&[Comma, Break, And])) {
                // "…, so order early" draws a conclusion that the rule holds already.
                Some(so)
                    if after[so].word == So
                        && !after.iter().any(|part| part.is_amount() || part.is(&[Remark, Not])) =>
                {
                    Weight::Harmless
                }
                Some(so) if after[so].word == So => asides::after(&after[so + 1..]),
                // An item stops being new by itself.
                Some(at)
                    if after[at].word == Until
                        && reads[0].named.included == Some(Scope::New)
                        && !after.iter().any(Part::is_amount) =>
                {
                    Weight::Harmless
                }
                Some(0) if is_purpose(after) && (reads.iter().all(Read::is_scoped) || after[0].word != Unknown) => {
                    Weight::Harmless
                }
                Some(0) if is_purpose(after) && !is_occasion(after) => Weight::Doubtful,
                Some(0) if is_occasion(after) => {
                    // More time, or more demand, has a cause. What follows any other rule may narrow it.
                    let has_a_cause = |read: &Read| {
                        read.is_uplift() && read.dates.is_set()
                            || read.adds_time()
                                && after[0].word == Unknown
                                && after[0].follows("for")
                                && !after[0].is_capitalised()
                                && !after.iter().any(|part| part.is(&[Items, Line, Orders, Supplier]))
                    };
                    if !reads.iter().all(|read| has_a_cause(read) && read.is_scoped()) {
                        continue;
                    }
                    Weight::Harmless
                }
                _ => asides::after(after),
            };

            let is_explained = corrects || is_for_an_occasion && asides::is_an_occasion(before);
            let leading =
                if is_explained { Weight::Harmless } else { asides::before(before, reads[0].named.included.is_some()) };
            // In "eight weeks is plenty, no more", the figure is the point.
            let is_bare = !reads[0].has(&[Order, Orders, Stop, Retire, Skip, Conservative, Aggressive])
                && !parts[start..end].iter().any(|part| part.is_amount() || part.is(&[Times, Period]));
            if is_bare && before.iter().any(Part::is_amount) && !before.iter().any(|part| part.word == So) {
                return None;
            }
            let weight = leading.max(trailing).max(dated).max(self.take_items_from(before, after, &mut reads));
            let rules = reads.iter().map(|read| read.rules(self.catalogue)).collect::<Option<Vec<_>>>();
            let sure = weight == Weight::Harmless && reads.iter().all(Read::is_sure);
            return rules.filter(|_| weight < Weight::Fatal).map(|rules| Reading {
                rules: rules.concat(),
                sure,
                ..Reading::default()
            });
        }
        None
    }

    /// In "Bags are on offer in May, so expect 30% more", and in "cash is tight until May", the reason says when.
    fn take_dates_from(&self, before: &[Part], after: &[Part], reads: &mut [Read]) -> Weight {
        let is_uplift = reads[0].is_uplift();
        let aside = if is_uplift { [before, after].concat() } else { before.to_vec() };
        let mut times: Vec<Part> = aside.into_iter().filter(|part| part.is(&[Time, After, Before, Until])).collect();
        // Of "the Christmas market, 1 to 13 December", the days are meant.
        if times.iter().any(|part| part.text.contains(char::is_numeric)) {
            times.retain(|part| part.word != Time || part.text.contains(char::is_numeric));
        }
        let Some(dates) =
            dates::take(&mut times, self.today).filter(|dates| dates.is_set() && !reads[0].dates.is_set())
        else {
            // Without dates, an uplift for an occasion would never end.
            return if is_uplift && !reads[0].dates.is_set() && before.iter().chain(after).any(|part| part.word == Event)
            {
                Weight::Doubtful
            } else {
                Weight::Harmless
            };
        };
        reads.iter_mut().filter(|read| !read.dates.is_set()).for_each(|read| read.dates = dates);
        if !dates.is_doubtful && (is_uplift || dates.from.is_none_or(|from| from <= self.today)) {
            Weight::Harmless
        } else {
            Weight::Doubtful
        }
    }

    /// The items that an aside is about, if it names some just once.
    fn items_in(&self, aside: &[Part]) -> Option<Scope> {
        let opening = aside.iter().position(|part| part.word != Because)?;
        let is_only_name = aside.iter().filter(|part| part.word == Name).count() == 1
            && self.catalogue.items.len() < scopes::LARGE_CATALOGUE;
        let is_name = |(at, part): &(usize, &Part)| {
            asides::is_own_name(part)
                || (*at == opening || is_only_name && part.word == Name) && part.is(&scopes::ATOMS)
        };
        let (first, _) = aside.iter().enumerate().find(is_name)?;
        let in_list = |part: &&Part| part.is(&scopes::ATOMS) || part.is(&[And, Items, Class, Line]);
        let mut list: Vec<Part> = aside[first..].iter().take_while(in_list).cloned().collect();
        let is_only = !aside[first + list.len()..].iter().any(asides::is_own_name);
        scopes::take(&mut list, self.catalogue).filter(|named| is_only && !named.is_doubtful)?.included
    }

    /// In "Jaipur is unreliable, so add a week", the reason names the items.
    fn take_items_from(&self, before: &[Part], after: &[Part], reads: &mut [Read]) -> Weight {
        if reads[0].names_what_it_includes() {
            return Weight::Harmless;
        }
        let points_back = reads[0].points_back();
        let (scope, weight) = match (self.items_in(before), self.items_in(after)) {
            (Some(scope), _) => (
                scope,
                if points_back || !asides::is_about_the_business(before) { Weight::Harmless } else { Weight::Doubtful },
            ),
            (None, Some(scope)) if points_back => (scope, Weight::Doubtful),
            _ if points_back => return Weight::Fatal,
            (None, Some(_)) => return Weight::Doubtful,
            _ if before.is_empty()
                || asides::is_about_the_business(before) && !before.iter().any(asides::is_own_name) =>
            {
                return Weight::Harmless;
            }
            _ => return Weight::Doubtful,
        };
        for read in reads.iter_mut().take_while(|read| !read.names_what_it_includes()) {
            read.named.included = Some(scope.clone());
        }
        weight
    }
}

/// "…to keep the freight down"
fn is_purpose(parts: &[Part]) -> bool {
    let is_verb = parts[0].is(&[Unknown, Keep, Lower, Be, Set, Stop, Not, Cover, Allow])
        && !parts[0].text.ends_with('s')
        && !parts[0].is_capitalised();
    let is_plain =
        |part: &Part| !part.is_amount() && !part.is(&[Except, Unless, If, Remark, But, Items, Supplier, Line]);
    parts[0].after == ["to"] && is_verb && parts.len() > 1 && parts.iter().all(is_plain)
}

/// "…for Halloween", "…for the garden show"
fn is_occasion(parts: &[Part]) -> bool {
    let is_plain = |part: &Part| {
        !part.is_amount()
            && !part.is(&[Not, Except, Unless, If, Remark, But])
            && (part.word != Time || part.text.split(' ').count() < 3)
    };
    (parts[0].follows("for during with") || parts[0].word == Before)
        && parts[0].is(&[Unknown, Event, Name, Before])
        && parts.iter().all(is_plain)
}

/// "…77 days not 63"
fn is_contrast(parts: &[Part]) -> bool {
    parts[0].text == "not" && parts.get(1).is_some_and(Part::is_amount)
}
