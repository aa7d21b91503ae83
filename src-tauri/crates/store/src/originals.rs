//! The files that documents were read from. Each is kept once, under its digest.

use almanac_domain::{Error, ErrorCode, Result, Shelf};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use crate::Records;
use crate::seam::{Binds, binds};

/// Encodes to 1 MiB.
const PIECE_BYTES: usize = 768 << 10;
const OF_FILE: &str = "FROM originals WHERE owner = :p_owner AND digest = :p_digest";

fn file_binds(shelf: &Shelf, digest: &str) -> Binds {
    binds![owner = shelf.owner(), digest = digest]
}

impl Records<'_> {
    pub fn keep_original(&self, shelf: &Shelf, digest: &str, bytes: &[u8]) -> Result<()> {
        if self.sql.number(&format!("SELECT COUNT(*) {OF_FILE}"), file_binds(shelf, digest))? > 0 {
            return Ok(());
        }
        for (ordinal, piece) in bytes.chunks(PIECE_BYTES).enumerate() {
            self.sql.execute(
                "INSERT INTO originals (owner, digest, ordinal, body) VALUES (:p_owner, :p_digest, :p_ordinal, :p_body)",
                [file_binds(shelf, digest), binds![ordinal = ordinal, body = STANDARD.encode(piece)]].concat(),
            )?;
        }
        Ok(())
    }

    pub fn original(&self, shelf: &Shelf, digest: &str) -> Result<Option<Vec<u8>>> {
        let mut bytes = Vec::new();
        for row in self.sql.query(&format!("SELECT body {OF_FILE} ORDER BY ordinal"), file_binds(shelf, digest))? {
            STANDARD.decode_vec(row.text(0), &mut bytes).map_err(|_| {
                Error::new(ErrorCode::Storage, "The stored copy of this file is damaged. Restore a backup.")
            })?;
        }
        Ok((!bytes.is_empty()).then_some(bytes))
    }

    /// Deletes the file, unless a document still has it. A removed one counts, since it can be brought back.
    pub fn release_original(&self, shelf: &Shelf, digest: &str) -> Result<()> {
        let sql = format!(
            "DELETE {OF_FILE} AND NOT EXISTS (
                 SELECT 1 FROM labels l JOIN documents d ON d.doc_key = l.doc_key
                 WHERE l.kind = 'name' AND l.label = 'file:' || :p_digest AND d.owner = :p_owner)"
        );
        self.sql.execute(&sql, file_binds(shelf, digest)).map(drop)
    }
}
