//! A question's phrases without its fillers, and which of them a pass has taken.

use std::ops::Range;

use almanac_domain::{Dimension, Measure};

use super::words::Word;
use super::{Known, Problem};
use crate::language::{Amount, Meaning, Phrase, is_container};

pub struct Reader<'a> {
    pub message: &'a str,
    pub known: Known<'a>,
    pub phrases: Vec<Phrase<Word>>,
    /// For each phrase, the fillers just before it. "From" tells a supplier from an item of the same name.
    pub lead_ins: Vec<Vec<String>>,
    taken: Vec<bool>,
}

impl<'a> Reader<'a> {
    pub fn new(message: &'a str, all: Vec<Phrase<Word>>, known: Known<'a>) -> Self {
        let (mut phrases, mut lead_ins, mut fillers) = (Vec::new(), Vec::new(), Vec::new());
        let has_name = all.iter().any(|phrase| matches!(phrase.meaning, Meaning::Name(_)));
        for mut phrase in all {
            if has_name && phrase.meaning == Meaning::Unknown && is_container(&phrase.words) {
                phrase.meaning = Meaning::Word(if phrase.words.ends_with('s') { Word::Units } else { Word::Filler });
            }
            if phrase.meaning == Meaning::Word(Word::Filler) || (phrase.meaning == Meaning::Mark && phrases.is_empty())
            {
                fillers.push(phrase.words);
                continue;
            }
            if let Meaning::Column(header) = phrase.meaning {
                let is_order = known.sales.header_of(almanac_domain::DetailKind::Order) == Some(&header);
                let is_noun = ["order", "orders", "invoice", "invoices"].contains(&&*phrase.words);
                phrase.meaning = Meaning::Word(if is_order && is_noun {
                    Word::Orders
                } else {
                    Word::Dimension(Dimension::Column(header))
                });
            }
            if let Meaning::Word(Word::Dimension(dimension)) = &mut phrase.meaning
                && *dimension == Dimension::Column("customer".to_owned())
            {
                *dimension = known.customer();
            }
            // After "more than", "2000" is a figure, unless the sales reach into that year.
            let follows_comparison = phrases
                .last()
                .is_some_and(|last: &Phrase<Word>| matches!(last.meaning, Meaning::Word(Word::Compare(_))));
            if let (Meaning::Time(_), Ok(year), true) =
                (&phrase.meaning, phrase.words.parse::<i16>(), follows_comparison)
                && known.sales.days.is_none_or(|days| !(days.first.year()..=days.last.year()).contains(&year))
            {
                phrase.meaning = Meaning::Amount(Amount { value: year.into(), unit: crate::language::Unit::Plain });
            }
            phrases.push(phrase);
            lead_ins.push(std::mem::take(&mut fillers));
        }
        // "How much of the revenue is Paint?" asks for a share, and "how much of the primer is left?" does not.
        for place in 1..phrases.len() {
            let is_whole = |phrase: &Phrase<Word>| {
                matches!(
                    phrase.meaning,
                    Meaning::Word(Word::Measure(_) | Word::Sales | Word::Margin | Word::Units | Word::Pointer)
                )
            };
            let has_of =
                lead_ins[place].first().is_some_and(|word: &String| word == "of") || phrases[place].words == "of that";
            let whole = phrases[place..].iter().take(3).position(is_whole).map(|steps| place + steps);
            let has_part = whole
                .is_some_and(|whole| phrases[whole..].iter().any(|phrase| matches!(phrase.meaning, Meaning::Name(_))));
            if phrases[place - 1].words == "how much" && has_of && has_part {
                phrases[place - 1].meaning = Meaning::Word(Word::Share);
            }
        }
        Self { message, known, taken: vec![false; phrases.len()], phrases, lead_ins }
    }

    /// The meaning at a place, unless it is taken.
    pub fn at(&self, place: usize) -> Option<&Meaning<Word>> {
        self.phrases.get(place).filter(|_| !self.taken[place]).map(|phrase| &phrase.meaning)
    }

    pub fn word(&self, place: usize) -> Option<&Word> {
        if let Meaning::Word(word) = self.at(place)? { Some(word) } else { None }
    }

    pub fn word_before(&self, place: usize) -> Option<&Word> {
        self.word(place.checked_sub(1)?)
    }

    pub fn amount(&self, place: usize) -> Option<Amount> {
        if let Meaning::Amount(amount) = self.at(place)? { Some(amount.clone()) } else { None }
    }

    pub fn places(&self) -> Range<usize> {
        0..self.phrases.len()
    }

    pub fn find(&self, is_it: impl Fn(&Word) -> bool) -> Option<usize> {
        self.places().find(|place| self.word(*place).is_some_and(&is_it))
    }

    /// Whether the question has the word, taken or not.
    pub fn says(&self, is_it: impl Fn(&Word) -> bool) -> bool {
        self.phrases.iter().any(|phrase| matches!(&phrase.meaning, Meaning::Word(word) if is_it(word)))
    }

    pub fn says_measure(&self, measures: &[Measure]) -> bool {
        self.says(|word| matches!(word, Word::Measure(measure) if measures.contains(measure)))
    }

    pub fn has(&self, word: &Word) -> bool {
        self.says(|other| other == word)
    }

    pub fn take(&mut self, place: usize) {
        self.taken[place] = true;
    }

    /// Takes every such word, and says whether there was one.
    pub fn take_all(&mut self, is_it: impl Fn(&Word) -> bool) -> bool {
        let found = self.find(&is_it).is_some();
        while let Some(place) = self.find(&is_it) {
            self.take(place);
        }
        found
    }

    pub fn is_led_by(&self, place: usize, words: &[&str]) -> bool {
        self.lead_ins.get(place).is_some_and(|fillers| fillers.iter().any(|filler| words.contains(&filler.as_str())))
    }

    pub fn is_plural(&self, place: usize) -> bool {
        let words = &self.phrases[place].words;
        words.split(' ').next().is_some_and(|first| first.ends_with('s') && words.contains(" of "))
            || words.ends_with('s')
    }

    pub fn written(&self, place: usize) -> String {
        self.message[self.phrases[place].span.clone()].to_owned()
    }

    pub fn unknown(&self) -> Option<Problem> {
        let places = Vec::from_iter(self.places().filter(|place| self.at(*place) == Some(&Meaning::Unknown)));
        let first = *places.first()?;
        let beside = [
            self.word(first + 1).filter(|_| self.lead_ins[first + 1].is_empty()),
            self.word_before(first).filter(|_| self.lead_ins[first].is_empty()),
        ];
        let dimension = beside.into_iter().flatten().find_map(|word| match word {
            Word::Dimension(dimension) if !dimension.is_time() && *dimension != Dimension::Item => {
                Some(dimension.clone())
            }
            _ => None,
        });
        Some(Problem::Unknown(self.joined(&places), dimension))
    }

    /// The phrases that no pass has taken, but for those that only steer a pass.
    fn left_over(&self) -> Vec<usize> {
        use Word::*;
        let steers = |meaning: &Meaning<Word>| match meaning {
            Meaning::Word(word) => matches!(
                word,
                What | HowMany
                    | HowMuch
                    | Have
                    | By
                    | Each
                    | Chart
                    | Total
                    | Report
                    | And
                    | Only
                    | Also
                    | Instead
                    | FollowOn
                    | Pointer
                    | Distinct
                    | Including
            ),
            other => *other == Meaning::Mark,
        };
        self.places()
            .filter(|place| {
                self.at(*place).is_some_and(|meaning| !steers(meaning)) && self.phrases[*place].words != "one"
            })
            .collect()
    }

    pub fn unplaced(&self) -> Option<Problem> {
        let places = self.left_over();
        (!places.is_empty()).then(|| Problem::Unplaced(self.joined(&places)))
    }

    pub fn unplaced_spans(&self) -> Vec<Range<usize>> {
        let unknown = Vec::from_iter(self.places().filter(|place| self.at(*place) == Some(&Meaning::Unknown)));
        let places = if unknown.is_empty() { self.left_over() } else { unknown };
        let mut spans = Vec::from_iter(places.into_iter().map(|place| self.phrases[place].span.clone()));
        spans.dedup_by(|next, last| next.start < last.end);
        spans
    }

    /// As they were written; neighbours are one piece.
    fn joined(&self, places: &[usize]) -> Vec<String> {
        let runs = places.chunk_by(|one, next| one + 1 == *next && self.lead_ins[*next].is_empty());
        runs.map(|run| {
            self.message[self.phrases[run[0]].span.start..self.phrases[run[run.len() - 1]].span.end].to_owned()
        })
        .collect()
    }
}

impl Known<'_> {
    pub(super) fn customer(&self) -> Dimension {
        Dimension::Column(self.sales.header_of(almanac_domain::DetailKind::Customer).unwrap_or("customer").to_owned())
    }

    pub(super) fn order(&self) -> Dimension {
        Dimension::Column(self.sales.header_of(almanac_domain::DetailKind::Order).unwrap_or("order").to_owned())
    }

    pub(crate) fn has_costs(&self) -> bool {
        self.catalogue.items.iter().any(|item| item.facts().unit_cost.is_some())
    }
}
