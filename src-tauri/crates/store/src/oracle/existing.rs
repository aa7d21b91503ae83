//! Reads what a team has in Oracle already: LangChain's OracleVS tables, LangGraph's memories, and `research_papers`.
//! Their vectors do not name their model, so only the text is read.

use std::collections::{BTreeMap, HashSet};

use almanac_domain::{Document, Error, Result, UserId};
use almanac_text::shorten;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::Server;
use super::link::Link;
use crate::seam::Row;

const PAGE_ROWS: usize = 200;
const TITLE_CHARACTERS: usize = 80;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ExistingKind {
    LangChain,
    LangGraph,
    ResearchPapers,
}

/// Named as the server spells them, which may be in lower case.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ExistingTable {
    pub schema: String,
    pub name: String,
    pub kind: ExistingKind,
}

/// A table is known by its columns.
const SHAPES: [(ExistingKind, [&str; 4]); 3] = [
    (ExistingKind::LangChain, ["ID", "TEXT", "METADATA", "EMBEDDING"]),
    (ExistingKind::LangGraph, ["PREFIX", "KEY", "VALUE", "EXPIRES_AT"]),
    (ExistingKind::ResearchPapers, ["ARXIV_ID", "TITLE", "ABSTRACT", "TEXT"]),
];

impl ExistingTable {
    fn quoted(&self) -> Result<String> {
        if [&self.schema, &self.name].iter().any(|name| name.is_empty() || name.contains(['"', '\0'])) {
            return Err(Error::invalid("No Oracle table has such a name. Pick one from the list."));
        }
        Ok(format!("\"{}\".\"{}\"", self.schema, self.name))
    }
}

/// None of these needs Almanac's own schema.
impl Server {
    /// The tables of a known shape that this login may read.
    pub fn existing_tables(&self) -> Result<Vec<ExistingTable>> {
        let wanted: Vec<&str> = SHAPES.iter().flat_map(|(_, columns)| *columns).collect();
        let sql = format!(
            "SELECT owner, table_name, column_name FROM all_tab_columns WHERE column_name IN ('{}')
               AND owner IN (SELECT username FROM all_users WHERE oracle_maintained = 'N')",
            wanted.join("', '")
        );
        let mut tables: BTreeMap<(String, String), HashSet<String>> = BTreeMap::new();
        for row in self.explained(self.reader()?.query(&sql, vec![]))? {
            tables.entry((row.text(0), row.text(1))).or_default().insert(row.text(2));
        }
        let known = tables.into_iter().filter_map(|((schema, name), columns)| {
            let (kind, _) = SHAPES.iter().find(|(_, shape)| shape.iter().all(|column| columns.contains(*column)))?;
            Some(ExistingTable { schema, name, kind: *kind })
        });
        Ok(known.collect())
    }

    /// Hands `each` the table's rows a page at a time, and stops at its first error.
    pub fn existing_documents(
        &self,
        table: &ExistingTable,
        mut each: impl FnMut(Vec<Document>) -> Result<()>,
    ) -> Result<()> {
        let (key, columns, document): (_, _, fn(&ExistingTable, &Row) -> Document) = match table.kind {
            ExistingKind::LangChain => ("id", "RAWTOHEX(id), text, JSON_SERIALIZE(metadata RETURNING CLOB)", chunk),
            ExistingKind::ResearchPapers => ("arxiv_id", "arxiv_id, title, abstract, text", paper),
            ExistingKind::LangGraph => return Err(Error::invalid("This table holds memories. Import it as those.")),
        };
        let sql = format!(
            "SELECT {columns} FROM {} ORDER BY {key} OFFSET :b1 ROWS FETCH NEXT {PAGE_ROWS} ROWS ONLY",
            table.quoted()?
        );
        let (link, mut offset, mut ids) = (self.reader()?, 0_usize, HashSet::new());
        loop {
            let rows = self.explained(link.query(&sql, vec![offset.into()]))?;
            if rows.is_empty() {
                return Ok(());
            }
            offset += rows.len();
            let documents = rows.iter().map(|row| {
                let mut document = document(table, row);
                // Chunks of one source may carry the same id, and each must stay a document.
                if !ids.insert(document.id.clone()) {
                    document.id = format!("{}/{}", document.id, row.text(0).to_lowercase());
                }
                document.file = Some(format!("{}.{}", table.schema, table.name));
                document
            });
            each(documents.collect())?;
        }
    }

    /// The notes under `users.<planner>.memories` that have not expired, oldest first.
    pub fn existing_memories(&self, table: &ExistingTable, planner: &UserId) -> Result<Vec<String>> {
        let sql = format!(
            "SELECT JSON_SERIALIZE(\"VALUE\" RETURNING CLOB) FROM {} WHERE LOWER(prefix) = :b1
               AND (expires_at IS NULL OR expires_at > CURRENT_TIMESTAMP) ORDER BY created_at, \"KEY\"",
            table.quoted()?
        );
        let rows = self.explained(self.reader()?.query(&sql, vec![format!("users.{planner}.memories").into()]))?;
        let note = |row: &Row| {
            let value: Json = row.json(0).unwrap_or_default();
            // A value of another shape is kept whole, for the planner to put into words.
            field(&value, &["note", "memory", "content", "text"]).unwrap_or_else(|| row.text(0))
        };
        Ok(rows.iter().map(note).filter(|note| !note.is_empty()).collect())
    }

    fn reader(&self) -> Result<Link> {
        self.explained(self.pool.connect(self.pool.config.timeouts.call))
    }
}

/// The first of `names` that holds text.
fn field(object: &Json, names: &[&str]) -> Option<String> {
    names
        .iter()
        .filter_map(|name| object[name].as_str())
        .map(str::trim)
        .find(|text| !text.is_empty())
        .map(str::to_owned)
}

fn chunk(table: &ExistingTable, row: &Row) -> Document {
    let (text, metadata) = (row.text(1).replace('\0', ""), row.json::<Json>(2).unwrap_or_default());
    let id = field(&metadata, &["__orcl_internal_doc_id"]).unwrap_or_else(|| row.text(0).to_lowercase());
    Document {
        // Ids such as "1" stand in many tables.
        id: format!("{}/{id}", table.name.to_lowercase()),
        title: field(&metadata, &["title", "name", "product"]).unwrap_or_else(|| shorten(&text, TITLE_CHARACTERS)),
        authors: field(&metadata, &["author"]).into_iter().collect(),
        url: field(&metadata, &["url", "source"]).filter(|link| link.starts_with("http")),
        categories: field(&metadata, &["type", "category"]).into_iter().collect(),
        text,
        ..Document::default()
    }
}

fn paper(_: &ExistingTable, row: &Row) -> Document {
    let (id, summary, body) = (row.text(0), row.text(2), row.text(3));
    let text = if body.contains(summary.trim()) { body } else { format!("{summary}\n\n{body}") };
    Document {
        title: row.optional_text(1).unwrap_or_else(|| id.clone()),
        url: Some(format!("https://arxiv.org/abs/{id}")),
        text: text.replace('\0', "").trim().to_owned(),
        id,
        ..Document::default()
    }
}
