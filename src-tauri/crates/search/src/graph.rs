//! Links between documents: similar content, and shared authors.

use std::collections::{HashMap, HashSet};

use almanac_domain::{DocumentKey, Link, PassageKey, Result};
use almanac_embed::{MODEL_NAME, cosine};
use almanac_store::Store;
use almanac_text::name_key;

use crate::candidates::{Candidate, CandidateSource, Scope, best_first};
use crate::fusion::one_per_document;

/// How many of the best hits are widened, and by how many similar documents each.
const SEEDS: usize = 3;
const SIMILAR: usize = 8;
const LEAST_SIMILARITY: f32 = 0.45;
/// One shared name counts as one person only if the two documents are on nearby subjects too.
const NAMESAKE_SIMILARITY: f32 = 0.4;
const SHARED_AUTHOR_BONUS: f32 = 0.15;
/// How far a link of full strength moves a document towards the score of its seed.
const PULL: f32 = 0.4;

pub struct Neighbour {
    /// Scored by the strength of the link, from 0 to 1.
    pub candidate: Candidate,
    pub link: Link,
}

pub struct Graph<'a> {
    pub store: &'a Store,
    pub source: &'a dyn CandidateSource,
    pub scope: Scope<'a>,
}

impl Graph<'_> {
    /// Lifts the neighbours of the best hits, and says by which link each was lifted.
    pub fn widen(&self, ranked: &mut Vec<Candidate>) -> Result<HashMap<DocumentKey, Link>> {
        let seeds: Vec<Candidate> = ranked.iter().take(SEEDS).copied().collect();
        let mut links = HashMap::new();
        for seed in &seeds {
            for Neighbour { candidate, link } in self.neighbours(seed.passage)? {
                let document = candidate.passage.document;
                if links.contains_key(&document) || seeds.iter().any(|seed| seed.passage.document == document) {
                    continue;
                }
                let at = ranked.iter().position(|held| held.passage.document == document).unwrap_or_else(|| {
                    ranked.push(Candidate { score: 0.0, ..candidate });
                    ranked.len() - 1
                });
                ranked[at].score += PULL * candidate.score * (seed.score - ranked[at].score);
                links.insert(document, link);
            }
        }
        ranked.sort_by(best_first);
        Ok(links)
    }

    /// Strongest link first.
    pub fn neighbours(&self, seed: PassageKey) -> Result<Vec<Neighbour>> {
        let Scope { shelf, filter, only, except } = self.scope;
        let (documents, vectors) = self.store.read(|records| {
            let mut keys = records.documents_by_namesakes(shelf, seed.document)?;
            if !keys.is_empty() {
                let matching = records.matching_documents(shelf, filter)?;
                keys.retain(|key| only.is_none() && matching.contains(key) && !except.contains(key));
            }
            keys.push(seed.document);
            let vectors: HashMap<_, _> = records.vectors(shelf, MODEL_NAME, &keys)?.into_iter().collect();
            Ok((records.document_records(shelf, &keys)?, vectors))
        })?;
        let Some(from) = documents.get(&seed.document) else { return Ok(Vec::new()) };
        let link = |author| Link { from_id: from.id.clone(), from_title: from.title.clone(), author };
        let names: HashSet<String> = from.authors.iter().map(|name| name_key(name)).collect();

        let mut neighbours = Vec::new();
        // A conversation's speakers share every turn, which says nothing.
        for (key, other) in documents.iter().filter(|(key, other)| **key != seed.document && other.thread.is_none()) {
            let passage = PassageKey { document: *key, ordinal: 0 };
            let similarity = vectors.get(&seed).zip(vectors.get(&passage)).map_or(0.0, |(a, b)| cosine(a, b));
            let shared: Vec<&String> = other.authors.iter().filter(|name| names.contains(&name_key(name))).collect();
            if shared.len() > 1 || similarity >= NAMESAKE_SIMILARITY {
                let candidate = Candidate { passage, score: (similarity + SHARED_AUTHOR_BONUS).clamp(0.0, 1.0) };
                neighbours.push(Neighbour { candidate, link: link(shared.first().map(|name| name.to_string())) });
            }
        }
        if let Some(vector) = vectors.get(&seed) {
            let except = [except, &[seed.document]].concat();
            let nearest =
                self.source.by_vector(Scope { except: &except, ..self.scope }, MODEL_NAME, vector, SIMILAR)?;
            for candidate in one_per_document(nearest).into_iter().filter(|near| near.score >= LEAST_SIMILARITY) {
                if neighbours.iter().all(|known| known.candidate.passage.document != candidate.passage.document) {
                    neighbours.push(Neighbour { candidate, link: link(None) });
                }
            }
        }
        neighbours.sort_by(|left, right| best_first(&left.candidate, &right.candidate));
        Ok(neighbours)
    }
}
