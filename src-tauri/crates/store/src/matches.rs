//! Finding passages inside Oracle, by words and by meaning, in one statement that returns only numbers.

use almanac_domain::{DocumentKey, Error, ErrorCode, Filter, PassageKey, Result, Shelf};

use crate::Records;
use crate::filters::condition;
use crate::passages::key;
use crate::seam::{Binds, Value, bind_list, binds};
use crate::terms::contains_query;

/// Scores are fetched as whole millionths, since a [`Value`] has no floating-point variant.
pub(crate) const MILLION: f32 = 1e6;
const MOST_MATCHES: usize = 1_000_000;
/// At six decimals a dimension takes ten bytes, and a longer string than 4,000 goes into no function (ORA-01461).
const MOST_DIMENSIONS_IN_A_STRING: usize = 399;

#[derive(Debug, Clone, Copy)]
pub struct MatchRequest<'a> {
    pub shelf: &'a Shelf,
    pub filter: &'a Filter,
    pub only: Option<DocumentKey>,
    pub except: &'a [DocumentKey],
    /// The user's own text, never a query language. Without words there is no search by words.
    pub text: &'a str,
    pub as_you_type: bool,
    /// A model's name, and a vector of length one that it made.
    pub near: Option<(&'a str, &'a [f32])>,
    /// How many passages each search gives at most, after the filters.
    pub k: usize,
}

/// Passages with their scores, in no order.
#[derive(Debug, Default)]
pub struct Matches {
    /// Oracle Text's score, up to 100.
    pub by_words: Vec<(PassageKey, f32)>,
    /// The cosine.
    pub by_meaning: Vec<(PassageKey, f32)>,
}

impl Records<'_> {
    pub fn matches(&self, request: &MatchRequest) -> Result<Matches> {
        if !self.sql.dialect().searches() {
            return Err(Error::new(ErrorCode::Unsupported, "Only Oracle searches by itself. Use the local indexes."));
        }
        let (in_scope, mut binds) = in_scope(request);
        binds.extend(binds![count = request.k.min(MOST_MATCHES)]);
        let mut searches = Vec::new();
        if let Some(query) = contains_query(request.text, request.as_you_type) {
            binds.extend(binds![query = query]);
            searches.push(format!(
                "SELECT doc_key, ordinal, 0 AS by_meaning, {} AS millionths FROM (
                     SELECT p.doc_key, p.ordinal, SCORE(1) AS relevance FROM passage_terms p
                     WHERE CONTAINS(p.terms, :p_query, 1) > 0 AND {in_scope}
                     ORDER BY relevance DESC, p.doc_key, p.ordinal FETCH FIRST :p_count ROWS ONLY)",
                millionths("relevance")
            ));
        }
        if let Some((model, vector)) = request.near {
            let (near, vector) = sought_vector(vector);
            binds.extend(binds![model = model, vector = vector]);
            // APPROX uses a vector index if there is one, and is exact if there is none.
            searches.push(format!(
                "SELECT doc_key, ordinal, 1 AS by_meaning, {} AS millionths FROM (
                     SELECT p.doc_key, p.ordinal, VECTOR_DISTANCE(p.embedding, {near}, COSINE) AS apart
                     FROM passages p WHERE p.model_name = :p_model AND {in_scope}
                     ORDER BY apart FETCH APPROX FIRST :p_count ROWS ONLY)",
                millionths("1 - apart")
            ));
        }
        let mut matches = Matches::default();
        if searches.is_empty() || request.k == 0 {
            return Ok(matches);
        }
        for row in self.sql.query(&searches.join(" UNION ALL "), binds)? {
            let list = if row.flag(2) { &mut matches.by_meaning } else { &mut matches.by_words };
            list.push((key(&row)?, row.integer::<i64>(3)? as f32 / MILLION));
        }
        Ok(matches)
    }
}

pub(crate) fn millionths(score: &str) -> String {
    format!("CAST(({score}) * {MILLION} AS NUMBER(19))")
}

/// The passages `p` that are in scope.
pub(crate) fn in_scope(request: &MatchRequest) -> (String, Binds) {
    let (mut sql, mut binds) = condition(request.shelf, request.filter);
    if let Some(only) = request.only {
        sql.push_str(" AND d.doc_key = :p_only");
        binds.extend(binds![only = only]);
    }
    for (index, keys) in request.except.chunks(1000).enumerate() {
        let (list, key_binds) = bind_list(&format!("except{index}_"), keys.iter().copied());
        sql.push_str(&format!(" AND d.doc_key NOT IN ({list})"));
        binds.extend(key_binds);
    }
    (format!("p.doc_key IN (SELECT d.doc_key FROM documents d WHERE {sql})"), binds)
}

/// The expression for a vector of length one, and the value of its `:p_vector`.
pub(crate) fn sought_vector(vector: &[f32]) -> (&'static str, Value) {
    if vector.len() > MOST_DIMENSIONS_IN_A_STRING {
        // This one is bound in pieces. In a subquery they are joined once, and not for each passage.
        return ("(SELECT :p_vector FROM dual)", vector.into());
    }
    let numbers: Vec<String> = vector.iter().map(|x| format!("{x:.6}")).collect();
    ("TO_VECTOR(:p_vector)", format!("[{}]", numbers.join(",")).into())
}
