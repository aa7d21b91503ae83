//! Gathers what a passage may link to. A server gives all of it in one round trip.

use std::collections::HashMap;

use almanac_domain::{PassageKey, Result};
use almanac_embed::cosine;
use almanac_store::{LinkCandidates, MatchRequest};

use crate::candidates::Scope;
use crate::graph::Graph;

/// For each seed, with up to `k` nearest passages.
pub fn link_candidates(graph: &Graph, seeds: &[PassageKey], k: usize) -> Result<Vec<LinkCandidates>> {
    let Graph { store, model, scope, .. } = *graph;
    if store.whoami().is_none() {
        return seeds.iter().map(|seed| local_candidates(graph, *seed, k)).collect();
    }
    let Scope { shelf, filter, only, except } = scope;
    let request = MatchRequest { shelf, filter, only, except, text: "", as_you_type: false, near: None, k };
    store.read_committed(|records| records.link_candidates(&request, model, seeds))
}

fn local_candidates(
    &Graph { store, source, model, scope }: &Graph,
    seed: PassageKey,
    k: usize,
) -> Result<LinkCandidates> {
    let Scope { shelf, filter, only, except } = scope;
    let (mut documents, vectors) = store.read(|records| {
        let mut keys = records.documents_by_namesakes(shelf, seed.document)?;
        if !keys.is_empty() {
            let matching = records.matching_documents(shelf, filter)?;
            keys.retain(|key| only.is_none() && matching.contains(key) && !except.contains(key));
        }
        keys.push(seed.document);
        let vectors: HashMap<_, _> = records.vectors(shelf, model, &keys)?.into_iter().collect();
        Ok((records.document_records(shelf, &keys)?, vectors))
    })?;
    let mut candidates = LinkCandidates { document: documents.remove(&seed.document), ..LinkCandidates::default() };
    // A conversation's speakers share every turn, which says nothing.
    for (document, other) in documents.into_iter().filter(|(_, other)| other.thread.is_none()) {
        let opening = vectors.get(&PassageKey { document, ordinal: 0 });
        candidates.namesakes.push((other, vectors.get(&seed).zip(opening).map_or(0.0, |(a, b)| cosine(a, b))));
    }
    if let Some(vector) = vectors.get(&seed) {
        let except = [except, &[seed.document]].concat();
        let nearest = source.by_vector(Scope { except: &except, ..scope }, model, vector, k)?;
        candidates.nearest.extend(nearest.iter().map(|near| (near.passage, near.score)));
    }
    Ok(candidates)
}
