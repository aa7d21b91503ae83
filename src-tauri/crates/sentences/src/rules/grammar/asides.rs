//! What stands beside a rule in its sentence. A reason changes nothing; anything that could limit the rule, or take
//! it back, must not be passed over.

use super::parts::{Part, is_among};
use super::scopes::ATOMS;
use super::vocabulary::Word::*;

const HEDGES: &str = "maybe perhaps might possibly unsure wonder wondering considering toying tempted debating hypothetically \
    theory joking kidding tbc tbd undecided decided idea proposal proposed suggestion suggested suggests example draft someday";
const LIMITS: &str = "unless except excluding apart but although though however depending depends provided sometimes";
const OPENS_A_LIMIT: &str = "if when whenever where while until till once only just after before during especially particularly \
    mainly mostly including starting assuming subject";
const REPORTS: &str = "say says said think thinks thought reckons according told contract agreement old previous previously \
    predecessor former wants wanted prefers likes recommends recommended heard advice view opinion";
const SUBJECTS: &str = "it its they their them we i there that this these those he she you customers people nobody everyone cash \
    cashflow money space warehouse finance things sales demand margins freight shipping quality storage budget times business";
const PROMISES: &str = "say says quote quotes quoted promise promises claim claims system file shows lists";
const PREPOSITIONS: &str = "for on from in at with by to of via";
/// A leading reason with one of these subjects is about the business, and not about some of its items.
const THE_BUSINESS: &str =
    "we i cash cashflow money space warehouse finance things times business budget funds storage";

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    Harmless,
    /// The rule waits for a yes.
    Doubtful,
    /// The sentence is no rule.
    Fatal,
}

fn says(parts: &[Part], words: &str) -> bool {
    parts.iter().any(|part| !part.is(&ATOMS) && part.says(words))
}

fn is_hedged(parts: &[Part]) -> bool {
    says(parts, HEDGES) || parts.iter().any(|part| part.text == "not sure" || part.text == "what if")
}

/// `parts` start with what joins them to the rule.
pub fn after(parts: &[Part]) -> Weight {
    let start = parts.iter().take_while(|part| part.is(&[Comma, Break, And])).count();
    let (joint, aside) = parts.split_at(start);
    let Some(first) = aside.first() else { return Weight::Harmless };
    if is_hedged(aside) {
        return Weight::Fatal;
    }
    let has = |words: &[_]| aside.iter().any(|part| part.is(words));
    let is_limited =
        says(aside, LIMITS) || aside.windows(2).any(|pair| pair[0].is(&[Comma, Break]) && pair[1].says(OPENS_A_LIMIT));
    let has_figure = aside.iter().any(Part::is_amount);
    // "77 days, not the 63 on file"
    let is_contrast = first.text == "not"
        && aside
            .get(1)
            .is_some_and(|next| next.is_amount() || next.is(&[Remark, Promised, Period]) || next.text == "what");
    if first.word == Because || is_contrast {
        return if is_limited { Weight::Doubtful } else { Weight::Harmless };
    }
    // In "that's where the discount starts", the "where" opens nothing.
    let opens_a_limit = !first.follows("that this there") && first.is(&[If, Before, After, Only]) && first.text != "no"
        || !first.follows("that this there") && first.says(OPENS_A_LIMIT)
        || first.says(LIMITS)
        || first.follows(PREPOSITIONS)
        || first.is(&[Time, Except, Unless, Not]) && first.text != "no";
    let has_verb = aside[1..].iter().any(|part| {
        part.is(&[Be, Have, Remark, Future, May, Not, Keep, Takes, Sales, Will, Wishes, Always])
            || part.word == Unknown && part.text.ends_with('s')
    });
    let is_statement = first.text.split(' ').next().is_some_and(|word| is_among(word, SUBJECTS))
        || first.word == Which
        || first.follows("that this there")
        || aside[..aside.len() - 1].iter().any(|part| part.written.contains(['\'', '’']))
        || first.follows("the") && aside.len() > 2 && !has(&[Only, Items])
        || has_verb && !first.is(&[Set, Keep, Order, Add, Will, Always, Raise, Lower, AtMost, AtLeast]);
    let is_by_and = joint.iter().any(|part| part.word == And);
    // "That was the old rule", "says Dave"
    let is_reported = first.says(REPORTS)
        || first.word == Remark
        || first.follows("that this") && (has(&[Remark]) || says(aside, REPORTS))
        || says(aside, "anymore")
        || aside.iter().any(|part| part.text == "no longer" && first.follows("that this"));
    let is_another_rule = has_figure && has(&[Will, AtMost, AtLeast, Set, Add]) && !has(&[Remark]) && !is_statement
        || has_figure && has(&ATOMS) && !first.says(SUBJECTS);
    match () {
        // Nothing says when that will be.
        () if first.word == Until && !has(&[Time]) && !has_figure => Weight::Doubtful,
        () if opens_a_limit || is_reported => Weight::Fatal,
        // It may be one more name of a list.
        () if !is_statement
            && joint.iter().all(|part| part.word != Break)
            && (aside.len() == 1 && !first.text.contains(' ')
                || first.is_capitalised()
                || is_by_and && first.is(&[Unknown, Name])) =>
        {
            Weight::Fatal
        }
        // "…, the cheap ones"
        () if !is_statement && first.follows("the") => Weight::Doubtful,
        () if is_limited || is_another_rule || is_by_and && !is_statement => Weight::Doubtful,
        () if is_statement || !has_figure && !has(&[Time]) && !aside.iter().any(is_own_name) => Weight::Harmless,
        () => Weight::Doubtful,
    }
}

/// `parts` end with what joins them to the rule.
pub fn before(parts: &[Part], names_its_items: bool) -> Weight {
    let end = parts.len() - parts.iter().rev().take_while(|part| part.is(&[Comma, Break, And, So, But])).count();
    let (aside, joint) = parts.split_at(end);
    let Some(first) = aside.first() else { return Weight::Harmless };
    if is_hedged(aside) || first.says(OPENS_A_LIMIT) || first.is(&[If, Unless, Except]) {
        return Weight::Fatal;
    }
    if joint.iter().any(|part| part.word == So)
        || first.word == Because
        || first.text == "whatever"
        || first.after == ["as"]
        || first.after == ["to"] && !first.is(&ATOMS)
    {
        return Weight::Harmless;
    }
    // A heading, or a phrase such as "in keeping with our values", before a rule that is whole without it.
    let is_plain = !aside.iter().any(|part| {
        part.is_amount()
            || part.is(&[Remark, Not, Time])
            || is_own_name(part) && part.links.iter().any(|link| link.is_whole)
    }) && !says(aside, REPORTS)
        && !says(aside, "ideal world dream");
    let is_heading = joint.iter().any(|part| part.word == Break) && !first.follows(PREPOSITIONS);
    let is_manner = first.follows("in with under")
        && is_among(&first.text, "keeping line accordance support recognition response order interests interest")
        || first.follows("with") && aside.len() > 1;
    if is_plain && (is_manner || is_heading && names_its_items) {
        return Weight::Harmless;
    }
    let has_verb = aside.iter().skip(1).any(|part| {
        part.is(&[Be, Have, Keep, Sales, Takes, Always, Not])
            || part.word == Unknown && (part.text.ends_with('s') || part.text.ends_with("ed"))
    });
    let has_subject = first.says(SUBJECTS) && aside.len() > 1
        || is_own_name(first) && aside.len() > 2 && aside[1].after.is_empty() && !aside[1].is(&[And, Comma]);
    let is_statement = has_subject || has_verb || first.is(&[Not, Will]) && aside.len() > 2;
    if !is_statement || first.follows(PREPOSITIONS) || first.word == Time || says(aside, REPORTS) {
        return Weight::Fatal;
    }
    if aside.iter().any(|part| part.word == Remark) && joint.iter().any(|part| part.text == ":" || part.word == And) {
        Weight::Doubtful
    } else {
        Weight::Harmless
    }
}

/// What is said around a change of demand on known days is its cause, unless it takes the change back.
pub fn is_an_occasion(aside: &[Part]) -> bool {
    let limits = |part: &Part| {
        part.is(&[If, Unless, Except, Not, Percent, Only]) || part.word == Remark && !part.says("was were did had")
    };
    !is_hedged(aside) && !says(aside, LIMITS) && !aside.iter().any(limits)
}

/// "Yiwu say nine weeks, but…" is there to be corrected.
pub fn is_a_promise(aside: &[Part]) -> bool {
    !is_hedged(aside)
        && aside.iter().any(|part| part.word == Span)
        && aside.iter().any(|part| part.written.to_lowercase().split(' ').any(|word| is_among(word, PROMISES)))
}

pub fn is_about_the_business(aside: &[Part]) -> bool {
    aside
        .iter()
        .find(|part| part.word != Because)
        .is_some_and(|first| first.says(THE_BUSINESS) || first.follows("there"))
}

/// A name that is surely one, and not a word that some item happens to have.
pub fn is_own_name(part: &Part) -> bool {
    match part.word {
        Name => {
            part.links[0].is_whole
                || part.is_capitalised()
                || part.text.contains(' ')
                || part.text.ends_with('s') && !part.is_mended
        }
        _ => part.is(&[Letter, Seasonal]),
    }
}
