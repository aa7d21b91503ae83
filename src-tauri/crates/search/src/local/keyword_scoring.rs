//! Runs a keyword query: over the whole index, or over a few passages that are known already.

use almanac_domain::{DocumentKey, PassageKey};
use tantivy::collector::{FilterCollector, TopDocs};
use tantivy::query::{EnableScoring, Query, Weight};
use tantivy::schema::IndexRecordOption;
use tantivy::{DocId, DocSet, Searcher, SeekDangerResult, SegmentReader, TERMINATED, Term};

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
        for weight in &weights {
            add_scores(weight.as_ref(), segment, &mut here)?;
        }
        candidates.extend(here.into_iter().map(|(_, candidate)| candidate).filter(|candidate| candidate.score > 0.0));
    }
    candidates.sort_by(best_first);
    Ok(candidates)
}

/// `entries` are in order. A plain `seek` would search the rest of the segment for a phrase's next match.
fn add_scores(weight: &dyn Weight, segment: &SegmentReader, entries: &mut [(DocId, Candidate)]) -> tantivy::Result<()> {
    let Some(&(first, _)) = entries.first() else { return Ok(()) };
    let (mut sought, mut scorer) = weight.scorer_danger(segment, first, 1.0)?;
    for (entry, candidate) in entries {
        match sought {
            SeekDangerResult::SeekLowerBound(next) if next > *entry => continue,
            _ if *entry > first => sought = scorer.seek_danger(*entry),
            _ => {}
        }
        if matches!(sought, SeekDangerResult::Found) {
            candidate.score += scorer.score();
        }
    }
    Ok(())
}
