//! Runs a keyword query: over the whole index, or over a few passages that are known already.

use almanac_domain::{DocumentKey, PassageKey};
use tantivy::columnar::Column;
use tantivy::query::{EnableScoring, Query, Weight};
use tantivy::schema::IndexRecordOption;
use tantivy::{DocId, DocSet, InvertedIndexReader, Searcher, SeekDangerResult, SegmentReader, TERMINATED, Term};

use super::Admitted;
use super::keyword_index::DOCUMENT;
use crate::candidates::{Candidate, best_first};

/// The `k` passages with the highest sums of the clauses.
///
/// It goes a term at a time, adding into a score for every passage. Tantivy's block-max WAND skips little when a
/// question has ten words and 200 passages are wanted, and pays more for each posting that it does read.
pub fn top(
    searcher: &Searcher,
    clauses: &[Box<dyn Query>],
    admitted: &Admitted,
    k: usize,
) -> tantivy::Result<Vec<Candidate>> {
    let weights = weights(searcher, clauses)?;
    let mut best = Vec::new();
    // Nothing below this is among the best any more.
    let mut floor = f32::MIN_POSITIVE;
    for segment in searcher.segment_readers() {
        let mut scores = vec![0.0; segment.max_doc() as usize];
        for weight in &weights {
            weight.for_each(segment, &mut |entry, score| scores[entry as usize] += score)?;
        }
        let (documents, ordinals) = (segment.fast_fields().i64("document")?, segment.fast_fields().u64("ordinal")?);
        for (entry, score) in (0..).zip(scores) {
            if score < floor || segment.is_deleted(entry) {
                continue;
            }
            let (Some(document), Some(ordinal)) = (documents.first(entry), ordinals.first(entry)) else { continue };
            let passage = PassageKey { document: DocumentKey(document), ordinal: ordinal as u32 };
            if admitted.contains(passage.document) {
                best.push(Candidate { passage, score });
            }
            if best.len() > k.saturating_mul(2) {
                floor = best.select_nth_unstable_by(k, best_first).1.score;
                best.truncate(k);
            }
        }
    }
    best.sort_by(best_first);
    best.truncate(k);
    Ok(best)
}

fn weights(searcher: &Searcher, clauses: &[Box<dyn Query>]) -> tantivy::Result<Vec<Box<dyn Weight>>> {
    clauses.iter().map(|clause| clause.weight(EnableScoring::enabled_from_searcher(searcher))).collect()
}

/// The sum of the clauses for each of `passages` that matches any. Its cost does not grow with the shelf.
pub fn among(
    searcher: &Searcher,
    clauses: &[Box<dyn Query>],
    passages: &[PassageKey],
) -> tantivy::Result<Vec<Candidate>> {
    let weights = weights(searcher, clauses)?;
    let (mut candidates, mut sought) = (Vec::new(), passages.to_vec());
    for segment in searcher.segment_readers() {
        let (documents, ordinals) = (segment.inverted_index(DOCUMENT)?, segment.fast_fields().u64("ordinal")?);
        let mut here: Vec<(DocId, Candidate)> = Vec::new();
        for passage in std::mem::take(&mut sought) {
            match entry_of(passage, segment, &documents, &ordinals)? {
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

/// The passage's number in this segment, if it is there.
fn entry_of(
    passage: PassageKey,
    segment: &SegmentReader,
    documents: &InvertedIndexReader,
    ordinals: &Column<u64>,
) -> tantivy::Result<Option<DocId>> {
    let term = Term::from_field_i64(DOCUMENT, passage.document.0);
    let Some(mut entries) = documents.read_postings(&term, IndexRecordOption::Basic)? else { return Ok(None) };
    while entries.doc() != TERMINATED {
        let ordinal = ordinals.first(entries.doc()).unwrap_or(u64::MAX);
        if ordinal == u64::from(passage.ordinal) && !segment.is_deleted(entries.doc()) {
            return Ok(Some(entries.doc()));
        }
        // A document's passages are added in order, so this one is at least as far on as its ordinal says.
        let further = u64::from(passage.ordinal).saturating_sub(ordinal).max(1) as DocId;
        entries.seek(entries.doc().saturating_add(further).min(TERMINATED));
    }
    Ok(None)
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
