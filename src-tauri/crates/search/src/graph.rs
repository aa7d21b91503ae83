//! Links between documents: similar content, and shared authors.

use std::collections::{HashMap, HashSet};

use almanac_domain::{DocumentKey, Link, PassageKey, Result};
use almanac_store::{LinkCandidates, Store};
use almanac_text::name_key;

use crate::candidates::{Candidate, CandidateSource, Scope, best_first, ranked};
use crate::fusion::one_per_document;
use crate::links::link_candidates;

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
    pub model: &'a str,
    pub scope: Scope<'a>,
}

impl Graph<'_> {
    /// Lifts the neighbours of the best hits, and says by which link each was lifted.
    pub fn widen(&self, ranked: &mut Vec<Candidate>) -> Result<HashMap<DocumentKey, Link>> {
        let seeds: Vec<Candidate> = ranked.iter().take(SEEDS).copied().collect();
        let mut links = HashMap::new();
        let passages: Vec<PassageKey> = seeds.iter().map(|seed| seed.passage).collect();
        for (seed, neighbours) in seeds.iter().zip(self.neighbours_of_each(&passages)?) {
            for Neighbour { candidate, link } in neighbours {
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
        Ok(self.neighbours_of_each(&[seed])?.into_iter().flatten().collect())
    }

    fn neighbours_of_each(&self, seeds: &[PassageKey]) -> Result<Vec<Vec<Neighbour>>> {
        let candidates = link_candidates(self, seeds, SIMILAR)?;
        Ok(candidates.into_iter().map(|of_seed| self.strong_enough(of_seed)).collect())
    }

    fn strong_enough(&self, LinkCandidates { document, namesakes, nearest }: LinkCandidates) -> Vec<Neighbour> {
        let Some(from) = document else { return Vec::new() };
        let link = |author| Link { from_id: from.id.clone(), from_title: from.title.clone(), author };
        let names: HashSet<String> = from.authors.iter().map(|name| name_key(name)).collect();

        let mut neighbours = Vec::new();
        for (other, similarity) in namesakes {
            let passage = PassageKey { document: self.scope.shelf.key(&other.id), ordinal: 0 };
            let shared: Vec<&String> = other.authors.iter().filter(|name| names.contains(&name_key(name))).collect();
            if shared.len() > 1 || similarity >= NAMESAKE_SIMILARITY {
                let candidate = Candidate { passage, score: (similarity + SHARED_AUTHOR_BONUS).clamp(0.0, 1.0) };
                neighbours.push(Neighbour { candidate, link: link(shared.first().map(|name| name.to_string())) });
            }
        }
        for candidate in one_per_document(ranked(nearest)).into_iter().filter(|near| near.score >= LEAST_SIMILARITY) {
            if neighbours.iter().all(|known| known.candidate.passage.document != candidate.passage.document) {
                neighbours.push(Neighbour { candidate, link: link(None) });
            }
        }
        neighbours.sort_by(|left, right| best_first(&left.candidate, &right.candidate));
        neighbours
    }
}
