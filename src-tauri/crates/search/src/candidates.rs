//! The seam between ranking and whatever finds passages: local indexes, or a database that searches by itself.

use std::collections::{BTreeMap, HashSet};

use almanac_domain::{DocumentKey, Filter, PassageKey, Result, Shelf};
use almanac_text::ExactTerm;

/// Where to look. All of it applies before the cut to `k`.
#[derive(Debug, Clone, Copy)]
pub struct Scope<'a> {
    pub shelf: &'a Shelf,
    pub filter: &'a Filter,
    pub only: Option<DocumentKey>,
    pub except: &'a [DocumentKey],
}

#[derive(Debug, Clone, Copy)]
pub struct Keywords<'a> {
    /// The user's own text, never a query language.
    pub text: &'a str,
    /// Its last word may be unfinished.
    pub as_you_type: bool,
}

/// Gives the query's vector, which may first have to be made. The keyword search need not wait for that.
pub type QueryVector<'a> = &'a dyn Fn() -> Result<Vec<f32>>;

/// Further stems that count a little.
#[derive(Debug, Clone)]
pub struct Feedback {
    /// Each with its weight.
    pub stems: BTreeMap<String, f32>,
    /// What they weigh in all, as a share of what the user's own words do.
    pub share: f32,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Candidate {
    pub passage: PassageKey,
    pub score: f32,
}

/// Both searches give at most `k` passages, best first, and see every write that has been committed.
pub trait CandidateSource: Send + Sync {
    fn by_keyword(&self, scope: Scope, keywords: Keywords, k: usize) -> Result<Vec<Candidate>>;
    /// Scored by cosine, among the vectors that `model` made.
    fn by_vector(&self, scope: Scope, model: &str, vector: &[f32], k: usize) -> Result<Vec<Candidate>>;
    /// Both at once, keyword first, which a server answers in one round trip.
    fn by_both(
        &self,
        scope: Scope,
        keywords: Keywords,
        model: &str,
        vector: QueryVector,
        k: usize,
    ) -> Result<(Vec<Candidate>, Vec<Candidate>)>;
    /// `None` where looking at the candidates again would not help, or would cost a round trip.
    fn second_look(&self) -> Option<&dyn SecondLook>;
    /// Brings whatever is derived from the shelf up to date, so that the next search does not have to.
    fn prepare(&self, shelf: &Shelf) -> Result<()>;
    /// Checks whatever is derived from the shelf, rebuilds it if it is wrong, and says whether it was.
    fn mend(&self, shelf: &Shelf) -> Result<bool>;
}

/// Questions about passages that were found already.
pub trait SecondLook {
    /// Their keyword scores with the feedback, best first.
    fn rescore(
        &self,
        shelf: &Shelf,
        keywords: Keywords,
        feedback: &Feedback,
        among: &[PassageKey],
    ) -> Result<Vec<Candidate>>;
    /// Those that hold any of the terms.
    fn holding(&self, shelf: &Shelf, terms: &[ExactTerm], among: &[PassageKey]) -> Result<HashSet<PassageKey>>;
}

/// Best first; ties fall in a fixed order, so that a search always gives the same answer.
pub(crate) fn best_first(left: &Candidate, right: &Candidate) -> std::cmp::Ordering {
    right.score.total_cmp(&left.score).then(left.passage.cmp(&right.passage))
}

pub(crate) fn ranked(scored: impl IntoIterator<Item = (PassageKey, f32)>) -> Vec<Candidate> {
    let mut candidates: Vec<_> = scored.into_iter().map(|(passage, score)| Candidate { passage, score }).collect();
    candidates.sort_by(best_first);
    candidates
}
