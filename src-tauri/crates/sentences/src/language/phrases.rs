//! Cuts a sentence into phrases: at each place, the longest of a name, a time, an amount and the reader's own words.

use almanac_domain::Dimension;

use super::time::{MONTHS, WEEKDAYS};
use super::tokens::{is_typo_of, singular};
use super::{
    Amount, Link, Meaning, Names, Phrase, Token, Unit, Vocabulary, When, amount, codes, is_among, time, tokens,
};

/// Words that only `time` and `amount` know, which a typo may stand for and which are no typos themselves.
const OTHER_WORDS: &str = "last past previous prior next this week weeks month months quarter quarters year years days \
    yesterday today since until between before after first second third fourth half three four five seven eight nine \
    twelve twenty thirty forty fifty sixty ninety hundred thousand percent spring summer autumn winter same period";

/// Words of asking that a shop may as well sell. Where it does, they are its goods.
const ALSO_GOODS: &str = "kit gear part parts goods sheet model models board file files table books system mate mix tops \
    basket baskets chart graph covers cases carton cartons shelf shelves";

#[derive(Debug, Clone, PartialEq)]
pub struct Sentence<Word> {
    pub phrases: Vec<Phrase<Word>>,
    /// What was typed, and what it was read as. The answer should say so.
    pub typos: Vec<(String, String)>,
}

pub fn cut<Word: Clone>(sentence: &str, vocabulary: &Vocabulary<Word>, names: &Names) -> Sentence<Word> {
    let mut tokens = tokens(sentence);
    let mut typos = Vec::new();
    for at in 0..tokens.len() {
        if let Some(word) = mended(&tokens, at, vocabulary, names) {
            typos.push((sentence[tokens[at].span.clone()].to_owned(), word.clone()));
            tokens[at].text = word;
        }
    }
    let (mut phrases, mut at) = (Vec::new(), 0);
    while at < tokens.len() {
        let (meaning, length) = longest(sentence, &tokens, at, vocabulary, names);
        let run = &tokens[at..at + length];
        let words = Vec::from_iter(run.iter().map(|token| token.text.as_str())).join(" ");
        phrases.push(Phrase { meaning, words, span: run[0].span.start..run[length - 1].span.end });
        at += length;
    }
    Sentence { phrases, typos }
}

/// The meaning that takes the most tokens from `at` on, and how many.
fn longest<Word: Clone>(
    sentence: &str,
    tokens: &[Token],
    at: usize,
    vocabulary: &Vocabulary<Word>,
    names: &Names,
) -> (Meaning<Word>, usize) {
    let rest = &tokens[at..];
    let is_reserved = |word: &str| (vocabulary.has(word) || is_other_word(word)) && !is_among(word, ALSO_GOODS);
    let name = names.read(rest, &is_reserved).or_else(|| short_name(sentence, tokens, at, names));
    let mut word = vocabulary.read(rest);
    if let (Some((_, 1)), Some((links, _))) = (&word, &name) {
        // "Cases" are the shop's goods, but not in "5 cases".
        let is_counting = at > 0 && amount::read(&tokens[at - 1..]).is_some() && rest[0].text.starts_with("ca");
        let is_goods = is_among(&rest[0].text, ALSO_GOODS) && !is_counting;
        let is_short_name = !links[0].is_whole && is_reserved(&rest[0].text);
        if is_goods || is_short_name {
            word = None;
        }
    }
    let is_strong_name = name.as_ref().is_some_and(|(links, length)| {
        links[0].is_whole && beats_other_meanings(sentence, tokens, at, *length, &links[0], word.is_some(), names)
    });
    let mut amount = amount::read(rest);
    if is_strong_name && matches!(amount, Some((Amount { unit: Unit::Plain, .. }, _))) {
        amount = None;
    }

    let name = name.map(|(links, length)| (Meaning::Name(links), length));
    let (weak_name, strong_name) = if is_strong_name { (None, name) } else { (name, None) };
    // Of two that are as long, the later wins.
    let candidates = [
        weak_name,
        amount.map(|(amount, length)| (Meaning::Amount(amount), length)),
        word.map(|(word, length)| (Meaning::Word(word), length)),
        column(rest, names).map(|(header, length)| (Meaning::Column(header), length)),
        time_at(tokens, at, names).map(|(when, length)| (Meaning::Time(when), length)),
        strong_name,
    ];
    let otherwise = (if rest[0].is_mark() { Meaning::Mark } else { Meaning::Unknown }, 1);
    candidates.into_iter().flatten().max_by_key(|(_, length)| *length).unwrap_or(otherwise)
}

/// "Summer" belongs to the name in "the summer hats", and "2000" is no year in "up to 2000 units".
fn time_at(tokens: &[Token], at: usize, names: &Names) -> Option<(When, usize)> {
    let (when, length) = time::read(&tokens[at..])?;
    let last = &tokens[at + length - 1..];
    let starts_name = length > 1 && names.read(last, &is_other_word).is_some_and(|(_, length)| length > 1);
    let is_compared = at > 0 && is_among(&tokens[at - 1].text, "than over under least to it");
    let counts_units =
        last[0].text.parse::<u32>().is_ok() && last.get(1).is_some_and(|next| is_among(&next.text, "units pieces pcs"));
    if starts_name || (is_compared && counts_units) { None } else { Some((when, length)) }
}

/// "From Top" is the supplier Top Gear, though "top" is a word of asking.
fn short_name(sentence: &str, tokens: &[Token], at: usize, names: &Names) -> Option<(Vec<Link>, usize)> {
    let before = tokens[at.checked_sub(1)?].text.as_str();
    let is_capital =
        sentence[tokens[at].span.clone()].starts_with(char::is_uppercase) && sentence.contains(char::is_lowercase);
    let opens_sentence = ".?!:".contains(before);
    if !is_capital || opens_sentence {
        return None;
    }
    let (mut links, length) = names.read_any(&tokens[at..=at])?;
    links.retain(|link| !link.dimension.is_item_or_name() && link.values.len() == 1);
    if links.is_empty() { None } else { Some((links, length)) }
}

/// A whole name of one word may also be a figure ("300"), a month ("May") or a word of asking ("Top").
fn beats_other_meanings(
    sentence: &str,
    tokens: &[Token],
    at: usize,
    length: usize,
    link: &Link,
    is_word: bool,
    names: &Names,
) -> bool {
    let (token, before) = (&tokens[at], at.checked_sub(1).map_or("", |before| tokens[before].text.as_str()));
    if length > 1 {
        return !is_word || link.values.iter().any(|value| sentence[token.span.start..].starts_with(value));
    }
    if token.text.parse::<f64>().is_ok() {
        return codes::is_meant(sentence, tokens, at, &link.dimension, names);
    }
    // A category that is called Running is meant wherever that very word stands alone.
    if matches!(link.dimension, Dimension::Category | Dimension::Supplier)
        && link.values.iter().any(|value| value.eq_ignore_ascii_case(&token.text))
    {
        return !MONTHS.contains(&token.text.as_str()) && (!is_word || amount::read(&tokens[at + 1..]).is_none());
    }
    if is_word {
        let opens_sentence = before.is_empty() || ".?!:".contains(before);
        return !opens_sentence && token.text.len() > 1 && sentence[token.span.clone()].starts_with(char::is_uppercase);
    }
    !MONTHS.contains(&token.text.as_str())
}

fn column(tokens: &[Token], names: &Names) -> Option<(String, usize)> {
    let mut found = None;
    for header in names.columns() {
        let wanted = singular(&Vec::from_iter(super::tokens(header).into_iter().map(|token| token.text)).concat());
        let mut typed = String::new();
        for (token, length) in tokens.iter().zip(1..=4) {
            typed.push_str(&token.text);
            if singular(&typed) == wanted {
                found = Some((header.clone(), length));
            }
        }
    }
    found
}

fn is_other_word(word: &str) -> bool {
    is_among(word, OTHER_WORDS) || MONTHS.contains(&word) || WEEKDAYS.contains(&word)
}

/// The one word that an unknown one is a slip for.
fn mended<Word: Clone>(tokens: &[Token], at: usize, vocabulary: &Vocabulary<Word>, names: &Names) -> Option<String> {
    let (typed, rest) = (tokens[at].text.as_str(), &tokens[at..]);
    if typed.len() < 3 || vocabulary.words().contains(typed) || names.has_word(typed) || is_other_word(typed) {
        return None;
    }
    if time::read(rest).is_some() || amount::read(rest).is_some() || column(rest, names).is_some() {
        return None;
    }
    let is_slip = |word: &&str| is_typo_of(typed, word) || is_typo_of(&singular(typed), &singular(word));
    let others = OTHER_WORDS.split_whitespace().chain(MONTHS).chain(WEEKDAYS);
    let own = vocabulary.words().iter().map(String::as_str).chain(others).filter(|word| is_typo_of(typed, word));
    let mut near: Vec<(usize, &str)> =
        names.words().filter(is_slip).chain(own).map(|word| (strsim::osa_distance(typed, word), word)).collect();
    near.sort_unstable();
    let (distance, word) = *near.first()?;
    let is_rival =
        |(other_distance, other): &(usize, &str)| *other_distance == distance && singular(other) != singular(word);
    if near.iter().any(is_rival) { None } else { Some(word.to_owned()) }
}
