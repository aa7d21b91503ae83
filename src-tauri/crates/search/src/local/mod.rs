//! Candidates from indexes on this computer, one pair to a shelf, so that no planner's words weigh on another's ranking.

mod keyword_index;
mod keyword_query;
mod keyword_scoring;
mod vectors;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use almanac_domain::{DocumentKey, Error, Filter, PassageKey, Result, Shelf, fingerprint};
use almanac_store::Store;
use almanac_text::ExactTerm;
use keyword_index::KeywordIndex;
use parking_lot::Mutex;
use vectors::VectorIndex;

use crate::candidates::{Candidate, CandidateSource, Feedback, Keywords, QueryVector, Scope, SecondLook};

/// Where all that is derived from one shelf is kept.
pub fn index_folder(indexes: &Path, shelf: &Shelf) -> PathBuf {
    indexes.join(format!("{}-{:016x}", shelf.collection(), fingerprint([shelf.owner()])))
}

pub struct LocalIndexes {
    store: Store,
    folder: PathBuf,
    shelves: Mutex<HashMap<Shelf, Arc<ShelfIndexes>>>,
}

struct ShelfIndexes {
    keyword: Mutex<KeywordIndex>,
    vector: Mutex<VectorIndex>,
}

/// A scope as a test on document keys.
struct Admitted {
    matching: Option<HashSet<DocumentKey>>,
    except: HashSet<DocumentKey>,
}

impl Admitted {
    fn contains(&self, document: DocumentKey) -> bool {
        self.matching.as_ref().is_none_or(|matching| matching.contains(&document)) && !self.except.contains(&document)
    }
}

impl LocalIndexes {
    /// Everything in `folder` is derived from `store`, and may be deleted at any time.
    pub fn new(store: Store, folder: PathBuf) -> Self {
        Self { store, folder, shelves: Mutex::default() }
    }

    fn indexes(&self, shelf: &Shelf) -> Arc<ShelfIndexes> {
        let mut shelves = self.shelves.lock();
        Arc::clone(shelves.entry(shelf.clone()).or_insert_with(|| {
            let folder = index_folder(&self.folder, shelf);
            let keyword = KeywordIndex::new(self.store.clone(), shelf.clone(), folder.join("words"));
            Arc::new(ShelfIndexes {
                keyword: Mutex::new(keyword),
                vector: Mutex::new(VectorIndex::new(shelf.clone(), folder)),
            })
        }))
    }

    fn admitted(&self, scope: Scope) -> Result<Admitted> {
        let mut matching = None;
        if *scope.filter != Filter::default() {
            matching = Some(self.store.read(|records| records.matching_documents(scope.shelf, scope.filter))?);
        }
        if let Some(only) = scope.only {
            let passes = matching.is_none_or(|matching| matching.contains(&only));
            matching = Some(if passes { HashSet::from([only]) } else { HashSet::new() });
        }
        Ok(Admitted { matching, except: scope.except.iter().copied().collect() })
    }
}

impl CandidateSource for LocalIndexes {
    fn by_keyword(&self, scope: Scope, keywords: Keywords, k: usize) -> Result<Vec<Candidate>> {
        let admitted = self.admitted(scope)?;
        self.indexes(scope.shelf).keyword.lock().with_searcher(|searcher| {
            keyword_scoring::top(searcher, &keyword_query::clauses(searcher, keywords, None)?, &admitted, k)
        })
    }

    fn by_both(
        &self,
        scope: Scope,
        keywords: Keywords,
        model: &str,
        vector: QueryVector,
        k: usize,
    ) -> Result<(Vec<Candidate>, Vec<Candidate>)> {
        std::thread::scope(|threads| {
            let by_words = threads.spawn(|| self.by_keyword(scope, keywords, k));
            let by_meaning = self.by_vector(scope, model, &vector()?, k)?;
            Ok((by_words.join().map_err(|_| Error::internal("the keyword search stopped"))??, by_meaning))
        })
    }

    fn second_look(&self) -> Option<&dyn SecondLook> {
        Some(self)
    }

    fn by_vector(&self, scope: Scope, model: &str, vector: &[f32], k: usize) -> Result<Vec<Candidate>> {
        let admitted = self.admitted(scope)?;
        let indexes = self.indexes(scope.shelf);
        let mut index = indexes.vector.lock();
        self.store.read(|records| index.catch_up(records, model))?;
        Ok(index.nearest(vector, &admitted, k))
    }

    fn prepare(&self, shelf: &Shelf) -> Result<()> {
        self.indexes(shelf).keyword.lock().with_searcher(|_| Ok(()))
    }

    fn mend(&self, shelf: &Shelf) -> Result<bool> {
        let indexes = self.indexes(shelf);
        let had_damaged_vectors = indexes.vector.lock().mend();
        Ok(indexes.keyword.lock().mend()? || had_damaged_vectors)
    }
}

impl SecondLook for LocalIndexes {
    fn rescore(
        &self,
        shelf: &Shelf,
        keywords: Keywords,
        feedback: &Feedback,
        among: &[PassageKey],
    ) -> Result<Vec<Candidate>> {
        self.indexes(shelf).keyword.lock().with_searcher(|searcher| {
            keyword_scoring::among(searcher, &keyword_query::clauses(searcher, keywords, Some(feedback))?, among)
        })
    }

    fn holding(&self, shelf: &Shelf, terms: &[ExactTerm], among: &[PassageKey]) -> Result<HashSet<PassageKey>> {
        let clauses = keyword_query::exact_clauses(terms);
        let matching = self
            .indexes(shelf)
            .keyword
            .lock()
            .with_searcher(|searcher| keyword_scoring::among(searcher, &clauses, among))?;
        Ok(matching.into_iter().map(|candidate| candidate.passage).collect())
    }
}
