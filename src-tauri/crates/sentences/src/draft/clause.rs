//! One clause of a message about a draft, and which of its phrases are taken.

use super::words::Word;
use crate::language::{Amount, Meaning, Phrase, Unit};

/// Without its fillers, each of which is kept beside the phrase that follows it.
pub struct Clause<'a> {
    text: &'a str,
    pub phrases: Vec<Phrase<Word>>,
    pub lead_ins: Vec<Vec<String>>,
    pub taken: Vec<bool>,
}

/// In "floor pumps - just 6", what follows the mark is said of the name before it.
fn is_about_the_name(rest: &[Phrase<Word>]) -> bool {
    let next = || rest.iter().take_while(|phrase| phrase.meaning != Meaning::Mark).map(|phrase| &phrase.meaning);
    let is_of_line = |meaning: &Meaning<Word>| match meaning {
        Meaning::Amount(amount) => amount.unit == Unit::Plain,
        other => {
            matches!(other, Meaning::Word(Word::Remove | Word::Removed | Word::Why | Word::Factor(_) | Word::Resize(_)))
        }
    };
    next().any(is_of_line)
        && !next().any(|meaning| matches!(meaning, Meaning::Name(_) | Meaning::Word(Word::Budget | Word::Within)))
}

/// "They are running at 28 days. Draft it with that lead time": the word goes to the clause that has the figure.
pub fn share_lead_time(clauses: &mut [Clause]) {
    let has_length = |clause: &Clause| clause.amounts().iter().any(|(_, amount)| amount.days().is_some());
    let word = clauses.iter().position(|clause| clause.has(&Word::LeadTime) && !has_length(clause));
    let figure = clauses.iter().position(|clause| has_length(clause) && !clause.has(&Word::Cover));
    if let Some((word, figure)) = word.zip(figure) {
        clauses[word].take_all(|word| *word == Word::LeadTime);
        let phrase = Phrase { meaning: Meaning::Word(Word::LeadTime), ..clauses[word].phrases[0].clone() };
        clauses[figure].push(phrase, &mut Vec::new());
    }
}

impl<'a> Clause<'a> {
    /// At each mark, "and" or "but" that does not join two names.
    pub fn split(text: &'a str, all: &[Phrase<Word>]) -> Vec<Self> {
        let new = || Self { text, phrases: Vec::new(), lead_ins: Vec::new(), taken: Vec::new() };
        let (mut clauses, mut clause, mut fillers) = (Vec::new(), new(), Vec::new());
        let is_filler = |phrase: &&Phrase<Word>| phrase.meaning == Meaning::Word(Word::Filler);
        let is_name = |phrase: &Phrase<Word>| matches!(phrase.meaning, Meaning::Name(_) | Meaning::Word(Word::Kind(_)));
        for (place, phrase) in all.iter().enumerate() {
            if is_filler(&phrase) {
                fillers.push(phrase.words.clone());
                continue;
            }
            if matches!(phrase.meaning, Meaning::Mark | Meaning::Word(Word::And)) {
                let mut rest = all[place + 1..].iter().filter(|next| {
                    !is_filler(next) && !matches!(next.meaning, Meaning::Word(Word::And | Word::Everything))
                });
                let is_list = [",", "and", "or", "/", "+", "nor", "both"].contains(&&*phrase.words)
                    && rest.next().is_some_and(is_name);
                let has_figure = clause
                    .phrases
                    .iter()
                    .any(|phrase| matches!(&phrase.meaning, Meaning::Amount(amount) if amount.unit == Unit::Plain));
                let is_exception = phrase.words == "but"
                    && all[place + 1..].iter().find(|next| !is_filler(next)).is_some_and(is_name)
                    && !clause.has(&Word::FollowOn)
                    && !clause.phrases.is_empty();
                let follows_name =
                    clause.phrases.last().is_some_and(|last| is_name(last) || last.meaning == Meaning::Word(Word::And));
                if is_exception {
                    clause.push(Phrase { meaning: Meaning::Word(Word::Remove), ..phrase.clone() }, &mut fillers);
                } else if is_list && follows_name && !has_figure
                    || clause.phrases.is_empty() && phrase.meaning != Meaning::Mark
                {
                    clause.push(Phrase { meaning: Meaning::Word(Word::And), ..phrase.clone() }, &mut fillers);
                } else if clause.phrases.is_empty()
                    || !(clause.phrases.iter().all(is_name) && is_about_the_name(&all[place + 1..])
                        || [":", "="].contains(&&*phrase.words))
                {
                    clauses.push(std::mem::replace(&mut clause, new()));
                    fillers.clear();
                }
                continue;
            }
            clause.push(phrase.clone(), &mut fillers);
        }
        clauses.push(clause);
        clauses.retain(|clause| !clause.phrases.is_empty());
        clauses
    }

    fn push(&mut self, phrase: Phrase<Word>, fillers: &mut Vec<String>) {
        self.phrases.push(phrase);
        self.lead_ins.push(std::mem::take(fillers));
        self.taken.push(false);
    }

    pub fn at(&self, place: usize) -> Option<&Meaning<Word>> {
        self.phrases.get(place).filter(|_| !self.taken[place]).map(|phrase| &phrase.meaning)
    }

    pub fn word(&self, place: usize) -> Option<&Word> {
        if let Meaning::Word(word) = self.at(place)? { Some(word) } else { None }
    }

    pub fn has(&self, word: &Word) -> bool {
        (0..self.phrases.len()).any(|place| self.word(place) == Some(word))
    }

    pub fn take(&mut self, place: usize) {
        self.taken[place] = true;
    }

    /// Takes every such word, and returns the first.
    pub fn take_all(&mut self, is_it: impl Fn(&Word) -> bool) -> Option<Word> {
        let places = Vec::from_iter((0..self.phrases.len()).filter(|place| self.word(*place).is_some_and(&is_it)));
        let first = self.word(*places.first()?).cloned();
        places.into_iter().for_each(|place| self.take(place));
        first
    }

    pub fn is_led_by(&self, place: usize, words: &[&str]) -> bool {
        self.lead_ins[place].iter().any(|filler| words.contains(&filler.as_str()))
    }

    pub fn left_over(&self) -> Vec<String> {
        use Word::*;
        let is_loose = |place: &usize| match self.at(*place) {
            Some(Meaning::Word(Cases)) => !self.has(&HowMany),
            Some(Meaning::Word(word)) => !matches!(
                word,
                Buy | Order
                    | Afresh
                    | Everything
                    | FollowOn
                    | And
                    | Pointer
                    | HowMany
                    | Instead
                    | Only
                    | Too
                    | Added
                    | By
                    | Units
            ),
            other => other.is_some(),
        };
        (0..self.phrases.len())
            .filter(is_loose)
            .map(|place| self.text[self.phrases[place].span.clone()].to_owned())
            .collect()
    }

    pub fn amounts(&self) -> Vec<(usize, Amount)> {
        (0..self.phrases.len())
            .filter_map(|place| {
                if let Meaning::Amount(amount) = self.at(place)? { Some((place, amount.clone())) } else { None }
            })
            .collect()
    }
}
