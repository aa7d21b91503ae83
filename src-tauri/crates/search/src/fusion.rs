//! Merges keyword and vector candidates into one ranking.

use std::collections::{HashMap, HashSet};

use almanac_domain::PassageKey;

use crate::candidates::{Candidate, ranked};

/// Tuned on SciFact, CISI and LoCoMo together. Meaning has the rest.
const KEYWORD_WEIGHT: f32 = 0.55;

/// A weighted sum of scores, each in deviations of its own list, and at most 1. Unlike ranks, scores keep the lead of a
/// passage that is far ahead, and a list with a clear leader counts for more than one that is flat.
pub fn fuse(keyword: &[Candidate], vector: &[Candidate], depth: usize) -> Vec<Candidate> {
    let mut scores: HashMap<PassageKey, f32> = HashMap::new();
    let mut most = 0.0;
    for (list, weight) in [(keyword, KEYWORD_WEIGHT), (vector, 1.0 - KEYWORD_WEIGHT)] {
        let (Some(best), Some(last)) = (list.first(), list.last()) else { continue };
        // A list that was not cut short held everything, and what it lacks scored nothing.
        let floor = if list.len() < depth { last.score.min(0.0) } else { last.score };
        let range = (best.score - floor).max(1e-6);
        // The deviation of a handful of scores is chance, so it is held near their range.
        let unit = (6.0 * deviation(list, floor, keyword.len().max(vector.len()))).clamp(range / 2.4, range * 1.5);
        for candidate in list {
            let lead = range - (best.score - candidate.score);
            *scores.entry(candidate.passage).or_default() += weight * lead / unit;
        }
        most += weight * range / unit;
    }
    ranked(scores.into_iter().map(|(passage, score)| (passage, score / most)))
}

/// Of `count` scores, of which those that the list lacks are at `floor`.
fn deviation(list: &[Candidate], floor: f32, count: usize) -> f32 {
    let mean_of =
        |power| list.iter().map(|candidate| (candidate.score - floor).powi(power)).sum::<f32>() / count as f32;
    (mean_of(2) - mean_of(1).powi(2)).max(0.0).sqrt()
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
        let first = |keyword, vector| fuse(&list(keyword), &list(vector), 10)[0].passage.document.0;
        assert_eq!(first(&[(1, 20.0), (2, 5.0)], &[(2, 1.0), (1, 0.875)]), 1);
        assert_eq!(first(&[(1, 20.0), (2, 19.0)], &[(2, 0.8), (1, 0.2)]), 2);
    }

    #[test]
    fn the_leader_of_both_lists_scores_one() {
        assert_eq!(fuse(&list(&[(1, 3.0)]), &list(&[(1, 0.4)]), 10), list(&[(1, 1.0)]));
    }
}
