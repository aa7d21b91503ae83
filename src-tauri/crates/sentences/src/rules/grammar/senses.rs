//! Which of its senses a word has, by its neighbours.

use std::sync::Arc;

use almanac_domain::Dimension;
use almanac_plan::Catalogue;

use super::parts::{Part, is_among};
use super::vocabulary::Word::{self, *};
use super::vocabulary::{CONTAINERS, MEASURES, TELLING_ADVERBS};
use crate::language::{Names, When, YearPart, tokens};

/// A lone letter is a class where a noun or another class goes with it.
pub fn mark_classes(parts: &mut [Part], catalogue: &Catalogue) {
    let letter = |part: &Part| {
        let letter = part.written.trim_end_matches("'s").trim_end_matches("’s");
        let letter = if ["As", "Bs", "Cs"].contains(&letter) { &letter[..1] } else { letter };
        let is_class = |it: &Arc<almanac_plan::Item>| {
            it.facts().class.as_deref().is_some_and(|class| class.eq_ignore_ascii_case(letter))
        };
        let is_letter = letter.len() == 1 && letter.starts_with(char::is_alphabetic);
        (is_letter && ("abcABC".contains(letter) || catalogue.items.iter().any(is_class)))
            .then(|| letter.to_uppercase())
    };
    let has_others = parts.iter().any(|part| letter(part).is_some_and(|letter| letter != "A"));
    for at in 0..parts.len() {
        let Some(class) = letter(&parts[at]) else { continue };
        let (part, next) = (&parts[at], parts.get(at + 1));
        let is_named = at > 0 && (parts[at - 1].word == Class || parts[at - 1].text == "category");
        let is_plural = next.is_some_and(|next| next.is(&[Items, Line, Sales]) && next.text.ends_with('s'));
        let is_before_class =
            next.is_some_and(|next| next.word == Class) && parts.get(at + 2).is_none_or(|it| letter(it).is_none());
        let is_listed = has_others
            && next.is_some_and(|next| {
                next.is(&[And, Comma, Break]) || part.written == "A" && (next.word == Percent || next.text == "at")
            });
        let stands_out = part.is_capitalised() && at > 0 && !parts[at - 1].is(&[Break]) && part.written != "As";
        let is_item = part.word == Name && part.links[0].is_whole;
        let is_word = class == "A" && !(is_listed || stands_out);
        if is_named || is_plural && part.written != "As" || is_before_class || !is_item && !is_word {
            (parts[at].word, parts[at].text) = (Letter, class);
        }
    }
}

/// Gives a part the meaning that its neighbours call for.
pub fn settle(parts: &mut [Part], at: usize, names: &Names) {
    let (before, rest) = parts.split_at_mut(at);
    let Some((part, rest)) = rest.split_first_mut() else { return };
    let (last, next) = (before.last(), rest.first());
    let last_is = |words: &[Word]| last.is_some_and(|last| last.is(words));
    let next_is = |words: &[Word]| next.is_some_and(|next| next.is(words) && next.after.is_empty());
    let clause = || before.iter().rev().take_while(|part| !part.is(&[And, But, Break]));
    let counts = last_is(&[Number]) && part.after.is_empty();
    let has_other_name = || before.iter().chain(rest.iter()).any(|it| it.word == Name);
    match part.word {
        Unknown | Name | Multiple
            if counts && is_among(&part.text, CONTAINERS) && (part.word == Unknown || has_other_name()) =>
        {
            part.word = Units
        }
        Unknown if counts && part.text.ends_with('s') && !is_among(&part.text, MEASURES) && has_other_name() => {
            part.word = Units
        }
        Number
            if part.text.ends_with('k')
                && !next_is(&[Units, Cases, Name])
                && !part.follows("of")
                && !next.is_some_and(|next| next.follows("of"))
                && clause().any(|it| it.is(&[Order, Orders]))
                && !has_other_name() =>
        {
            part.word = Money
        }
        Under if part.text == "under" && last_is(&[Safety]) && next_is(&[All, Name, Items]) => part.word = Set,
        RunOut
            if part.text.ends_with("goes out")
                && (next_is(&[Every, Period]) || last_is(&[It, Order]) && clause().any(|it| it.word == Before)) =>
        {
            part.word = Order
        }
        Replace if last_is(&[Name, Items, Line]) && !next.is_some_and(|next| next.follows("with by")) => {
            part.word = Replaces
        }
        And if part.text == "while"
            && !before.iter().any(Part::is_amount)
            && next_is(&[It, We, Stock, Cover])
            && rest.iter().any(Part::is_amount) =>
        {
            part.word = If
        }
        // A supplier who wants to do something has not done it.
        Will | Wishes
            if part.text.starts_with("want")
                && last_is(&[Name])
                && next.is_some_and(|next| next.follows("to") && !next.is_amount() && !next.is(&[Be, Keep])) =>
        {
            part.word = Remark
        }
        Nothing if part.says("nobody one") && !next_is(&[Will, May]) => part.word = Unknown,
        Times if part.text == "half" && next_is(&[Multiple, Cases]) => part.word = Set,
        // In "tack an extra week onto the lead time", the verb can only mean to add.
        Unknown
            if last.is_none_or(|last| last.is(&[Comma, Break, So]))
                && next.is_some_and(|next| next.word == Add && next.after.is_empty())
                && rest.iter().any(|it| it.word == Lead && it.after.is_empty() || it.follows("onto"))
                && !part.text.ends_with("ed")
                && !is_among(&part.text, "negotiate request cancel took gave") =>
        {
            part.word = Set
        }
        Unknown if part.text.ends_with("ly") && !is_among(&part.text, TELLING_ADVERBS) && !part.is_capitalised() => {
            part.word = Set
        }
        Time if part.text == "may" && !part.follows("in from for during of by") => part.word = May,
        Time if !part.links.is_empty() && next_is(&[Items, Line, Stock]) => part.word = Name,
        Time if part.links.first().is_some_and(|link| link.is_whole)
            && !part.follows("in during by through")
            && !last_is(&[Over]) =>
        {
            part.word = Name;
        }
        Name if part.text.parse::<f64>().is_ok()
            && (next_is(&[Units, Cases]) || last_is(&[Multiple, Moq]) && part.follows("of")) =>
        {
            (part.word, part.value) = (Number, part.text.parse().unwrap_or(0.0));
        }
        Number if part.text == "zero" && next_is(&[Sales, Demand]) => part.word = Not,
        // A short code is a figure to the lexer.
        Number
            if !last_is(&[Over, Under, AtLeast, AtMost, Multiple, Moq, Cases, Top, Between])
                && !next_is(&[Units, Cases, Workdays]) =>
        {
            let found = names.read(&tokens(&part.text), &|_| true).filter(|(links, _)| links[0].is_whole);
            let is_only_figure = !before
                .iter()
                .chain(rest.iter())
                .any(|other| other.is_amount() || other.is(&[Not, Stop, Replaces, Conservative, Aggressive]));
            if let Some((links, _)) = found.filter(|_| !is_only_figure && part.text.len() > 2) {
                (part.word, part.links) = (Name, links);
            }
        }
        Span if part.text.starts_with("a ")
            && (clause().any(|it| it.word == Money) || last_is(&[Number, Units, Cases]) && part.after.is_empty()) =>
        {
            part.word = Period;
        }
        Lower if part.text.starts_with("drop") && !rest.iter().any(|it| it.is(&[Percent, Span, Times])) => {
            part.word = Skip
        }
        Over if part.text == "tops" && last.is_some_and(|last| last.is_amount() || last.is(&[Cover, Stock, Comma])) => {
            part.word = AtMost
        }
        Over if part.text == "over" && next_is(&[Time]) => (part.word, part.text) = (Set, "during".to_owned()),
        Each if part.text == "one" && next_is(&[Cases, Units]) => (part.word, part.value) = (Number, 1.0),
        Add if part.text == "more"
            && !before.iter().chain(rest.iter()).any(Part::is_amount)
            && clause().any(|it| it.is(&[Not, Stop, Nothing])) =>
        {
            part.word = Items;
        }
        Raise if part.text.starts_with("rais") && (next.is_some_and(|next| next.is(&[Order, Orders, Line]))) => {
            part.word = Order
        }
        But if last_is(&[All])
            || last_is(&[Items, Supplier]) && next_is(&[Name, Letter]) && !rest.iter().any(Part::is_amount) =>
        {
            part.word = Except
        }
        AtMost if part.text == "up to" && before.iter().any(|it| it.text.starts_with("round")) => part.word = Raise,
        Over if part.text == "past" && part.follows("the") => part.word = Remark,
        Unknown | Name
            if is_among(&part.text, "initial opening") && before.iter().chain(rest.iter()).any(|it| it.word == New) =>
        {
            part.word = Items
        }
        // "Get the order up to £500" asks for no less, and "buy up to six weeks" for just that.
        AtMost
            if part.text == "up to"
                && clause().any(|it| it.says("get bring build make bump"))
                && !clause().any(|it| it.word == Not) =>
        {
            part.word = if next_is(&[Money]) { AtLeast } else { About };
        }
        AtMost
            if part.text == "up to"
                && next_is(&[Span])
                && (last_is(&[Be]) || clause().any(|it| it.word == Order))
                && !clause().any(|it| it.is(&[Not, Only, May])) =>
        {
            part.word = About
        }
        Be if part.text == "get"
            && last_is(&[Not])
            && !rest.iter().any(Part::is_amount)
            && next.is_some_and(|next| {
                next.word == Name && next.follows("any anymore") || next.after.iter().any(|it| it == "any more")
            }) =>
        {
            part.word = Order
        }
        Inactive | Blocked if last_is(&[Be]) && !clause().any(|it| it.is(&[If, Which, Unless, Except])) => {
            part.word = Retire
        }
        Wishes
            if last.is_none_or(|last| {
                last.word == We || last.links.iter().any(|link| link.dimension == Dimension::Supplier)
            }) =>
        {
            part.word = Will;
        }
        Wishes => part.word = Remark,
        _ => {}
    }
    if part.word == Name && part.when.take().is_some_and(|when| matches!(when, When::Named(YearPart::Whole, _))) {
        part.word = Unknown;
    }
}
