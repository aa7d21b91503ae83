//! Turns the bytes of a file into documents. A bad record becomes a problem that names its line, and reading goes on.

mod authors;
mod dates;
mod decode;
mod json;
mod note;
mod record;
mod table;

use std::path::Path;

use almanac_domain::{Collection, Document, Error, Result};

pub use decode::decode;
use record::Record;

/// The file name endings that [`read`] understands.
pub const EXTENSIONS: [&str; 9] = ["jsonl", "ndjson", "json", "csv", "tsv", "md", "markdown", "txt", "text"];

#[derive(Debug, PartialEq, Eq)]
pub struct Contents {
    pub collection: Collection,
    pub entries: Vec<Entry>,
    pub problems: Vec<String>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Entry {
    pub document: Document,
    /// The line on which the record starts. A document that is the whole file has none, and the file's name as its id.
    pub line: Option<usize>,
}

/// A record, or what is wrong with it, and the line on which it starts.
type Located = (usize, Result<Record, String>);

/// Reads one file into `collection`, or into the one that its content suggests.
pub fn read(file_name: &str, bytes: &[u8], collection: Option<Collection>) -> Result<Contents> {
    let text = decode(bytes)?;
    if text.trim().is_empty() {
        return Err(Error::bad_input("The file is empty. Save or export it again."));
    }
    let extension = Path::new(file_name).extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let records = match extension.as_str() {
        "jsonl" | "ndjson" | "json" => json::records(&text)?,
        "csv" | "tsv" => table::records(&text)?,
        "md" | "markdown" | "txt" | "text" | "" => match records_in_plain_file(&text, collection) {
            Some(records) => records,
            None => return whole_file(file_name, &text, collection),
        },
        other => {
            return Err(Error::bad_input(format!(
                "Almanac does not read .{other} files. Save it as JSON Lines, JSON or CSV (papers), or as Markdown \
                 or text (notes)."
            )));
        }
    };
    into_documents(records, collection)
}

/// Spreadsheets save tables as .txt, and so do people who have JSON Lines.
fn records_in_plain_file(text: &str, collection: Option<Collection>) -> Option<Vec<Located>> {
    if collection == Some(Collection::Notes) {
        return None;
    }
    let records = if text.trim_start().starts_with(['{', '[']) { json::records(text) } else { table::records(text) };
    let records = records.ok()?;
    let recognised = records.iter().filter(|(_, record)| record.as_ref().is_ok_and(|r| r.collection().is_some()));
    (recognised.count() * 2 > records.len()).then_some(records)
}

fn whole_file(file_name: &str, text: &str, collection: Option<Collection>) -> Result<Contents> {
    if collection == Some(Collection::Conversations) {
        return Err(Error::bad_input(
            r#"Conversations are read from lines of {"id","thread","date","speaker","text"}."#,
        ));
    }
    let entries = vec![Entry { document: note::read(file_name, text), line: None }];
    Ok(Contents { collection: collection.unwrap_or(Collection::Notes), entries, problems: Vec::new() })
}

fn into_documents(records: Vec<Located>, collection: Option<Collection>) -> Result<Contents> {
    if records.is_empty() {
        return Err(Error::bad_input("The file holds no records. Export it again, with at least one."));
    }
    let mut readable = records.iter().filter_map(|(_, record)| record.as_ref().ok()).peekable();
    let collection = match collection {
        Some(collection) => collection,
        None if readable.peek().is_none() => Collection::Papers,
        None => readable.find_map(Record::collection).ok_or_else(|| {
            Error::bad_input(
                "These records are neither papers (a title with an abstract, authors, a date or a url) nor turns of \
                 a conversation (a speaker and a text). Rename the fields, or say what to import them as.",
            )
        })?,
    };
    let mut contents = Contents { collection, entries: Vec::new(), problems: Vec::new() };
    for (line, record) in records {
        match record.and_then(|record| record.into_document(collection)) {
            Ok(document) => contents.entries.push(Entry { document, line: Some(line) }),
            Err(problem) => contents.problems.push(format!("line {line}: {problem}")),
        }
    }
    Ok(contents)
}
