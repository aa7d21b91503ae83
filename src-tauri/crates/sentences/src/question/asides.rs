//! Small talk beside a question: "I'm rushing to finish the budget pack." The answer names it as not used.

use super::words::Word;
use crate::language::{Meaning, Phrase};

/// A clause with one of these is a statement of its own, and not the tail of the question.
const SUBJECTS: &str = "i im we is are was wants want needs need asked asking has have keeps me";
/// A clause with one of these narrows the question, whatever else it holds.
const NARROWING: &str = "mean meant only just specifically interested about those that which where with";

/// Takes such clauses out, and returns them as they were written.
pub fn take(message: &str, phrases: &mut Vec<Phrase<Word>>) -> Vec<String> {
    let clauses = Vec::from_iter(phrases.split_inclusive(|phrase| phrase.meaning == Meaning::Mark));
    let (asides, kept): (Vec<&[Phrase<Word>]>, Vec<_>) = clauses.into_iter().partition(|clause| is_aside(clause));
    // Without a subject of its own, the question may lean on the aside: "I'm looking at saws. How many did we sell?"
    let has_subject = |phrase: &Phrase<Word>| {
        matches!(
            phrase.meaning,
            Meaning::Name(_)
                | Meaning::Column(_)
                | Meaning::Word(Word::Dimension(_) | Word::Sellers(_) | Word::State(_))
        )
    };
    let kept = kept.concat();
    if !kept.iter().any(has_subject) {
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
        ),
        other => !matches!(other, Meaning::Mark | Meaning::Unknown),
    };
    clause.iter().any(|phrase| phrase.meaning == Meaning::Unknown)
        && !clause.iter().any(matters)
        && words.len() >= 3
        && (has_any(SUBJECTS) || words[0].ends_with("ing"))
        && !has_any(NARROWING)
}
