//! Candidates from a database that searches by itself, and so keeps nothing on this computer.

use almanac_domain::{Result, Shelf};
use almanac_store::{MatchRequest, Matches, Store};

use crate::candidates::{Candidate, CandidateSource, Keywords, QueryVector, Scope, SecondLook, ranked};

pub struct InDatabase {
    store: Store,
}

impl InDatabase {
    /// `store` must be on Oracle.
    pub fn new(store: Store) -> Self {
        Self { store }
    }

    fn find(
        &self,
        Scope { shelf, filter, only, except }: Scope,
        keywords: Option<Keywords>,
        near: Option<(&str, &[f32])>,
        k: usize,
    ) -> Result<(Vec<Candidate>, Vec<Candidate>)> {
        let (text, as_you_type) = keywords.map_or(("", false), |keywords| (keywords.text, keywords.as_you_type));
        let request = MatchRequest { shelf, filter, only, except, text, as_you_type, near, k };
        let Matches { by_words, by_meaning } = self.store.read_committed(|records| records.matches(&request))?;
        Ok((ranked(by_words), ranked(by_meaning)))
    }
}

impl CandidateSource for InDatabase {
    fn by_keyword(&self, scope: Scope, keywords: Keywords, k: usize) -> Result<Vec<Candidate>> {
        Ok(self.find(scope, Some(keywords), None, k)?.0)
    }

    fn by_vector(&self, scope: Scope, model: &str, vector: &[f32], k: usize) -> Result<Vec<Candidate>> {
        Ok(self.find(scope, None, Some((model, vector)), k)?.1)
    }

    fn by_both(
        &self,
        scope: Scope,
        keywords: Keywords,
        model: &str,
        vector: QueryVector,
        k: usize,
    ) -> Result<(Vec<Candidate>, Vec<Candidate>)> {
        self.find(scope, Some(keywords), Some((model, &vector()?)), k)
    }

    /// ACCUM ranks by how many terms match before it looks at weights, so borrowed words would outvote the user's.
    fn second_look(&self) -> Option<&dyn SecondLook> {
        None
    }

    /// The server brings its indexes up to date at each commit.
    fn prepare(&self, _: &Shelf) -> Result<()> {
        Ok(())
    }

    /// The server's indexes are its administrator's to rebuild; `Store::faults` names one that is broken.
    fn mend(&self, _: &Shelf) -> Result<bool> {
        Ok(false)
    }
}
