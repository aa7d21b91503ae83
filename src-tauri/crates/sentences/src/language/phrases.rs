//! Cuts a sentence into phrases: at each place, the longest of a name, a time, an amount and the reader's own words.

use std::ops::Range;

use almanac_domain::Dimension;

use super::time::{MONTHS, WEEKDAYS};
use super::tokens::{is_typo_of, singular};
use super::{Amount, Link, Names, Token, Unit, Vocabulary, When, amount, time, tokens};

/// Words that only `time` and `amount` know, which a typo may stand for and which are no typos themselves.
const OTHER_WORDS: &str = "last past previous prior next this week weeks month months quarter quarters year years days \
    yesterday today since until between before after first second third fourth half three four five seven eight nine \
    twelve twenty thirty forty fifty sixty ninety hundred thousand percent spring summer autumn winter same period";

/// Words of asking that a shop may as well sell. Where it does, they are its goods.
const ALSO_GOODS: &str = "kit gear part parts goods sheet model models board file files table books system mate mix tops \
    basket baskets chart graph covers cases carton cartons shelf shelves";

#[derive(Debug, Clone, PartialEq)]
pub enum Meaning<Word> {
    Word(Word),
    /// Likeliest first.
    Name(Vec<Link>),
    /// The header of one of the sales' other columns.
    Column(String),
    Time(When),
    Amount(Amount),
    /// Punctuation.
    Mark,
    Unknown,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Phrase<Word> {
    pub meaning: Meaning<Word>,
    /// Its tokens, with a space between them.
    pub words: String,
    /// In the sentence, in bytes.
    pub span: Range<usize>,
}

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

fn longest<Word: Clone>(
    sentence: &str,
    tokens: &[Token],
    at: usize,
    vocabulary: &Vocabulary<Word>,
    names: &Names,
) -> (Meaning<Word>, usize) {
    let rest = &tokens[at..];
    let is_goods = |word: &str| ALSO_GOODS.split_whitespace().any(|other| other == word);
    let is_reserved = |word: &str| (vocabulary.has(word) || is_other_word(word)) && !is_goods(word);
    let name = names.read(rest, &is_reserved).or_else(|| short_name(sentence, tokens, at, names));
    let is_counting = at
        .checked_sub(1)
        .is_some_and(|before| amount::read(&tokens[before..]).is_some() && rest[0].text.starts_with("ca"));
    let is_named = |(_, length): &(Word, usize)| {
        let is_short_name = name.as_ref().is_some_and(|(links, _)| !links[0].is_whole) && is_reserved(&rest[0].text);
        *length == 1 && name.is_some() && (is_goods(&rest[0].text) && !is_counting || is_short_name)
    };
    let word = vocabulary.read(rest).filter(|word| !is_named(word));
    let mut time = time::read(rest);
    let mut amount = amount::read(rest);
    // "The" belongs to the name in "the summer hats", and "to" is no date in "up to 2000 units".
    if let Some((_, length)) = time {
        let last = &tokens[at + length - 1..];
        let starts_name = length > 1 && names.read(last, &is_other_word).is_some_and(|(_, length)| length > 1);
        let is_figure = last.get(1).is_some_and(|next| ["units", "pieces", "pcs"].contains(&&*next.text))
            && last[0].text.parse::<u32>().is_ok()
            && at
                .checked_sub(1)
                .is_some_and(|before| ["than", "over", "under", "least", "to", "it"].contains(&&*tokens[before].text));
        time.take_if(|_| starts_name || is_figure);
    }
    let mut found = vec![(if rest[0].is_mark() { Meaning::Mark } else { Meaning::Unknown }, 1)];
    // Of two that are as long, the later wins.
    let mut strong_name = None;
    if let Some((links, length)) = name {
        let is_strong =
            links[0].is_whole && beats_other_meanings(sentence, tokens, at, length, &links[0], word.is_some());
        amount.take_if(|(amount, _)| is_strong && amount.unit == Unit::Plain);
        if is_strong {
            strong_name = Some((Meaning::Name(links), length));
        } else {
            found.push((Meaning::Name(links), length));
        }
    }
    found.extend(amount.map(|(amount, length)| (Meaning::Amount(amount), length)));
    found.extend(word.map(|(word, length)| (Meaning::Word(word), length)));
    found.extend(column(rest, names).map(|(header, length)| (Meaning::Column(header), length)));
    found.extend(time.map(|(when, length)| (Meaning::Time(when), length)));
    found.extend(strong_name);
    found.into_iter().max_by_key(|(_, length)| *length).unwrap_or((Meaning::Unknown, 1))
}

/// "From Top" is the supplier Top Gear, though "top" is a word of asking.
fn short_name(sentence: &str, tokens: &[Token], at: usize, names: &Names) -> Option<(Vec<Link>, usize)> {
    let before = tokens[at.checked_sub(1)?].text.as_str();
    let is_capital =
        sentence[tokens[at].span.clone()].starts_with(char::is_uppercase) && sentence.contains(char::is_lowercase);
    let (mut links, length) =
        names.read(&tokens[at..=at], &|_| false).filter(|_| is_capital && !".?!:".contains(before))?;
    links.retain(|link| !matches!(link.dimension, Dimension::Item | Dimension::Name) && link.values.len() == 1);
    (!links.is_empty()).then_some((links, length))
}

/// A whole name of one word may also be a figure ("300"), a month ("May") or a word of asking ("Top").
fn beats_other_meanings(
    sentence: &str,
    tokens: &[Token],
    at: usize,
    length: usize,
    link: &Link,
    is_word: bool,
) -> bool {
    let (token, before) = (&tokens[at], at.checked_sub(1).map_or("", |before| tokens[before].text.as_str()));
    if length > 1 {
        return !is_word || link.values.iter().any(|value| sentence[token.span.start..].starts_with(value));
    }
    if token.text.parse::<f64>().is_ok() {
        let is_called_so =
            ["item", "sku", "code", "product", "store", "customer", "order", "invoice", "branch", "warehouse"]
                .contains(&before);
        let is_compared = ["than", "over", "under", "above", "below", "least", "most", "within", "top", "it", "budget"]
            .contains(&before);
        return is_called_so || (token.text.len() > 3 && !is_compared && time::read(&tokens[at..]).is_none());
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
    OTHER_WORDS.split_whitespace().chain(MONTHS).chain(WEEKDAYS).any(|other| other == word)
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
    (!near.iter().any(is_rival)).then(|| word.to_owned())
}
