//! Small talk beside a question: "I'm rushing to finish the budget pack." The answer names it as not used.

use almanac_domain::TimeUnit;

use super::words::Word;
use crate::language::{Meaning, Phrase, Unit, When, is_among, written};

/// A clause with one of these is a statement of its own, and not the tail of the question.
const SUBJECTS: &str = "i im we is are was wants want needs need asked asking has have keeps me got";
/// A clause with one of these narrows the question, whatever else it holds.
const NARROWING: &str = "mean meant only just specifically interested those which where";
/// A plain number up to this may be a time of day or a count of minutes.
const LARGEST_IDLE_NUMBER: f64 = 60.0;

type Clause<'a> = &'a [Phrase<Word>];

/// Takes such clauses out, and returns them as they were written.
pub fn take(message: &str, phrases: &mut Vec<Phrase<Word>>) -> Vec<String> {
    let (asides, kept): (Vec<Clause>, Vec<Clause>) =
        phrases.split_inclusive(Phrase::is_mark).partition(|clause| is_aside(clause));
    let mut kept = kept.concat();
    // "The Pennine rep is coming. What is on order?" is about Pennine.
    if !kept.iter().any(Phrase::is_name) {
        kept.splice(0..0, asides.concat().into_iter().filter(Phrase::is_name));
    }
    if !stands_alone(&kept) {
        return Vec::new();
    }
    let asides = asides.iter().map(|clause| written(message, clause)).collect();
    *phrases = kept;
    asides
}

/// Without a subject of its own, the question may lean on the aside: "I'm looking at saws. How many did we sell?"
fn stands_alone(question: Clause) -> bool {
    let is_subject = |phrase: &Phrase<Word>| {
        matches!(phrase.meaning, Meaning::Name(_) | Meaning::Column(_))
            || matches!(phrase.word(), Some(Word::Dimension(_) | Word::Sellers(_) | Word::State(_) | Word::Total))
    };
    let asks = question.iter().filter_map(Phrase::word).any(|word| *word != Word::Filler);
    let leans = question.iter().any(|phrase| phrase.is(Word::Pointer) || phrase.words == "how many");
    asks && (!leans || question.iter().any(is_subject))
}

fn is_aside(clause: Clause) -> bool {
    let words = Vec::from_iter(clause.iter().flat_map(|phrase| phrase.words.split(' ')));
    if words.len() < 3 || !clause.iter().any(Phrase::is_unknown) || clause.iter().any(could_change_the_answer) {
        return false;
    }
    // An unknown word beside a name may be a part of it, unless the name is a supplier's: "the Pennine rep".
    for pair in clause.windows(2) {
        if pair.iter().any(Phrase::is_unknown) && pair.iter().any(names_items) {
            return false;
        }
    }
    let is_statement = words.iter().any(|word| is_among(word, SUBJECTS)) || words[0].ends_with("ing");
    is_statement && !words.iter().any(|word| is_among(word, NARROWING))
}

fn names_items(phrase: &Phrase<Word>) -> bool {
    matches!(&phrase.meaning, Meaning::Name(links) if links[0].dimension.is_item_or_name())
}

fn could_change_the_answer(phrase: &Phrase<Word>) -> bool {
    use Word::{Except, Excepted, HowMany, HowMuch, Including, Money, Not, Sales, Sold, Units, What};
    match &phrase.meaning {
        Meaning::Word(Word::Dimension(_) | Word::Measure(_)) | Meaning::Column(_) => true,
        Meaning::Word(_) => {
            phrase.is_any(&[Except, Excepted, Not, HowMany, HowMuch, What, Units, Money, Including, Sales, Sold])
        }
        // "Month end", "next week", "today" and "on Friday" are the planner's diary.
        Meaning::Time(_) if phrase.words.ends_with(" end") => false,
        Meaning::Time(When::Calendar(_, 1..) | When::Calendar(TimeUnit::Day, 0) | When::Weekday(_)) => false,
        Meaning::Time(_) => true,
        Meaning::Amount(amount) => amount.unit != Unit::Plain || amount.value > LARGEST_IDLE_NUMBER,
        Meaning::Name(_) | Meaning::Mark | Meaning::Unknown => false,
    }
}
