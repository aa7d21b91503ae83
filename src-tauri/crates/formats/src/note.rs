//! A Markdown or text file as one document.

use std::path::Path;

use almanac_domain::Document;
use almanac_text::is_heading;

use crate::dates;

/// The title comes from the front matter, else from an opening heading, else from the file's name.
pub fn read(file_name: &str, text: &str) -> Document {
    let (front_matter, body) =
        text.strip_prefix("---\n").and_then(|rest| rest.split_once("\n---\n")).unwrap_or(("", text));
    let property = |name: &str| {
        let value = front_matter.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(':'))?;
        Some(value.trim().trim_matches(['"', '\'']).to_owned()).filter(|value| !value.is_empty())
    };
    let heading = body.trim_start().lines().next().filter(|line| is_heading(line));
    let heading = heading.map(|line| line.trim_start_matches('#').trim().to_owned()).filter(|title| !title.is_empty());
    let date = property("date").map(|written| dates::normalise(&written));
    Document {
        id: file_name.to_owned(),
        title: property("title").or(heading).unwrap_or_else(|| stem(file_name)),
        text: text.trim().to_owned(),
        year: date.as_deref().and_then(dates::year),
        date,
        ..Document::default()
    }
}

pub fn stem(file_name: &str) -> String {
    Path::new(file_name).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
