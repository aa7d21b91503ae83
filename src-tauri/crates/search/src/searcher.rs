//! Runs a query in one of the four modes.

use std::collections::{BTreeMap, HashMap, HashSet};

use almanac_domain::{
    Document, DocumentKey, DocumentSummary, Filter, Hit, Link, PassageKey, Query, Result, SearchMode, Shelf,
};
use almanac_embed::{Embedder, MODEL_NAME, cosine};
use almanac_store::{Store, StoredPassage};
use almanac_text::{exact_terms, words};

use crate::candidates::{Candidate, CandidateSource, Keywords, Scope, best_first};
use crate::feedback;
use crate::fusion::{fuse, one_per_document};
use crate::graph::Graph;

/// How many passages each side brings to the fusion, at least.
const DEPTH: usize = 200;
/// In a longer question, quotation marks cite something more often than they ask for it.
const MOST_WORDS_FOR_PHRASES: usize = 12;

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
    /// Its similarity to the query, where both have a vector.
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
        if query.text.trim().is_empty() || query.top_k == 0 {
            return Ok(Vec::new());
        }
        let scope = Scope { shelf, filter: &query.filter, only: within.only, except: &within.except };
        let vector = self.embedder.map(|embedder| embedder.embed(&query.text)).transpose()?;
        // A long document can fill the candidates with its own passages, so look deeper until there are enough.
        let mut depth = DEPTH.max(query.top_k);
        let mut ranked = loop {
            let passages = self.rank(scope, query, vector.as_deref(), depth)?;
            let exhausted = passages.len() < depth;
            let ranked = if within.every_passage { passages } else { one_per_document(passages) };
            if exhausted || ranked.len() >= query.top_k {
                break ranked;
            }
            depth *= 4;
        };
        let mut links = HashMap::new();
        if query.mode == SearchMode::Graph && within.only.is_none() {
            links = Graph { store: self.store, source: self.source, scope }.widen(&mut ranked)?;
        }
        if query.mode != SearchMode::Vector {
            self.put_exact_matches_first(shelf, &query.text, &mut ranked)?;
        }
        ranked.truncate(query.top_k);
        self.load(shelf, &ranked, links, vector.as_deref())
    }

    /// The documents that one document links to, strongest link first.
    pub fn related(&self, shelf: &Shelf, document: DocumentKey, count: usize) -> Result<Vec<Found>> {
        let scope = Scope { shelf, filter: &Filter::default(), only: None, except: &[] };
        let graph = Graph { store: self.store, source: self.source, scope };
        let (ranked, links): (Vec<Candidate>, _) = (graph.neighbours(PassageKey { document, ordinal: 0 })?.into_iter())
            .take(count)
            .map(|neighbour| (neighbour.candidate, (neighbour.candidate.passage.document, neighbour.link)))
            .unzip();
        self.load(shelf, &ranked, links, None)
    }

    /// The first passage of each document, for a request that has no topic to rank by.
    pub fn openings(&self, shelf: &Shelf, documents: &[DocumentKey]) -> Result<Vec<Found>> {
        let opening =
            |document: &DocumentKey| Candidate { passage: PassageKey { document: *document, ordinal: 0 }, score: 0.0 };
        self.load(shelf, &documents.iter().map(opening).collect::<Vec<_>>(), HashMap::new(), None)
    }

    fn rank(&self, scope: Scope, query: &Query, vector: Option<&[f32]>, depth: usize) -> Result<Vec<Candidate>> {
        let keywords = Keywords { text: &query.text, as_you_type: query.as_you_type, feedback: &BTreeMap::new() };
        let Some(vector) = vector.filter(|_| query.mode != SearchMode::Keyword) else {
            return self.source.by_keyword(scope, keywords, depth);
        };
        let by_meaning = self.source.by_vector(scope, MODEL_NAME, vector, depth)?;
        if query.mode == SearchMode::Vector {
            return Ok(by_meaning);
        }
        let by_words = self.source.by_keyword(scope, keywords, depth)?;
        let first_pass = fuse(&by_words, &by_meaning, depth);
        // With only a few matches, most of the feedback would come from passages that are beside the point.
        if by_words.len() < feedback::HITS {
            return Ok(first_pass);
        }
        let best = &first_pass[..feedback::HITS];
        let feedback =
            feedback::stems(best, &self.store.read(|records| records.passages(scope.shelf, &documents(best)))?);
        Ok(fuse(
            &self.source.by_keyword(scope, Keywords { feedback: &feedback, ..keywords }, depth)?,
            &by_meaning,
            depth,
        ))
    }

    /// To the model SKU-1041 and SKU-1042 mean the same, so a passage with the very code or phrase goes above the rest.
    fn put_exact_matches_first(&self, shelf: &Shelf, text: &str, ranked: &mut [Candidate]) -> Result<()> {
        let mut terms = exact_terms(text);
        let is_short = words(text).len() <= MOST_WORDS_FOR_PHRASES;
        terms.retain(|term| term.is_code || is_short);
        let Some(lead) = ranked.first().map(|best| best.score).filter(|_| !terms.is_empty()) else { return Ok(()) };
        let passages = self.store.read(|records| records.passages(shelf, &documents(ranked)))?;
        let exact: HashSet<PassageKey> = (passages.iter())
            .filter(|passage| terms.iter().any(|term| term.stands_in(&passage.title) || term.stands_in(&passage.text)))
            .map(|passage| passage.key)
            .collect();
        for candidate in ranked.iter_mut().filter(|candidate| exact.contains(&candidate.passage)) {
            candidate.score += lead;
        }
        ranked.sort_by(best_first);
        Ok(())
    }

    /// The records have the last word: a candidate that is no longer on the shelf is dropped here.
    fn load(
        &self,
        shelf: &Shelf,
        ranked: &[Candidate],
        mut links: HashMap<DocumentKey, Link>,
        query_vector: Option<&[f32]>,
    ) -> Result<Vec<Found>> {
        let keys = documents(ranked);
        let (documents, passages, vectors) = self.store.read(|records| {
            let vectors: HashMap<_, _> = records.vectors(shelf, MODEL_NAME, &keys)?.into_iter().collect();
            Ok((records.document_records(shelf, &keys)?, records.passages(shelf, &keys)?, vectors))
        })?;
        let mut passages: HashMap<_, _> = passages.into_iter().map(|passage| (passage.key, passage)).collect();
        let found = ranked.iter().filter_map(|&Candidate { passage: key, score }| {
            let (passage, document) = (passages.remove(&key)?, documents.get(&key.document)?.clone());
            let cosine = query_vector.zip(vectors.get(&key)).map(|(query, passage)| cosine(query, passage));
            Some(Found { document, passage, score, via: links.remove(&key.document), cosine })
        });
        Ok(found.collect())
    }
}

fn documents(ranked: &[Candidate]) -> Vec<DocumentKey> {
    ranked.iter().map(|candidate| candidate.passage.document).collect()
}
