//! What the shape of a clause says of it: that it is past or runs on, and which of its unknown words have a role.

use std::sync::LazyLock;

use almanac_domain::Dimension;

use super::parts::{Part, is_among};
use super::pattern::Pattern;
use super::scopes::ATOMS;
use super::vocabulary::APPROVERS;
use super::vocabulary::Word::*;

const PARTICIPLES: &str = "ordered reordered bought rebought purchased kept held carried maintained used applied planned placed \
    raised issued sent replenished restocked stocked sourced spent reviewed added padded extended increased lifted boosted bumped \
    lowered reduced decreased dropped doubled tripled halved stopped paused suspended halted skipped ignored excluded removed \
    delivered arrived landed shipped received approved signed flagged changed moved managed treated worked sold got targeted";

/// Whether a new statement starts after the effect, as in "never run out of it, it's our best seller".
pub fn runs_on(parts: &[Part]) -> bool {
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
pub fn is_past(parts: &[Part]) -> bool {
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
pub fn without_flourishes(parts: &mut Vec<Part>, has_items_before: bool) {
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
pub fn without_approvers(parts: &mut Vec<Part>) {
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
        let is_supplier = parts[by].links.iter().any(|link| link.dimension == Dimension::Supplier) && amount > by;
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
                    && part.links.iter().all(|link| link.dimension != Dimension::Supplier));
        let is_whole_name = part.word == Name && part.links[0].is_whole;
        at += 1;
        !(is_role && !is_whole_name || is_person)
    });
}
