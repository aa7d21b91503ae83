//! Runs a keyword query: over the whole index, or over a few passages that are known already.

use almanac_domain::{DocumentKey, PassageKey};
use tantivy::collector::{FilterCollector, TopDocs};
use tantivy::query::{EnableScoring, Query};
use tantivy::schema::IndexRecordOption;
use tantivy::{DocId, DocSet, Searcher, TERMINATED, Term};

use super::Admitted;
use super::keyword_index::DOCUMENT;
use crate::candidates::{Candidate, best_first};

pub fn top(searcher: &Searcher, query: &dyn Query, admitted: &Admitted, k: usize) -> tantivy::Result<Vec<Candidate>> {
    let best = TopDocs::with_limit(k.min(searcher.num_docs() as usize).max(1)).order_by_score();
    let found = if admitted.is_everything() {
        searcher.search(query, &best)?
    } else {
        let admitted = admitted.clone();
        let passes = move |key: i64| admitted.contains(DocumentKey(key));
        searcher.search(query, &FilterCollector::new("document".to_owned(), passes, best))?
    };
    let mut columns = Vec::new();
    for segment in searcher.segment_readers() {
        columns.push((segment.fast_fields().i64("document")?, segment.fast_fields().u64("ordinal")?));
    }
    let mut candidates: Vec<Candidate> = (found.into_iter())
        .filter_map(|(score, address)| {
            let (documents, ordinals) = columns.get(address.segment_ord as usize)?;
            let document = DocumentKey(documents.first(address.doc_id)?);
            Some(Candidate { passage: PassageKey { document, ordinal: ordinals.first(address.doc_id)? as u32 }, score })
        })
        .collect();
    candidates.sort_by(best_first);
    Ok(candidates)
}

/// The sum of the clauses for each of `passages` that matches any. Its cost does not grow with the shelf.
pub fn among(
    searcher: &Searcher,
    clauses: &[Box<dyn Query>],
    passages: &[PassageKey],
) -> tantivy::Result<Vec<Candidate>> {
    let weights = clauses.iter().map(|clause| clause.weight(EnableScoring::enabled_from_searcher(searcher)));
    let weights = weights.collect::<tantivy::Result<Vec<_>>>()?;
    let (mut candidates, mut sought) = (Vec::new(), passages.to_vec());
    for segment in searcher.segment_readers() {
        let (documents, ordinals) = (segment.inverted_index(DOCUMENT)?, segment.fast_fields().u64("ordinal")?);
        let mut here: Vec<(DocId, Candidate)> = Vec::new();
        for passage in std::mem::take(&mut sought) {
            let term = Term::from_field_i64(DOCUMENT, passage.document.0);
            let entry = documents.read_postings(&term, IndexRecordOption::Basic)?.and_then(|mut entries| {
                let entries = std::iter::successors(Some(entries.doc()), |_| Some(entries.advance()));
                (entries.take_while(|entry| *entry != TERMINATED))
                    .find(|entry| !segment.is_deleted(*entry) && ordinals.first(*entry) == Some(passage.ordinal.into()))
            });
            match entry {
                Some(entry) => here.push((entry, Candidate { passage, score: 0.0 })),
                None => sought.push(passage),
            }
        }
        here.sort_unstable_by_key(|(entry, _)| *entry);
        for weight in weights.iter().filter(|_| !here.is_empty()).collect::<Vec<_>>() {
            let mut scorer = weight.scorer(segment, 1.0)?;
            for (entry, candidate) in &mut here {
                if scorer.doc() <= *entry && scorer.seek(*entry) == *entry {
                    candidate.score += scorer.score();
                }
            }
        }
        candidates.extend(here.into_iter().map(|(_, candidate)| candidate).filter(|candidate| candidate.score > 0.0));
    }
    candidates.sort_by(best_first);
    Ok(candidates)
}
