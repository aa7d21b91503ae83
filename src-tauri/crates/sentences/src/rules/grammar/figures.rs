//! Figures that take several parts: ranges, changes, and a number whose unit stands elsewhere.

use almanac_domain::TimeUnit;

use super::parts::Part;
use super::vocabulary::Word::*;
use crate::language::{When, YearPart};

/// "4 to 6 weeks" is one range, and "10 working days" one span.
pub fn join_figures(parts: &mut Vec<Part>) {
    let mut at = 0;
    while at < parts.len() {
        let word = |offset: usize| parts.get(at + offset).map(|part| part.word);
        if word(0) == Some(Number) && word(1) == Some(Workdays) {
            (parts[at].word, parts[at].value) = (Span, (parts[at].value * 7.0 / 5.0).round());
            parts.remove(at + 1);
        } else if let Some(both) = months_in_a_row(&parts[at..]) {
            parts[at].when = Some(both);
            parts.drain(at + 1..at + 3);
            continue;
        } else if parts[at].is_amount() {
            let is_between = at > 0 && parts[at - 1].word == Between;
            let joint = parts.get(at + 1).is_some_and(|next| next.text == "-" || is_between && next.word == And);
            let end = at + 1 + usize::from(joint);
            let is_end = |last: &&Part| {
                last.is_amount()
                    && (joint || last.after == ["to"])
                    && (parts[at].word == Number || parts[at].word == last.word)
            };
            if let Some(last) = parts.get(end).filter(is_end).cloned() {
                let first = in_unit_of(&parts[at], &last);
                let is_change = parts[at].follows("from")
                    && parts[..at]
                        .iter()
                        .any(|it| it.is(&[Raise, Lower, Add, Be]) || it.says("change move switch update"));
                if is_change || first < last.value {
                    let (value, up_to, after) = if is_change {
                        (last.value, None, last.after.clone())
                    } else {
                        (first, Some(last.value), parts[at].after.clone())
                    };
                    parts.splice(at..=end, [Part { value, up_to, after, ..last }]);
                }
            }
        }
        at += 1;
    }
    // In "at least 4 and at most 8 weeks", and in "weeks of cover: 8", the unit stands elsewhere.
    for at in 0..parts.len() {
        if parts[at].word != Number
            || parts.get(at + 1).is_some_and(|next| next.is(&[Units, Cases, Fold, Items, Fast, Sales]))
        {
            continue;
        }
        let is_bound = |part: &&Part| part.is(&[And, But, Comma, AtMost, AtLeast, Over, Under, Not]);
        let later = parts[at + 1..].iter().find(|part| !is_bound(part)).filter(|part| part.word == Span);
        let later = later.filter(|_| parts.get(at + 1).is_some_and(|next| next.is(&[And, But, Comma])));
        // "They say 9 weeks, but it's really 11"
        let corrects = at > 0
            && parts[at - 1].is(&[It, About, Future, Set, Be, Allow])
            && parts.get(at + 1).is_none_or(|next| next.is(&[Comma, Break, So]));
        let earlier = parts[..at].iter().rfind(|part| part.word == Weeks || corrects && part.word == Span);
        if let Some(unit) = later.or(earlier).cloned() {
            (parts[at].word, parts[at].value) = (Span, in_unit_of(&parts[at], &unit));
            parts[at].text += &format!(" {}", unit.text);
        }
    }
}

/// "November and December"
fn months_in_a_row(parts: &[Part]) -> Option<When> {
    let [first, joint, next, ..] = parts else { return None };
    let (start, end) = match first.when.as_ref()? {
        When::Between(start, end) => (&**start, &**end),
        month => (month, month),
    };
    let (When::Named(YearPart::Months(one, 1), _), When::Named(YearPart::Months(other, 1), _)) =
        (end, next.when.as_ref()?)
    else {
        return None;
    };
    (joint.is(&[And, Comma]) && one % 12 + 1 == *other)
        .then(|| Some(When::Between(Box::new(start.clone()), Box::new(next.when.clone()?))))?
}

/// A bare figure's value, had it the other's unit.
pub fn in_unit_of(part: &Part, other: &Part) -> f64 {
    if part.word != Number || !other.is(&[Span, Weeks]) {
        return part.value;
    }
    let unit = match () {
        () if other.says("day days") => TimeUnit::Day,
        () if other.says("month months mth mths") => TimeUnit::Month,
        () => TimeUnit::Week,
    };
    part.value * unit.mean_days()
}
