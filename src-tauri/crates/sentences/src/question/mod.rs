//! Reads a question about the figures into a typed query, or says which of its words it cannot place.
//!
//! The phrases are read in passes: filters, times, thresholds, groups, measures. Each pass takes the phrases that it
//! understands, and a question with any left over is not answered.

mod asides;
mod building;
mod filters;
mod follow_up;
mod grouping;
mod measures;
mod ordering;
mod reader;
mod states;
mod subjects;
mod thresholds;
mod times;
mod words;

use almanac_domain::{DemandQuery, Dimension, Measure, TableCard};
use almanac_plan::Catalogue;
use almanac_plan::query::SalesColumns;
pub use follow_up::keep_to_rows;
use reader::Reader;
use words::{VOCABULARY, Word};

use crate::language::{Meaning, Names, Phrase, cut};

/// The planner's data, as far as it settles what words mean.
#[derive(Clone, Copy)]
pub struct Known<'a> {
    pub catalogue: &'a Catalogue,
    pub sales: &'a SalesColumns,
    pub names: &'a Names,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Reading {
    Query(Box<Understood>),
    Unclear(Unclear),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Understood {
    pub query: DemandQuery,
    /// It asks how things are going, so the items' reports belong to the answer.
    pub wants_reports: bool,
    /// It could as well be about a concept ("What is lead time?"), or is a bare name.
    pub is_vague: bool,
    pub remarks: Vec<Remark>,
}

/// What the answer must say of how a message was read.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Remark {
    Typo { typed: String, read: String },
    NotUsed(String),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Unclear {
    pub problem: Problem,
    pub relevance: Relevance,
    /// The planner's message without the words that could not be placed, if that can be answered.
    pub nearest: Option<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Problem {
    /// Words that mean nothing here, and the dimension that one seems to be a value of.
    Unknown(Vec<String>, Option<Dimension>),
    /// Words that are known, and have no place in this question.
    Unplaced(Vec<String>),
    NoSuchDate(String),
    Purchases,
    NothingAsked,
    NothingBefore,
}

/// How sure it is that a message is about the figures.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Relevance {
    None,
    /// It has the shape of such a question.
    Possible,
    /// It names a measure, with one of the planner's own names or a period.
    Likely,
}

/// `earlier` is the table that the thread has just shown, which a follow-up edits.
pub fn read(message: &str, known: Known, earlier: Option<&TableCard>) -> Reading {
    let (problem, reader) = match attempt(message, known, earlier) {
        Ok(understood) => return Reading::Query(Box::new(understood)),
        Err(failed) => *failed,
    };
    let mut nearest = message.to_owned();
    for span in reader.unplaced_spans().into_iter().rev() {
        // The preposition goes with its word.
        let head = nearest[..span.start].trim_end();
        let preposition = [" as", " at", " in", " for", " from", " of", " with", " on", " and", " or"]
            .iter()
            .find_map(|word| head.strip_suffix(word));
        let is_last = !nearest[span.end..].contains(char::is_alphanumeric);
        nearest.replace_range(preposition.filter(|_| is_last).map_or(span.start, str::len)..span.end, "");
    }
    let nearest = Vec::from_iter(nearest.split_whitespace()).join(" ").replace(" ?", "?").replace(" ,", ",");
    let relevance = relevance(&reader, earlier.is_some());
    let is_near = |it: Understood| {
        !it.is_vague && (!it.query.filters.is_empty() || !it.query.group_by.is_empty() || it.query.period.is_some())
    };
    let may_suggest = relevance == Relevance::Likely && !matches!(problem, Problem::Unknown(_, Some(_)));
    let nearest = (may_suggest && attempt(&nearest, known, earlier).is_ok_and(is_near)).then_some(nearest);
    Reading::Unclear(Unclear { problem, relevance, nearest })
}

/// The questions of a message. "What did Bath take, and what is on order from Corvid?" has two, since the second
/// names things of its own, which must not narrow the first.
pub fn split<'a>(message: &'a str, known: Known) -> Vec<&'a str> {
    use Word::*;
    let phrases = cut(message, &VOCABULARY, known.names).phrases;
    let asks = |phrase: &Phrase<Word>| {
        matches!(phrase.meaning, Meaning::Word(What | Who | Where | When | HowMany | HowMuch | HowLong))
    };
    let has_figure = |phrases: &[Phrase<Word>]| {
        phrases.iter().any(|phrase| {
            matches!(
                phrase.meaning,
                Meaning::Word(Measure(_) | Sales | Sold | Earn | Margin | Units | InStock | Sellers(_))
            )
        })
    };
    let has_own_subject = |phrases: &[Phrase<Word>]| {
        phrases.iter().any(|phrase| {
            matches!(phrase.meaning, Meaning::Name(_) | Meaning::Time(_) | Meaning::Word(Rank(..) | Sellers(_) | Who))
        })
    };
    for place in 1..phrases.len().saturating_sub(1) {
        let is_joint = ["and", "also"].contains(&&*phrases[place].words) || phrases[place].words == "?";
        let (before, after) = phrases.split_at(place + 1);
        if is_joint
            && asks(&after[0])
            && has_figure(before)
            && has_own_subject(after)
            && (has_own_subject(before) || before.iter().any(asks))
        {
            let start = if phrases[place].words == "?" { after[0].span.start } else { phrases[place].span.start };
            return vec![&message[..start], &message[start..]];
        }
    }
    vec![message]
}

/// Whether the word has a meaning in a question.
pub fn knows(word: &str) -> bool {
    VOCABULARY.has(word)
}

fn attempt<'a>(
    message: &'a str,
    known: Known<'a>,
    earlier: Option<&TableCard>,
) -> Result<Understood, Box<(Problem, Reader<'a>)>> {
    let mut sentence = cut(message, &VOCABULARY, known.names);
    let mut remarks = Vec::from_iter(sentence.typos.drain(..).map(|(typed, read)| Remark::Typo { typed, read }));
    remarks.extend(asides::take(message, &mut sentence.phrases).into_iter().map(Remark::NotUsed));
    let mut reader = Reader::new(message, sentence.phrases, known);
    match building::build(&mut reader, earlier) {
        Ok(understood) => Ok(Understood { remarks, ..understood }),
        Err(problem) => Err(Box::new((problem, reader))),
    }
}

fn relevance(reader: &Reader, follows_figures: bool) -> Relevance {
    let has = |is_it: fn(&Meaning<Word>) -> bool| reader.phrases.iter().any(|phrase| is_it(&phrase.meaning));
    let has_name = has(|meaning| matches!(meaning, Meaning::Name(_) | Meaning::Column(_)));
    let has_time = has(|meaning| matches!(meaning, Meaning::Time(_)));
    let has_measure = has(|meaning| match meaning {
        Meaning::Word(Word::Measure(measure)) => {
            !matches!(measure, Measure::Forecast | Measure::ForecastError | Measure::Overdue)
        }
        other => matches!(
            other,
            Meaning::Word(Word::Sales | Word::Sold | Word::InStock | Word::Margin | Word::Sellers(_) | Word::State(_))
        ),
    });
    let is_counting = has(|meaning| matches!(meaning, Meaning::Word(Word::HowMany | Word::Sellers(_))));
    let is_ranking = has(|meaning| {
        matches!(meaning, Meaning::Word(Word::Rank(..) | Word::HowMuch | Word::Dimension(_) | Word::Mean))
    });
    if has_measure && (has_name || has_time || is_counting)
        || follows_figures && (follow_up::opens(reader) || follow_up::points_back(reader)) && reader.phrases.len() < 9
    {
        Relevance::Likely
    } else if has_name || has_time || is_counting || has_measure && is_ranking {
        Relevance::Possible
    } else {
        Relevance::None
    }
}
