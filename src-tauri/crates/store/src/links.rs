//! What a few passages may link to inside Oracle, in one statement: their documents, namesakes and nearest passages.

use almanac_domain::{Document, PassageKey, Result};

use crate::documents::{ON_SHELF, RECORD_COLUMNS, document};
use crate::matches::{MILLION, in_scope, millionths};
use crate::passages::key;
use crate::seam::{Row, binds};
use crate::{MatchRequest, Records};

#[derive(Debug, Default)]
pub struct LinkCandidates {
    /// Without its text, and absent if it has left the shelf.
    pub document: Option<Document>,
    /// Other documents with an author of the same name, each with the cosine of its opening, or else zero.
    pub namesakes: Vec<(Document, f32)>,
    /// Other documents' passages with their cosines, in no order.
    pub nearest: Vec<(PassageKey, f32)>,
}

impl Records<'_> {
    /// One for each seed. Of `request`, the scope counts, and `k` for the nearest. Only Oracle can run it.
    pub fn link_candidates(
        &self,
        request: &MatchRequest,
        model: &str,
        seeds: &[PassageKey],
    ) -> Result<Vec<LinkCandidates>> {
        if seeds.is_empty() {
            return Ok(Vec::new());
        }
        let (in_scope, mut binds) = in_scope(request);
        binds.extend(binds![model = model, count = request.k]);
        let mut parts = Vec::new();
        for (index, seed) in seeds.iter().enumerate() {
            binds.push((format!("p_seed{index}"), seed.document.into()));
            binds.push((format!("p_ordinal{index}"), seed.ordinal.into()));
            let distance = format!(
                "VECTOR_DISTANCE(p.embedding, (SELECT s.embedding FROM passages s WHERE s.doc_key = :p_seed{index}
                     AND s.ordinal = :p_ordinal{index} AND s.model_name = :p_model), COSINE)"
            );
            let others = format!("passages p WHERE p.doc_key <> :p_seed{index} AND {in_scope}");
            parts.push(format!(
                "SELECT d.doc_key, 0 AS ordinal, {index} AS seed_no, 0 AS tie, 0 AS millionths FROM documents d
                 WHERE {ON_SHELF} AND d.doc_key = :p_seed{index}
                 UNION ALL
                 SELECT p.doc_key, 0, {index}, 1, CASE WHEN p.model_name = :p_model THEN {} END
                 FROM {others} AND p.ordinal = 0 AND p.doc_key IN (
                     SELECT theirs.doc_key FROM labels mine
                     JOIN labels theirs ON theirs.kind = mine.kind AND theirs.label = mine.label
                     JOIN documents d ON d.doc_key = theirs.doc_key
                     WHERE mine.doc_key = :p_seed{index} AND mine.kind = 'author' AND d.thread_id IS NULL)
                 UNION ALL
                 SELECT doc_key, ordinal, {index}, 2, {} FROM (
                     SELECT p.doc_key, p.ordinal, {distance} AS apart FROM {others} AND p.model_name = :p_model
                     ORDER BY apart FETCH APPROX FIRST :p_count ROWS ONLY)",
                millionths(&format!("1 - {distance}")),
                millionths("1 - apart"),
            ));
        }
        let sql = format!(
            "SELECT t.doc_key, t.ordinal, t.seed_no, t.tie, t.millionths, {RECORD_COLUMNS}
             FROM ({}) t JOIN documents d ON d.doc_key = t.doc_key",
            parts.join(" UNION ALL ")
        );
        let mut all: Vec<LinkCandidates> = seeds.iter().map(|_| LinkCandidates::default()).collect();
        for mut row in self.sql.query(&sql, binds)? {
            let record = Row(row.0.split_off(5));
            let candidates = &mut all[row.integer::<usize>(2)?];
            let cosine = row.optional_integer(4).map(|millionths| millionths as f32 / MILLION);
            match row.integer(3)? {
                0 => candidates.document = Some(document(&record)?),
                1 => candidates.namesakes.push((document(&record)?, cosine.unwrap_or(0.0))),
                // A seed that has no vector yet is near nothing.
                _ => candidates.nearest.extend(Some(key(&row)?).zip(cosine)),
            }
        }
        Ok(all)
    }
}
