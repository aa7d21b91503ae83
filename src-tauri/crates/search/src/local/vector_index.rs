//! A shelf's vectors in memory, searched exactly.

use std::collections::HashMap;

use almanac_domain::{DocumentKey, PassageKey, Result, Shelf};
use almanac_embed::cosine;
use almanac_store::{ChangeKind, Records};

use super::Admitted;
use crate::candidates::{Candidate, best_first};

#[derive(Default)]
pub struct VectorIndex {
    model: String,
    /// The last change that has been applied.
    seq: i64,
    documents: HashMap<DocumentKey, Vec<(PassageKey, Vec<f32>)>>,
}

impl VectorIndex {
    pub fn catch_up(&mut self, records: &Records, shelf: &Shelf, model: &str) -> Result<()> {
        if self.model != model {
            *self = Self { model: model.to_owned(), ..Self::default() };
        }
        let changes = records.changes_after(shelf, ChangeKind::Vector, self.seq)?;
        let changed: Vec<DocumentKey> = changes.iter().map(|change| change.document).collect();
        let vectors = records.vectors(shelf, model, &changed)?;
        for document in &changed {
            self.documents.remove(document);
        }
        for (passage, vector) in vectors {
            self.documents.entry(passage.document).or_default().push((passage, vector));
        }
        self.seq = changes.last().map_or(self.seq, |change| change.seq);
        Ok(())
    }

    pub fn nearest(&self, query: &[f32], admitted: &Admitted, k: usize) -> Vec<Candidate> {
        let mut candidates: Vec<Candidate> = (self.documents.iter())
            .filter(|(document, _)| admitted.contains(**document))
            .flat_map(|(_, passages)| passages)
            .map(|(passage, vector)| Candidate { passage: *passage, score: cosine(query, vector) })
            .collect();
        if candidates.len() > k {
            candidates.select_nth_unstable_by(k, best_first);
            candidates.truncate(k);
        }
        candidates.sort_unstable_by(best_first);
        candidates
    }
}
