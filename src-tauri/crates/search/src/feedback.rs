//! The best hits use words for a topic that the question did not. A second keyword search adds them.

use std::collections::BTreeMap;

use almanac_store::StoredPassage;
use almanac_text::{is_stop_word, stem, words};

use crate::candidates::Candidate;

/// How many hits lend their words. Tuned, with the weights in the keyword query, on SciFact and CISI together.
pub const HITS: usize = 5;

/// Each stem of the hits, weighted by how much of each hit it makes up and by how good that hit is.
pub fn stems(hits: &[Candidate], passages: &[StoredPassage]) -> BTreeMap<String, f32> {
    let mut weights = BTreeMap::new();
    for hit in hits {
        let Some(passage) = passages.iter().find(|passage| passage.key == hit.passage) else { continue };
        let words = [words(&passage.title), words(&passage.text)].concat();
        for word in words.iter().filter(|word| !is_stop_word(&word.folded)) {
            *weights.entry(stem(&word.folded)).or_default() += hit.score.powi(2) / words.len() as f32;
        }
    }
    weights
}
