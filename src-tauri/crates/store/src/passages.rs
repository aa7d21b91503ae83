//! Passages and their vectors.

use std::collections::BTreeSet;

use almanac_domain::{Document, DocumentKey, Passage, PassageKey, Result, Shelf};

use crate::Records;
use crate::documents::{ON_SHELF, shelf_binds};
use crate::seam::{Binds, Row, binds, query_by_keys};

const JOINED: &str = "passages p JOIN documents d ON d.doc_key = p.doc_key";
const COLUMNS: &str = "p.doc_key, p.ordinal, p.start_byte, p.page_no, p.body, d.title, d.authors, d.fingerprint";
/// Spelled as ranges, so that the index on `model_name` serves it.
const UNEMBEDDED: &str = "(p.model_name IS NULL OR p.model_name < :p_model OR p.model_name > :p_model)
    AND EXISTS (SELECT 1 FROM documents live WHERE live.doc_key = p.doc_key AND live.removed_at IS NULL)";

/// A passage, with what indexing needs of its document.
#[derive(Debug, Clone, PartialEq)]
pub struct StoredPassage {
    pub key: PassageKey,
    /// The byte of the document's text at which it starts.
    pub start: usize,
    pub page: Option<u32>,
    pub text: String,
    pub title: String,
    pub authors: Vec<String>,
    fingerprint: i64,
}

impl Records<'_> {
    /// The passages of those documents that are still on the shelf.
    pub fn passages(&self, shelf: &Shelf, documents: &[DocumentKey]) -> Result<Vec<StoredPassage>> {
        let sql = format!("SELECT {COLUMNS} FROM {JOINED} WHERE {ON_SHELF} AND p.doc_key IN ({{keys}}) ORDER BY 1, 2");
        query_by_keys(self.sql, &sql, &shelf_binds(shelf, vec![]), documents)?.iter().map(passage).collect()
    }

    /// The vectors that `model` made for those documents that are still on the shelf.
    pub fn vectors(
        &self,
        shelf: &Shelf,
        model: &str,
        documents: &[DocumentKey],
    ) -> Result<Vec<(PassageKey, Vec<f32>)>> {
        let sql = format!(
            "SELECT p.doc_key, p.ordinal, p.embedding FROM {JOINED}
             WHERE {ON_SHELF} AND p.model_name = :p_model AND p.doc_key IN ({{keys}})"
        );
        let rows = query_by_keys(self.sql, &sql, &shelf_binds(shelf, binds![model = model]), documents)?;
        rows.into_iter().map(|mut row| Ok((key(&row)?, row.take_vector(2).unwrap_or_default()))).collect()
    }

    /// Up to `count` passages, on any shelf, that have no vector from `model`.
    pub fn unembedded(&self, model: &str, count: usize) -> Result<Vec<StoredPassage>> {
        let sql = format!("SELECT {COLUMNS} FROM {JOINED} WHERE {UNEMBEDDED} {}", self.sql.dialect().page());
        self.sql.query(&sql, binds![model = model, offset = 0, count = count])?.iter().map(passage).collect()
    }

    /// On one shelf, or on all of them.
    pub fn count_unembedded(&self, model: &str, shelf: Option<&Shelf>) -> Result<usize> {
        let sql = format!("SELECT COUNT(*) FROM passages p WHERE {UNEMBEDDED}");
        let count = match shelf {
            None => self.sql.number(&sql, binds![model = model]),
            Some(shelf) => self.sql.number(
                &format!("{sql} AND EXISTS (SELECT 1 FROM documents d WHERE d.doc_key = p.doc_key AND {ON_SHELF})"),
                shelf_binds(shelf, binds![model = model]),
            ),
        };
        Ok(count? as usize)
    }

    /// Skips a passage whose document was rewritten after it was read.
    pub fn save_vectors(&self, model: &str, embedded: &[(StoredPassage, Vec<f32>)]) -> Result<()> {
        let rows: Vec<Binds> = (embedded.iter())
            .map(|(StoredPassage { key, fingerprint, .. }, vector)| {
                binds![
                    key = key.document,
                    ordinal = key.ordinal,
                    fingerprint = *fingerprint,
                    model = model,
                    vector = &vector[..]
                ]
            })
            .collect();
        self.sql.execute_batch(
            "UPDATE passages SET model_name = :p_model, embedding = :p_vector
             WHERE doc_key = :p_key AND ordinal = :p_ordinal
               AND EXISTS (SELECT 1 FROM documents WHERE doc_key = :p_key AND fingerprint = :p_fingerprint)",
            &rows,
        )?;
        let documents: BTreeSet<DocumentKey> = embedded.iter().map(|(passage, _)| passage.key.document).collect();
        self.note_vector_changes(&Vec::from_iter(documents))
    }

    pub(crate) fn insert_passages(&self, shelf: &Shelf, documents: &[&(Document, Vec<Passage>)]) -> Result<()> {
        let mut rows = Vec::new();
        for (document, passages) in documents {
            let key = shelf.key(&document.id);
            rows.extend(passages.iter().enumerate().map(|(ordinal, Passage { span, page })| {
                let body = document.text.get(span.clone());
                binds![
                    key = key,
                    ordinal = ordinal,
                    owner = shelf.owner(),
                    start = span.start,
                    end = span.end,
                    page = *page,
                    body = body
                ]
            }));
        }
        let sql = "INSERT INTO passages (doc_key, ordinal, owner, start_byte, end_byte, page_no, body)
                   VALUES (:p_key, :p_ordinal, :p_owner, :p_start, :p_end, :p_page, :p_body)";
        self.sql.execute_batch(sql, &rows).map(drop)
    }
}

fn key(row: &Row) -> Result<PassageKey> {
    Ok(PassageKey { document: DocumentKey(row.integer(0)?), ordinal: row.integer(1)? })
}

fn passage(row: &Row) -> Result<StoredPassage> {
    Ok(StoredPassage {
        key: key(row)?,
        start: row.integer(2)?,
        page: row.integer(3).ok(),
        text: row.text(4),
        title: row.text(5),
        authors: row.json(6)?,
        fingerprint: row.integer(7)?,
    })
}
