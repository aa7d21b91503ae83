//! Small talk beside a question: "I'm rushing to finish the budget pack." The answer names it as not used.

use almanac_domain::{Dimension, TimeUnit};

use super::words::Word;
use crate::language::{Meaning, Phrase, Unit, When};

/// A clause with one of these is a statement of its own, and not the tail of the question.
const SUBJECTS: &str = "i im we is are was wants want needs need asked asking has have keeps me got";
/// A clause with one of these narrows the question, whatever else it holds.
const NARROWING: &str = "mean meant only just specifically interested those which where";

/// Takes such clauses out, and returns them as they were written.
pub fn take(message: &str, phrases: &mut Vec<Phrase<Word>>) -> Vec<String> {
    let clauses = Vec::from_iter(phrases.split_inclusive(|phrase| phrase.meaning == Meaning::Mark));
    let (asides, kept): (Vec<&[Phrase<Word>]>, Vec<_>) = clauses.into_iter().partition(|clause| is_aside(clause));
    let is_name = |phrase: &&Phrase<Word>| matches!(phrase.meaning, Meaning::Name(_));
    let mut kept = kept.concat();
    // "The Pennine rep is coming. What is on order?" is about Pennine.
    if !kept.iter().any(|phrase| is_name(&phrase)) {
        kept.splice(0..0, asides.iter().flat_map(|clause| clause.iter().filter(is_name)).cloned());
    }
    // Without a subject of its own, the question may lean on the aside: "I'm looking at saws. How many did we sell?"
    let has_subject = |phrase: &Phrase<Word>| {
        matches!(
            phrase.meaning,
            Meaning::Name(_)
                | Meaning::Column(_)
                | Meaning::Word(Word::Dimension(_) | Word::Sellers(_) | Word::State(_) | Word::Total)
        )
    };
    let asks = |phrase: &Phrase<Word>| matches!(&phrase.meaning, Meaning::Word(word) if *word != Word::Filler);
    let leans = kept.iter().any(|phrase| phrase.meaning == Meaning::Word(Word::Pointer) || phrase.words == "how many");
    if !kept.iter().any(asks) || (leans && !kept.iter().any(has_subject)) {
        return Vec::new();
    }
    let written = |clause: &&[Phrase<Word>]| {
        let text = &message[clause[0].span.start..clause[clause.len() - 1].span.end];
        text.trim_end_matches(|c: char| !c.is_alphanumeric()).to_owned()
    };
    let asides = asides.iter().map(written).collect();
    *phrases = kept;
    asides
}

fn is_of_items(phrase: &Phrase<Word>) -> bool {
    matches!(&phrase.meaning, Meaning::Name(links) if matches!(links[0].dimension, Dimension::Item | Dimension::Name))
}

fn is_aside(clause: &[Phrase<Word>]) -> bool {
    let words = Vec::from_iter(clause.iter().flat_map(|phrase| phrase.words.split(' ')));
    let has_any = |list: &str| list.split(' ').any(|listed| words.contains(&listed));
    let matters = |phrase: &Phrase<Word>| match &phrase.meaning {
        Meaning::Word(word) => matches!(
            word,
            Word::Except
                | Word::Excepted
                | Word::Not
                | Word::Dimension(_)
                | Word::HowMany
                | Word::HowMuch
                | Word::What
                | Word::Units
                | Word::Money
                | Word::Including
                | Word::Measure(_)
                | Word::Sales
                | Word::Sold
        ),
        Meaning::Time(_) if phrase.words.ends_with(" end") => false,
        Meaning::Time(when) => {
            !matches!(when, When::Calendar(_, 1..) | When::Calendar(TimeUnit::Day, 0) | When::Weekday(_))
        }
        Meaning::Amount(amount) => amount.unit != Unit::Plain || amount.value > 60.0,
        Meaning::Column(_) => true,
        Meaning::Name(_) | Meaning::Mark | Meaning::Unknown => false,
    };
    clause.iter().any(|phrase| phrase.meaning == Meaning::Unknown)
        && !clause.iter().any(matters)
        && words.len() >= 3
        // An unknown word beside a name may be a part of it, unless the name is a supplier's: "the Pennine rep".
        && !clause.windows(2).any(|pair| pair[0].meaning == Meaning::Unknown && is_of_items(&pair[1]) || is_of_items(&pair[0]) && pair[1].meaning == Meaning::Unknown)
        && (has_any(SUBJECTS) || words[0].ends_with("ing"))
        && !has_any(NARROWING)
}
