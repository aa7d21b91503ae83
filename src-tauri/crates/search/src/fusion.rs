//! Merges keyword and vector candidates into one ranking.

use std::collections::{HashMap, HashSet};

use almanac_domain::PassageKey;

use crate::candidates::{Candidate, best_first};

/// A weighted sum of scores, each scaled so that its list runs from 0 to 1. Unlike ranks, scores keep the lead of a
/// passage that is far ahead. The two lists weigh the same.
pub fn fuse(keyword: &[Candidate], vector: &[Candidate], depth: usize) -> Vec<Candidate> {
    let mut scores: HashMap<PassageKey, f32> = HashMap::new();
    for list in [keyword, vector] {
        let (Some(best), Some(last)) = (list.first(), list.last()) else { continue };
        // A list that was not cut short held everything, and what it lacks scored nothing.
        let floor = if list.len() < depth { last.score.min(0.0) } else { last.score };
        for candidate in list {
            let scaled = if best.score > floor { (candidate.score - floor) / (best.score - floor) } else { 1.0 };
            *scores.entry(candidate.passage).or_default() += scaled / 2.0;
        }
    }
    let mut fused: Vec<Candidate> = scores.into_iter().map(|(passage, score)| Candidate { passage, score }).collect();
    fused.sort_by(best_first);
    fused
}

/// Keeps each document's first passage.
pub fn one_per_document(mut ranked: Vec<Candidate>) -> Vec<Candidate> {
    let mut seen = HashSet::new();
    ranked.retain(|candidate| seen.insert(candidate.passage.document));
    ranked
}

#[cfg(test)]
mod tests {
    use almanac_domain::DocumentKey;

    use super::*;

    fn list(scored: &[(i64, f32)]) -> Vec<Candidate> {
        let passage = |key| PassageKey { document: DocumentKey(key), ordinal: 0 };
        scored.iter().map(|&(key, score)| Candidate { passage: passage(key), score }).collect()
    }

    #[test]
    fn a_clear_lead_in_one_list_beats_a_narrow_one_in_the_other() {
        let fused = fuse(&list(&[(1, 20.0), (2, 5.0)]), &list(&[(2, 1.0), (1, 0.875)]), 10);
        assert_eq!(fused, list(&[(1, 0.9375), (2, 0.625)]));
    }
}
