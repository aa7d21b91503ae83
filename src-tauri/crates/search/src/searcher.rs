//! Runs a query in one of the four modes.

use std::cell::LazyCell;
use std::collections::HashMap;

use almanac_domain::{
    Collection, Document, DocumentKey, DocumentSummary, Filter, Hit, Link, PassageKey, Query, Result, SearchMode, Shelf,
};
use almanac_embed::{Embedder, MODEL_NAME};
use almanac_store::{PassageRecord, Store, StoredPassage};
use almanac_text::{ExactTerm, exact_terms, words};

use crate::candidates::{Candidate, CandidateSource, Keywords, QueryVector, Scope, best_first};
use crate::fusion::{fuse, one_per_document};
use crate::graph::Graph;
use crate::{feedback, turns};

/// How many passages each side brings to the fusion, at least.
const DEPTH: usize = 200;
/// In a longer question, quotation marks cite something more often than they ask for it.
const MOST_WORDS_FOR_PHRASES: usize = 12;

type Loaded = HashMap<PassageKey, PassageRecord>;

/// Narrows a search beyond its query's filter.
#[derive(Debug, Clone, Default)]
pub struct Within {
    pub only: Option<DocumentKey>,
    pub except: Vec<DocumentKey>,
    /// Give every passage that ranks, and not only each document's best.
    pub every_passage: bool,
}

#[derive(Debug, Clone)]
pub struct Found {
    /// Without its text.
    pub document: Document,
    pub passage: StoredPassage,
    pub score: f32,
    pub via: Option<Link>,
    /// Its similarity to the query, where both have a vector and the model can read the query.
    pub cosine: Option<f32>,
}

impl From<Found> for Hit {
    fn from(Found { document, passage, score, via, .. }: Found) -> Self {
        let Document { id, title, authors, year, .. } = document;
        let text = if passage.text.is_empty() { title.clone() } else { passage.text };
        Self { document: DocumentSummary { id, title, authors, year }, score, passage: text, page: passage.page, via }
    }
}

pub struct Searcher<'a> {
    pub store: &'a Store,
    pub source: &'a dyn CandidateSource,
    /// Without one, every mode searches by keyword.
    pub embedder: Option<&'a Embedder>,
}

impl Searcher<'_> {
    pub fn search(&self, shelf: &Shelf, query: &Query, within: &Within) -> Result<Vec<Found>> {
        let Some(embedder) = self.embedder else { return self.find(shelf, query, None, within) };
        let vector = LazyCell::new(|| embedder.embed(&query.text));
        let mut found = self.find(shelf, query, Some(&|| (*vector).clone()), within)?;
        for hit in &mut found {
            hit.cosine = hit.cosine.and_then(|cosine| embedder.likeness(&query.text, cosine));
        }
        Ok(found)
    }

    /// The same, for a query whose vector is at hand.
    pub fn search_embedded(
        &self,
        shelf: &Shelf,
        query: &Query,
        vector: Option<&[f32]>,
        within: &Within,
    ) -> Result<Vec<Found>> {
        match vector {
            Some(vector) => self.find(shelf, query, Some(&|| Ok(vector.to_vec())), within),
            None => self.find(shelf, query, None, within),
        }
    }

    fn find(&self, shelf: &Shelf, query: &Query, vector: Option<QueryVector>, within: &Within) -> Result<Vec<Found>> {
        if query.text.trim().is_empty() || query.top_k == 0 {
            return Ok(Vec::new());
        }
        let scope = Scope { shelf, filter: &query.filter, only: within.only, except: &within.except };
        // A long document can fill the candidates with its own passages, so look deeper until there are enough.
        let mut depth = DEPTH.max(query.top_k);
        let mut ranked = loop {
            let passages = self.rank(scope, query, vector, depth)?;
            let exhausted = passages.len() < depth;
            let ranked = if within.every_passage { passages } else { one_per_document(passages) };
            if exhausted || ranked.len() >= query.top_k {
                break ranked;
            }
            depth *= 4;
        };
        let mut links = HashMap::new();
        if query.mode == SearchMode::Graph && within.only.is_none() {
            links = Graph { store: self.store, source: self.source, model: self.model(), scope }.widen(&mut ranked)?;
        }
        let terms = decisive_terms(query);
        self.keep_contenders(shelf, &terms, query.top_k, &mut ranked)?;
        let vector = vector.map(|vector| vector()).transpose()?;
        let records = self.records(shelf, &ranked, vector.as_deref())?;
        put_exact_matches_first(&terms, &records, &mut ranked);
        ranked.truncate(query.top_k);
        Ok(found(&ranked, records, links))
    }

    /// The documents that one document links to, strongest link first.
    pub fn related(&self, shelf: &Shelf, document: DocumentKey, count: usize) -> Result<Vec<Found>> {
        let scope = Scope { shelf, filter: &Filter::default(), only: None, except: &[] };
        let graph = Graph { store: self.store, source: self.source, model: self.model(), scope };
        let (ranked, links): (Vec<Candidate>, _) = (graph.neighbours(PassageKey { document, ordinal: 0 })?.into_iter())
            .take(count)
            .map(|neighbour| (neighbour.candidate, (neighbour.candidate.passage.document, neighbour.link)))
            .unzip();
        Ok(found(&ranked, self.records(shelf, &ranked, None)?, links))
    }

    /// The first passage of each document, for a request that has no topic to rank by.
    pub fn openings(&self, shelf: &Shelf, documents: &[DocumentKey]) -> Result<Vec<Found>> {
        let opening =
            |document: &DocumentKey| Candidate { passage: PassageKey { document: *document, ordinal: 0 }, score: 0.0 };
        let ranked: Vec<Candidate> = documents.iter().map(opening).collect();
        Ok(found(&ranked, self.records(shelf, &ranked, None)?, HashMap::new()))
    }

    fn rank(&self, scope: Scope, query: &Query, vector: Option<QueryVector>, depth: usize) -> Result<Vec<Candidate>> {
        let keywords = Keywords { text: &query.text, as_you_type: query.as_you_type };
        let vector = match (vector, query.mode) {
            (None, _) | (_, SearchMode::Keyword) => return self.source.by_keyword(scope, keywords, depth),
            (Some(vector), SearchMode::Vector) => return self.source.by_vector(scope, self.model(), &vector()?, depth),
            (Some(vector), SearchMode::Hybrid | SearchMode::Graph) => vector,
        };
        let (by_words, by_meaning) = self.source.by_both(scope, keywords, self.model(), vector, depth)?;
        let mut ranked = fuse(&by_words, &by_meaning, depth);
        let Some(second_look) = self.source.second_look() else { return Ok(ranked) };
        // With only a few matches, most of what is learnt would come from passages that are beside the point.
        if by_words.len() < feedback::HITS {
            return Ok(ranked);
        }
        let best = &ranked[..feedback::HITS];
        let passages: Vec<_> =
            self.records(scope.shelf, best, None)?.into_values().map(|record| record.passage).collect();
        let among = passage_keys(&ranked);
        let mut by_words = second_look.rescore(scope.shelf, keywords, &feedback::from(best, &passages), &among)?;
        by_words.truncate(depth);
        ranked = fuse(&by_words, &by_meaning, depth);
        if scope.shelf.collection() == Collection::Conversations {
            turns::lift_by_neighbours(self.store, scope.shelf, &mut ranked)?;
        }
        Ok(ranked)
    }

    /// Reading a candidate's record is slow, so this leaves only those that may end among the first `count`.
    fn keep_contenders(
        &self,
        shelf: &Shelf,
        terms: &[ExactTerm],
        count: usize,
        ranked: &mut Vec<Candidate>,
    ) -> Result<()> {
        if terms.is_empty() || ranked.len() <= count {
            ranked.truncate(count);
            return Ok(());
        }
        let Some(second_look) = self.source.second_look() else { return Ok(()) };
        let mut rest = ranked.split_off(count);
        let holding = second_look.holding(shelf, terms, &passage_keys(&rest))?;
        rest.retain(|candidate| holding.contains(&candidate.passage));
        ranked.extend(rest.into_iter().take(count));
        Ok(())
    }

    /// Only the vectors that this model made are looked at.
    fn model(&self) -> &str {
        self.embedder.map_or(MODEL_NAME, Embedder::name)
    }

    fn records(&self, shelf: &Shelf, ranked: &[Candidate], query: Option<&[f32]>) -> Result<Loaded> {
        let keys = passage_keys(ranked);
        self.store
            .read_committed(|records| records.passage_records(shelf, query.map(|query| (self.model(), query)), &keys))
    }
}

fn passage_keys(candidates: &[Candidate]) -> Vec<PassageKey> {
    candidates.iter().map(|candidate| candidate.passage).collect()
}

/// The codes and phrases that put a passage first.
fn decisive_terms(query: &Query) -> Vec<ExactTerm> {
    let is_short = words(&query.text).len() <= MOST_WORDS_FOR_PHRASES;
    let mut terms = exact_terms(&query.text);
    terms.retain(|term| query.mode != SearchMode::Vector && (term.is_code || is_short));
    terms
}

/// To the model SKU-1041 and SKU-1042 mean the same, so a passage with the very code or phrase goes above the rest.
fn put_exact_matches_first(terms: &[ExactTerm], records: &Loaded, ranked: &mut [Candidate]) {
    if terms.is_empty() || ranked.is_empty() {
        return;
    }
    let lead = ranked[0].score;
    let is_exact = |PassageRecord { passage, .. }: &PassageRecord| {
        terms.iter().any(|term| term.stands_in(&passage.title) || term.stands_in(&passage.text))
    };
    for candidate in ranked.iter_mut().filter(|candidate| records.get(&candidate.passage).is_some_and(is_exact)) {
        candidate.score += lead;
    }
    ranked.sort_by(best_first);
}

/// The records have the last word: a candidate that is no longer on the shelf is dropped here.
fn found(ranked: &[Candidate], mut records: Loaded, mut links: HashMap<DocumentKey, Link>) -> Vec<Found> {
    let found = ranked.iter().filter_map(|&Candidate { passage: key, score }| {
        let PassageRecord { document, passage, cosine } = records.remove(&key)?;
        Some(Found { document, passage, score, via: links.remove(&key.document), cosine })
    });
    found.collect()
}
