//! One clause of a message about a draft, and which of its phrases are taken.
//!
//! A *place* is an index of `phrases`. `at`, `word`, `amounts` and the `has` methods see only what is not yet taken.
//! The `says` methods see the whole clause.

use std::ops::Range;

use super::words::Word::{self, *};
use crate::language::{Amount, Meaning, Phrase};

/// It is never empty.
pub struct Clause<'a> {
    text: &'a str,
    /// Without the fillers.
    pub phrases: Vec<Phrase<Word>>,
    /// For each phrase, the fillers just before it.
    lead_ins: Vec<Vec<String>>,
    taken: Vec<bool>,
}

/// What a mark, an "and" or a "but" does where it stands.
enum Joint {
    /// "Camping but the stove"
    Excepts,
    /// "Tents, stoves and lamps", or an "and" that opens a clause.
    Lists,
    /// "Budget: 5k"
    Nothing,
    EndsClause,
}

impl<'a> Clause<'a> {
    fn new(text: &'a str) -> Self {
        Self { text, phrases: Vec::new(), lead_ins: Vec::new(), taken: Vec::new() }
    }

    /// At each mark, "and" or "but" that does not join two names.
    pub fn split(text: &'a str, all: &[Phrase<Word>]) -> Vec<Self> {
        let (mut clauses, mut clause, mut fillers) = (Vec::new(), Self::new(text), Vec::new());
        for (place, phrase) in all.iter().enumerate() {
            if phrase.is(Filler) {
                fillers.push(phrase.words.clone());
            } else if phrase.is_mark() || phrase.is(And) {
                match clause.joint(phrase, &all[place + 1..]) {
                    Joint::Excepts => clause.push(Remove, phrase, std::mem::take(&mut fillers)),
                    Joint::Lists => clause.push(And, phrase, std::mem::take(&mut fillers)),
                    Joint::Nothing => {}
                    Joint::EndsClause => {
                        clauses.push(std::mem::replace(&mut clause, Self::new(text)));
                        fillers.clear();
                    }
                }
            } else {
                clause.push_phrase(phrase.clone(), std::mem::take(&mut fillers));
            }
        }
        clauses.push(clause);
        clauses.retain(|clause| !clause.phrases.is_empty());
        share_lead_time(&mut clauses);
        clauses
    }

    /// `rest` is all that follows the joint.
    fn joint(&self, joint: &Phrase<Word>, rest: &[Phrase<Word>]) -> Joint {
        let Some(last) = self.phrases.last() else {
            return if joint.is_mark() { Joint::EndsClause } else { Joint::Lists };
        };
        let name_follows =
            |skipped: &[Word]| rest.iter().find(|next| !next.is_any(skipped)).is_some_and(Phrase::names_items);
        if joint.words == "but" && name_follows(&[Filler]) && !self.has(FollowOn) {
            return Joint::Excepts;
        }
        // In "50 tents and stoves", the figure is that of the tents alone.
        let is_between_names = (last.names_items() || last.is(And)) && name_follows(&[Filler, And, Everything]);
        if is_between_names
            && joint.reads(&[",", "and", "or", "/", "+", "nor", "both"])
            && !self.phrases.iter().any(Phrase::is_plain_number)
        {
            return Joint::Lists;
        }
        let is_heading = self.phrases.iter().all(Phrase::names_items) && is_about_the_name(rest);
        let goes_on = is_heading || joint.reads(&[":", "="]) || (self.orders_one_name() && is_bare_count(rest));
        if goes_on { Joint::Nothing } else { Joint::EndsClause }
    }

    /// "A PO for the tents", "and the stoves"
    fn orders_one_name(&self) -> bool {
        let Some((name, before)) = self.phrases.split_last() else { return false };
        name.names_items() && before.iter().all(|phrase| phrase.is_any(&[Buy, Order, And]))
    }

    /// Adds a phrase with another meaning than it was read with.
    fn push(&mut self, word: Word, phrase: &Phrase<Word>, fillers: Vec<String>) {
        self.push_phrase(Phrase { meaning: Meaning::Word(word), ..phrase.clone() }, fillers);
    }

    fn push_phrase(&mut self, phrase: Phrase<Word>, fillers: Vec<String>) {
        self.phrases.push(phrase);
        self.lead_ins.push(fillers);
        self.taken.push(false);
    }

    pub fn places(&self) -> Range<usize> {
        0..self.phrases.len()
    }

    pub fn at(&self, place: usize) -> Option<&Meaning<Word>> {
        if *self.taken.get(place)? { None } else { Some(&self.phrases[place].meaning) }
    }

    pub fn word(&self, place: usize) -> Option<&Word> {
        if let Meaning::Word(word) = self.at(place)? { Some(word) } else { None }
    }

    pub fn word_before(&self, place: usize) -> Option<&Word> {
        self.word(place.checked_sub(1)?)
    }

    /// Each with its place.
    pub fn amounts(&self) -> Vec<(usize, Amount)> {
        let mut amounts = Vec::new();
        for place in self.places() {
            if let Some(Meaning::Amount(amount)) = self.at(place) {
                amounts.push((place, amount.clone()));
            }
        }
        amounts
    }

    /// The first factor, such as "half", with its place.
    pub fn factor(&self) -> Option<(usize, f64)> {
        self.places().find_map(|place| match self.word(place) {
            Some(Factor(factor)) => Some((place, *factor)),
            _ => None,
        })
    }

    pub fn has(&self, word: Word) -> bool {
        self.has_any(&[word])
    }

    pub fn has_any(&self, words: &[Word]) -> bool {
        self.find(words).is_some()
    }

    /// The first of these words to stand in the clause.
    pub fn find(&self, words: &[Word]) -> Option<&Word> {
        self.places().filter_map(|place| self.word(place)).find(|word| words.contains(word))
    }

    pub fn says_name(&self) -> bool {
        self.phrases.iter().any(Phrase::is_name)
    }

    pub fn says_filler(&self, is_it: impl Fn(&str) -> bool) -> bool {
        self.lead_ins.iter().flatten().any(|filler| is_it(filler))
    }

    /// Whether one of these fillers stands just before the place.
    pub fn is_led_by(&self, place: usize, words: &[&str]) -> bool {
        self.lead_ins[place].iter().any(|filler| words.contains(&filler.as_str()))
    }

    pub fn has_lead_in(&self, place: usize) -> bool {
        !self.lead_ins[place].is_empty()
    }

    /// Its figure, if no word says whether that is a quantity, money or a term: "300", "just 300", "bolts 300".
    pub fn unexplained_figure(&self) -> Option<&Phrase<Word>> {
        let place = self.phrases.iter().position(Phrase::is_plain_number)?;
        let explains_nothing = |phrase: &Phrase<Word>| match &phrase.meaning {
            Meaning::Name(links) => !links[0].dimension.is_item_or_name(),
            _ => {
                phrase.is_plain_number()
                    || phrase.is_any(&[And, Buy, Order, Everything, Only, Add, Added, Too, Remove, Removed])
            }
        };
        // "Go to 500", "I've got 500"
        let is_introduced =
            self.lead_ins[place].iter().any(|filler| ["to", "got", "have"].iter().any(|end| filler.ends_with(end)));
        let is_unexplained = !is_introduced && self.phrases.iter().all(explains_nothing);
        if is_unexplained { Some(&self.phrases[place]) } else { None }
    }

    pub fn take(&mut self, place: usize) {
        self.taken[place] = true;
    }

    /// Takes each of these words, and returns whether any was still to be taken.
    pub fn take_all(&mut self, words: &[Word]) -> bool {
        self.take_where(|word| words.contains(word))
    }

    pub fn take_where(&mut self, is_it: impl Fn(&Word) -> bool) -> bool {
        let mut found = false;
        for place in self.places() {
            if self.word(place).is_some_and(&is_it) {
                self.take(place);
                found = true;
            }
        }
        found
    }

    pub fn take_everything(&mut self) {
        self.taken.fill(true);
    }

    /// Leaves all of the clause unplaced, so that the planner is asked about it.
    pub fn give_everything_back(&mut self) {
        self.taken.fill(false);
    }

    /// The phrases that were not taken, as they were written, but for those that only steer the reading.
    pub fn left_over(&self) -> Vec<String> {
        let mut left_over = Vec::new();
        for (place, phrase) in self.phrases.iter().enumerate() {
            let only_steers = phrase.is_any(&[Buy, Order, Afresh, Everything, FollowOn, And, Pointer, HowMany])
                || phrase.is_any(&[Instead, Only, Too, Added, By, Units])
                || (phrase.is(Cases) && self.has(HowMany));
            if !self.taken[place] && !only_steers {
                left_over.push(self.text[phrase.span.clone()].to_owned());
            }
        }
        left_over
    }
}

/// In "floor pumps - just 6", what follows the mark is said of the name before it.
fn is_about_the_name(rest: &[Phrase<Word>]) -> bool {
    let next_clause = &rest[..rest.iter().position(Phrase::is_mark).unwrap_or(rest.len())];
    let is_of_line = |phrase: &Phrase<Word>| {
        phrase.is_plain_number() || matches!(phrase.word(), Some(Remove | Removed | Why | Factor(_) | Bigger | Smaller))
    };
    let has_own_subject = next_clause.iter().any(|phrase| phrase.is_name() || phrase.is_any(&[Budget, Within]));
    next_clause.iter().any(is_of_line) && !has_own_subject
}

/// "200 units", and no more before the clause ends.
fn is_bare_count(rest: &[Phrase<Word>]) -> bool {
    let [figure, unit, after @ ..] = rest else { return false };
    let next = after.iter().find(|phrase| !phrase.is(Filler));
    figure.is_plain_number()
        && unit.is_any(&[Units, Cases])
        && next.is_none_or(|phrase| phrase.is_mark() || phrase.is(And))
}

/// "They are running at 28 days. Draft it with that lead time": the word goes to the clause that has the figure.
fn share_lead_time(clauses: &mut [Clause]) {
    let has_length = |clause: &Clause| clause.amounts().iter().any(|(_, amount)| amount.days().is_some());
    let with_word = clauses.iter().position(|clause| clause.has(LeadTime) && !has_length(clause));
    let with_figure = clauses.iter().position(|clause| has_length(clause) && !clause.has(Cover));
    let (Some(with_word), Some(with_figure)) = (with_word, with_figure) else { return };
    clauses[with_word].take_all(&[LeadTime]);
    let phrase = clauses[with_word].phrases[0].clone();
    clauses[with_figure].push(LeadTime, &phrase, Vec::new());
}
