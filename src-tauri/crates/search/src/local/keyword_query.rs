//! Builds a keyword query from the user's text. No query parser is involved, so any text is valid.

use std::collections::BTreeMap;

use almanac_text::{ExactTerm, exact_terms, is_stop_word, stem, words};
use tantivy::query::{BoostQuery, DisjunctionMaxQuery, PhraseQuery, Query, TermQuery};
use tantivy::schema::{Field, IndexRecordOption};
use tantivy::{Searcher, Term};

use super::keyword_index::{AUTHORS, WORDS};
use crate::candidates::{Feedback, Keywords};

const MOST_COMPLETIONS: usize = 12;
/// How many letters of an ending may have been typed beyond a stem: "forecasti" on the way to "forecasting".
const LONGEST_ENDING: usize = 5;
/// Names are rare words, and would otherwise let an author called White outrank a paper on white noise.
const AUTHOR_WEIGHT: f32 = 0.5;

const FEEDBACK_STEMS: usize = 10;
/// For two words that stand side by side in the question and in the passage. Tuned on SciFact and CISI.
const PAIR_WEIGHT: f32 = 0.1;
/// In a paragraph, most pairs are chance.
const MOST_WORDS_FOR_PAIRS: usize = 25;

/// A passage scores the sum of the clauses that it matches.
pub fn clauses(
    searcher: &Searcher,
    Keywords { text, as_you_type }: Keywords,
    feedback: Option<&Feedback>,
) -> tantivy::Result<Vec<Box<dyn Query>>> {
    let exact = exact_terms(text);
    let mut loose = words(text);
    loose.retain(|word| !exact.iter().any(|term| term.span.contains(&word.span.start)));
    let unfinished = loose.pop_if(|word| as_you_type && word.span.end == text.len());
    let has_content = !exact.is_empty() || unfinished.is_some() || loose.iter().any(|word| !is_stop_word(&word.folded));

    let mut repeats: BTreeMap<String, f32> = BTreeMap::new();
    for word in loose.iter().filter(|word| !has_content || !is_stop_word(&word.folded)) {
        *repeats.entry(stem(&word.folded)).or_default() += 1.0;
    }
    let mut clauses: Vec<Box<dyn Query>> = Vec::new();
    for (field, weight) in [(WORDS, 1.0), (AUTHORS, AUTHOR_WEIGHT)] {
        let mut add = |query, boost: f32| clauses.push(Box::new(BoostQuery::new(query, boost * weight)));
        for (stem, count) in repeats.iter().filter(|(stem, _)| field == WORDS || stem.len() > 1) {
            add(phrase(field, std::slice::from_ref(stem)), *count);
        }
        for term in &exact {
            add(phrase(field, &term.stems), 1.0);
        }
        if let Some(word) = &unfinished {
            let stems = completions(searcher, field, &word.folded)?;
            let any = stems.into_iter().map(|stem| phrase(field, &[stem])).collect();
            add(Box::new(DisjunctionMaxQuery::new(any)), 1.0);
        }
    }
    let own_weight = repeats.values().sum::<f32>() + (exact.len() + usize::from(unfinished.is_some())) as f32;
    if let Some(Feedback { stems, share }) = feedback {
        // Pairs are slow to search for, so they too wait for the second look.
        for pair in loose.windows(2) {
            if loose.len() > MOST_WORDS_FOR_PAIRS || pair.iter().any(|word| is_stop_word(&word.folded)) {
                continue;
            }
            let stems = [stem(&pair[0].folded), stem(&pair[1].folded)];
            clauses.push(Box::new(BoostQuery::new(phrase(WORDS, &stems), PAIR_WEIGHT)));
        }
        for (stem, part) in most_telling(searcher, stems)? {
            clauses.push(Box::new(BoostQuery::new(phrase(WORDS, &[stem]), share * own_weight * part)));
        }
    }
    Ok(clauses)
}

/// A clause for each term, which matches the passages that hold it word for word.
pub fn exact_clauses(terms: &[ExactTerm]) -> Vec<Box<dyn Query>> {
    terms.iter().map(|term| phrase(WORDS, &term.stems)).collect()
}

/// The stems that are common in the feedback and rare on the shelf, with weights that add up to one.
fn most_telling(searcher: &Searcher, feedback: &BTreeMap<String, f32>) -> tantivy::Result<Vec<(String, f32)>> {
    let rarity = |holding: u64| ((searcher.num_docs() as f32 + 1.0) / (holding as f32 + 0.5)).ln();
    let mut heaviest_first = Vec::from_iter(feedback);
    heaviest_first.sort_by(|left, right| right.1.total_cmp(left.1));
    let mut stems: Vec<(String, f32)> = Vec::new();
    for (stem, weight) in heaviest_first {
        // Looking a stem up is slow, and from here on not even the rarest would get in.
        let to_beat = stems.get(FEEDBACK_STEMS - 1).map_or(0.0, |(_, weight)| *weight);
        if weight * rarity(0) < to_beat {
            break;
        }
        let weight = weight * rarity(searcher.doc_freq(&Term::from_field_text(WORDS, stem))?);
        if weight > 0.0 && weight >= to_beat {
            stems.push((stem.clone(), weight));
            stems.sort_by(|left, right| right.1.total_cmp(&left.1).then(left.0.cmp(&right.0)));
            stems.truncate(FEEDBACK_STEMS);
        }
    }
    let total: f32 = stems.iter().map(|(_, weight)| weight).sum();
    Ok(stems.into_iter().map(|(stem, weight)| (stem, weight / total)).collect())
}

fn phrase(field: Field, stems: &[String]) -> Box<dyn Query> {
    match stems {
        [stem] => Box::new(TermQuery::new(Term::from_field_text(field, stem), IndexRecordOption::WithFreqs)),
        _ => Box::new(PhraseQuery::new(stems.iter().map(|stem| Term::from_field_text(field, stem)).collect())),
    }
}

/// The indexed stems that an unfinished word may be heading for.
fn completions(searcher: &Searcher, field: Field, typed: &str) -> tantivy::Result<Vec<String>> {
    let is_indexed = |stem: &str| searcher.doc_freq(&Term::from_field_text(field, stem)).is_ok_and(|count| count > 0);
    let mut frequencies: BTreeMap<String, u32> = BTreeMap::new();
    for segment in searcher.segment_readers() {
        let index = segment.inverted_index(field)?;
        let mut terms = index.terms().range().ge(typed).lt(format!("{typed}{}", char::MAX)).into_stream()?;
        while let Some((term, info)) = terms.next() {
            *frequencies.entry(String::from_utf8_lossy(term).into_owned()).or_default() += info.doc_freq;
        }
    }
    // A rare completion scores higher than a common one, so a word that is complete already is left alone.
    let whole = stem(typed);
    let rivals = frequencies.values().copied().max().unwrap_or(0);
    if is_indexed(&whole) && frequencies.get(&whole).is_none_or(|count| count * 10 >= rivals) {
        return Ok(vec![whole]);
    }
    let mut stems: Vec<(String, u32)> = frequencies.into_iter().collect();
    stems.sort_by_key(|(stem, count)| (*stem != whole, std::cmp::Reverse(*count)));
    let mut stems: Vec<String> = stems.into_iter().take(MOST_COMPLETIONS).map(|(stem, _)| stem).collect();
    if stems.is_empty() && field == WORDS {
        let shorter = typed.char_indices().rev().take(LONGEST_ENDING).map(|(end, _)| &typed[..end]);
        stems.extend(shorter.filter(|start| start.len() >= 4).find(|start| is_indexed(start)).map(str::to_owned));
    }
    Ok(stems)
}
