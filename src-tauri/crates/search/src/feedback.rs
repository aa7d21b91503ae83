//! Pseudo-relevance feedback: the best hits have words for the topic that the question lacks, and the candidates are
//! scored again with those words too.

use std::collections::{BTreeMap, HashMap};

use almanac_store::StoredPassage;
use almanac_text::{is_stop_word, stem, words};

use crate::candidates::{Candidate, Feedback};

/// How many hits lend their words. Tuned, with the share below, on SciFact, CISI and LoCoMo together.
pub const HITS: usize = 8;
const MOST_SHARE: f32 = 0.5;

/// `hits` are best first, and there are [`HITS`] of them.
pub fn from(hits: &[Candidate], passages: &[StoredPassage]) -> Feedback {
    let mut stems = BTreeMap::new();
    // Stemming is slow, and hits on one topic share many words.
    let mut stem_of: HashMap<String, String> = HashMap::new();
    for hit in hits {
        let Some(passage) = passages.iter().find(|passage| passage.key == hit.passage) else { continue };
        let mut all = words(&passage.title);
        all.extend(words(&passage.text));
        let weight = hit.score.powi(2) / all.len() as f32;
        for word in all {
            if !is_stop_word(&word.folded) {
                let stem = stem_of.entry(word.folded).or_insert_with_key(|folded| stem(folded));
                *stems.entry(stem.clone()).or_default() += weight;
            }
        }
    }
    // Where one hit is far ahead, the question was for that one, and the others' words would lead away from it.
    let flatness = hits[HITS / 2].score / hits[0].score;
    Feedback { stems, share: MOST_SHARE * flatness.powi(2) }
}
